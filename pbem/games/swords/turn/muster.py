"""Who goes with whom: FOLLOW orders made into parties, each morning."""

from collections.abc import Sequence

from pbem.engine.phrases import Phrase, phrase
from pbem.games.swords.delving.delve import Expedition
from pbem.games.swords.events.company import LeaderChanged
from pbem.games.swords.rules.rolling import SwordsTable, hidden_die
from pbem.games.swords.state import Fighter

MOST_IN_A_PARTY = 12


def muster(table: SwordsTable) -> list[Expedition]:
    """Today's parties. A follower who has yet to reach his leader, or is busy without him, goes alone."""
    fighters = table.world.fighters
    followers = [fighter for fighter in fighters.values() if fighter.habits.follow]
    _replace_lost_leaders(table, followers)
    heads = _heads(table, followers)
    companies = {name: [fighter] for name, fighter in fighters.items() if not fighter.habits.follow}
    for follower in followers:
        head = heads[follower.name]
        if head is follower:
            continue
        if reason := _refusal(table, follower, head, len(companies[head.name])):
            table.emit(LeaderChanged(follower.name, "", reason), follower.player)
        if not reason and follower.spot == head.spot and (head.busy or not follower.busy):
            companies[head.name].append(follower)
        else:
            companies[follower.name] = [follower]
    parties = [Expedition(table, members) for members in companies.values()]
    for party in parties:
        party.note_company()
    return parties


def in_marching_order(table: SwordsTable, parties: Sequence[Expedition]) -> list[Expedition]:
    """Parties camped at one dungeon go in rolled order. Followers still on their way come last,
    so that they make for where their leader ends the day."""
    camps: dict[str, list[Expedition]] = {}
    others, stragglers = [], []
    dungeons = table.world.adventure.dungeons
    for party in parties:
        if party.leader.habits.follow:
            stragglers.append(party)
        elif party.leader.spot.at in dungeons:
            camps.setdefault(party.leader.spot.at, []).append(party)
        else:
            others.append(party)
    for camp in camps.values():
        if len(camp) > 1:
            camp.sort(key=lambda party: hidden_die(table, "precedence", 1000, party.leader.name))
        others += camp
    return others + stragglers


def _strongest(fighters: Sequence[Fighter]) -> Fighter:
    return max(fighters, key=lambda fighter: fighter.max_swd)


def _replace_lost_leaders(table: SwordsTable, followers: Sequence[Fighter]) -> None:
    bereft: dict[str, list[Fighter]] = {}
    for follower in followers:
        if follower.habits.follow not in table.world.fighters:
            bereft.setdefault(follower.habits.follow, []).append(follower)
    for lost, company in bereft.items():
        heir = _strongest(company)
        for fighter in company:
            leader = "" if fighter is heir else heir.name
            table.emit(
                LeaderChanged(fighter.name, leader, phrase("leader-gone", leader=lost)), fighter.player
            )


def _heads(table: SwordsTable, followers: Sequence[Fighter]) -> dict[str, Fighter]:
    """For each follower, the leader at the end of his chain. A circle gives way to its strongest."""
    heads: dict[str, Fighter] = {}
    for start in followers:
        chain: dict[str, Fighter] = {}
        fighter = start
        while fighter.habits.follow and fighter.name not in heads and fighter.name not in chain:
            chain[fighter.name] = fighter
            fighter = table.world.fighters[fighter.habits.follow]
        if fighter.name in chain:
            fighter = _strongest(list(chain.values())[list(chain).index(fighter.name) :])
            table.emit(LeaderChanged(fighter.name, "", phrase("all-following")), fighter.player)
        head = heads.get(fighter.name, fighter)
        heads.update(dict.fromkeys((*chain, fighter.name), head))
    return heads


def _refusal(table: SwordsTable, follower: Fighter, head: Fighter, size: int) -> Phrase | None:
    for leader in (table.world.fighters[follower.habits.follow], head):
        if leader.barred.get(follower.name, 0) > table.campaign.turn:
            return phrase("leader-refused", leader=leader.name)
    return phrase("party-full", most=MOST_IN_A_PARTY) if size >= MOST_IN_A_PARTY else None
