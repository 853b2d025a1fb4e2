"""Finding treasure and sharing it out."""

from collections import Counter
from collections.abc import Sequence

from pbem.engine.events import REFEREE
from pbem.games.swords.changes import Change
from pbem.games.swords.content.parts import Treasure
from pbem.games.swords.events.belongings import TreasureFound
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import SwordsTable, roll_amount
from pbem.games.swords.state import Fighter


def count_out(table: SwordsTable, treasure: Treasure, finder: str) -> Goods:
    gold = roll_amount(table, REFEREE, "treasure", treasure.gold, finder)
    things = treasure.things
    for lot in treasure.lots:
        things += (lot.thing,) * roll_amount(table, REFEREE, "treasure", lot.count, finder, lot.thing)
    return Goods(gold, treasure.potions, treasure.torches, treasure.swords, things)


def take_treasure(party: Party, treasure: Treasure) -> None:
    with party.table.then():
        if goods := count_out(party.table, treasure, party.leader.name):
            hirelings = len(party.allies)
            half_shares = goods.gold // (2 * len(party.members) + hirelings) * hirelings
            shares = divide(party.table, goods - Goods(half_shares), party.members)
            party.emit(TreasureFound(party.names, goods, tuple(shares)))


def divide(table: SwordsTable, goods: Goods, among: Sequence[Fighter]) -> list[Goods]:
    """Gold evenly, with odd coins and torches to the first; each other item to whoever has fewest such.

    Several of one thing first go round evenly, as far as they will.
    """
    if not among:
        return []
    each, odd = divmod(goods.gold, len(among))
    shares = [Goods(each + odd, torches=goods.torches)] + [Goods(each)] * (len(among) - 1)
    items = [Goods(potions=1)] * goods.potions
    alike = tuple(name for name, count in Counter(goods.things).items() for _ in range(count // len(among)))
    if alike and table.campaign.has(Change.EVEN_SHARES):
        shares = [share + Goods(things=alike) for share in shares]
        goods -= Goods(things=alike * len(among))
    items += [Goods(swords=(tag,)) for tag in goods.swords] + [Goods(things=(name,)) for name in goods.things]
    for item in items:
        held = [_alike(fighter.goods + share, item) for fighter, share in zip(among, shares, strict=True)]
        shares[held.index(min(held))] += item
    return shares


def _alike(goods: Goods, item: Goods) -> int:
    return goods.potions if item.potions else len(goods.swords if item.swords else goods.things)
