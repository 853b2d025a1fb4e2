"""Finding treasure and sharing it out."""

from collections.abc import Sequence

from pbem.engine.events import REFEREE
from pbem.games.swords.content.parts import Treasure
from pbem.games.swords.events.belongings import TreasureFound
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import SwordsTable, roll_amount
from pbem.games.swords.state import Fighter


def count_out(table: SwordsTable, treasure: Treasure, finder: str) -> Goods:
    gold = roll_amount(table, REFEREE, "treasure", treasure.gold, finder)
    return Goods(gold, treasure.potions, treasure.torches, treasure.swords, treasure.things)


def take_treasure(party: Party, treasure: Treasure) -> None:
    with party.table.then():
        if goods := count_out(party.table, treasure, party.leader.name):
            hirelings = len(party.allies)
            half_shares = goods.gold // (2 * len(party.members) + hirelings) * hirelings
            shares = divide(goods - Goods(half_shares), party.members)
            party.emit(TreasureFound(party.names, goods, tuple(shares)))


def divide(goods: Goods, among: Sequence[Fighter]) -> list[Goods]:
    """Gold evenly, with odd coins and torches to the first; each other item to whoever has fewest such."""
    if not among:
        return []
    each, odd = divmod(goods.gold, len(among))
    shares = [Goods(each + odd, torches=goods.torches)] + [Goods(each)] * (len(among) - 1)
    items = [Goods(potions=1)] * goods.potions
    items += [Goods(swords=(tag,)) for tag in goods.swords] + [Goods(things=(name,)) for name in goods.things]
    for item in items:
        held = [_alike(fighter.goods + share, item) for fighter, share in zip(among, shares, strict=True)]
        shares[held.index(min(held))] += item
    return shares


def _alike(goods: Goods, item: Goods) -> int:
    return goods.potions if item.potions else len(goods.swords if item.swords else goods.things)
