"""A large campaign of `swords`, with the orders for its second turn in.

Half of the players delve in parties of four. Each party is camped at an untouched dungeon of its own, so
that none finds the rooms emptied by another. The other half shop, talk and rest in town. The war
is on, and everyone answers his scene.
"""

import tomllib
from datetime import UTC, datetime
from pathlib import Path

import tomli_w

from pbem.games.swords.content.generating import generate_adventure
from pbem.games.swords.game import Swords
from pbem.games.swords.state import World
from pbem.host.campaign.campaigns import add_hosting
from pbem.host.campaign.deadlines import open_turn
from pbem.host.campaign.players import register
from pbem.host.core.host import Host
from pbem.host.core.sitting import StoredCampaign, open_campaign
from pbem.library import read_library
from pbem.testing import Rehearsal

CAMPAIGN, SEED = "crowd", "crowd"
START = datetime(2027, 1, 2, 9, tzinfo=UTC)
PARTY = 4
TOWN = "Hilt"


def gather(players: int) -> Rehearsal[World]:
    """Play it in memory, up to the second turn's deadline."""
    delvers = players // 2
    leaders = range(0, delvers, PARTY)
    crowd = Rehearsal(Swords(), _adventure(len(leaders)), seed=SEED)
    seats = [crowd.join(f"Fighter {n}") for n in range(players)]
    for n, player in enumerate(seats):
        follow = [f"FOLLOW Fighter {n - n % PARTY}"] if n < delvers and n % PARTY else []
        crowd.send(player, "TAG light, defensive, offensive, vicious", *follow, "REST 7")
    crowd.run_turn()
    for n, player in enumerate(seats):
        crowd.send(player, "CHOOSE 1")
        if n >= delvers:
            crowd.send(player, "BUY 1 torch", "REST 7")
            continue
        crowd.rule(f"MOVE Fighter {n} TO Dungeon {n // PARTY}")
        crowd.send(player, *(["EXPLORE"] if n in leaders else []), "STANCE fight", f"LUCK {n}")
    return crowd


def host_crowd(home: Path, crowd: Rehearsal[World]) -> datetime:
    """Make a host folder that holds the campaign as a host would have left it. Return the deadline."""
    campaign = crowd.campaign
    with Host.create(home, START) as host, host.database.writing() as session:
        hosting = add_hosting(session, CAMPAIGN, campaign.game, "fri 18:00", "UTC", START)
        hosting.demo_seed = SEED
        stored = StoredCampaign(session, hosting, START)
        stored.log.append(crowd.log)
        for owner in campaign.streams:
            register(stored, owner, f"{owner}@example.org")
            stored.seeds.commit(campaign.turn_stream(owner).id)
            stored.seeds.commit(campaign.between_stream(owner).id)
        stored.seeds.save(crowd.log)
        sitting = open_campaign(host, session, hosting, START)
        open_turn(sitting, hosting.deadline)
        sitting.close()
        return hosting.deadline


def _adventure(dungeons: int) -> str:
    """Generated dungeons of 20 rooms, each a day from the first town of the war."""
    library, dug, rumours = read_library(Swords.library), [], []
    for n in range(dungeons):
        (dungeon,) = tomllib.loads(generate_adventure(str(n), library, dungeons=1))["dungeon"]
        dug.append(dungeon | {"name": f"Dungeon {n}", "known": False, "roads": f"1 day to {TOWN}"})
        rumours.append({"text": f"There is a Dungeon {n}.", "reveals": f"Dungeon {n}"})
    return tomli_w.dumps({"packs": ["war"], "town": [{"name": TOWN, "rumour": rumours}], "dungeon": dug})
