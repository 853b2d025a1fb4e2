"""Getting a party to a dungeon with light to see by."""

from collections.abc import Sequence

from pbem.engine.phrases import Phrase, phrase
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.days import head_for, travel
from pbem.games.swords.delving.delve import TURNS_A_TORCH, Delve, Expedition, light_in_store
from pbem.games.swords.events.belongings import GoodsBought
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.party import Impossible, Party
from pbem.games.swords.rules.roads import Way, nearest_town
from pbem.games.swords.settings import Settings
from pbem.games.swords.state import Fighter

TORCHES_A_DAY = 3
MOST_DAYS_OF_TORCHES = 6
ALMS = 2
"""The torches that a town gives to a party with no light and no gold, so that nobody is stuck for good."""


def set_out(party: Expedition, dungeon: str, ways: dict[str, Way], days: int) -> Delve | None:
    """Begin a delve, or else spend the day on the road to the dungeon or to torches."""
    adventure = party.adventure
    if reason := kept_out(adventure, party.members, party.table.campaign.settings, dungeon):
        raise Impossible(reason)
    head_for(party, dungeon)
    if party.wants_bath and not party.in_town and (baths := nearest_town(adventure, ways)):
        travel(party, ways[baths], phrase("for-a-bath"), detour=True)
        return None
    town = adventure.towns.get(party.leader.spot.at)
    if town and "torch" in town.sells:
        _buy_torches(party, TORCHES_A_DAY * min(max(2, days), MOST_DAYS_OF_TORCHES))
    if light_in_store(party) < TURNS_A_TORCH:
        if not (shop := nearest_town(adventure, ways, selling="torch")):
            raise Impossible(phrase("no-light"))
        travel(party, ways[shop], phrase("for-torches"), detour=True)
    elif ways[dungeon].days:
        travel(party, ways[dungeon])
    else:
        _pay_toll(party, dungeon)
        return Delve(party, dungeon)
    return None


def kept_out(
    adventure: Adventure, fighters: Sequence[Fighter], settings: Settings, dungeon: str
) -> Phrase | None:
    """Why these cannot go in, if they cannot."""
    if settings.get("convictions"):
        for fighter in fighters:
            if dungeon in fighter.marks.dreads:
                return phrase("dreaded", name=fighter.name, dungeon=dungeon)
    needs = adventure.dungeons[dungeon].needs
    if needs and sum(fighter.goods.things.count(needs) for fighter in fighters) < len(fighters):
        return phrase("toll", dungeon=dungeon, thing=needs)
    return None


def _pay_toll(party: Party, dungeon: str) -> None:
    if needs := party.adventure.dungeons[dungeon].needs:
        for fighter in party.members:
            bearer = next(each for each in (fighter, *party.members) if needs in each.goods.things)
            party.use_up(bearer, needs, phrase("toll-paid", name=fighter.name, thing=needs))


def _buy_torches(party: Party, wanted: int) -> None:
    """The leader pays, and his followers only for what he cannot."""
    price = party.adventure.prices.torch
    for member in party.members:
        short = wanted - light_in_store(party) // TURNS_A_TORCH
        count = min(short, member.goods.gold // price) if price else short
        if count > 0:
            party.table.emit(GoodsBought(member.name, Goods(torches=count), count * price), member.player)
    if light_in_store(party) < TURNS_A_TORCH:
        party.table.emit(GoodsBought(party.leader.name, Goods(torches=ALMS), 0), party.leader.player)
