from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.phrases import phrase
from pbem.engine.words import Words
from pbem.games.swords.combat.gear import RULES_FOR
from pbem.games.swords.content.parts import MOST_ARMS
from pbem.games.swords.content.schema import Adventure, Town
from pbem.games.swords.events.arms import ArmBought
from pbem.games.swords.events.belongings import GoodsBought, GoodsSpent
from pbem.games.swords.goods import Goods
from pbem.games.swords.orders.kinds import Chore
from pbem.games.swords.orders.naming import read_wares
from pbem.games.swords.orders.outlook import Outlook
from pbem.games.swords.rules.lore import hear_rumour, unheard
from pbem.games.swords.rules.market import ARM, GOLD, RUMOUR, Ware, is_sold, price_of, town_of
from pbem.games.swords.rules.party import Impossible, Party
from pbem.games.swords.settings import require
from pbem.games.swords.state import Fighter
from pbem.games.swords.view import View

_SLOTS = {
    "shop": "(in|at|from) (town|shop|market)",
    "afford": "if (i|we) (can afford [it|one|them|to]|have [got] (enough [gold|money]|gold|money|cash))",
}


class Buy(Chore, frozen=True):
    count: int
    ware: Ware

    verb = "BUY"
    syntax = "BUY [n] thing"
    help = (
        "Buys arms, potions, torches, tagged swords or rumours in town: as many of the n as you can afford."
    )
    example = "BUY 1 arm"
    needs_town = True
    vocabulary = _SLOTS
    phrasings = """
        "Buy two torches and a potion"
        BUY {lot} <- (buy|bye|purchase|get|grab|pick up|order|pay for|shop for|fetch|treat to) [me|us] {lot}
               ... [{shop}] [{afford}]
            <- {afford} [,] [then] {lead} (buy|get) {lot} | [can|could] i (have|get) {lot} {shop}
        GO {named_town}; BUY {lot} <- (buy|get|grab|pick up) {lot} (in|at|from) {named_town}
        GO {town}; BUY {lot} <- [{moving}] {onward}* (to|into) {town} for {lot}
        BUY {lot}; GIVE {lot} TO {other} <- (buy|get) ({lot} for {other}|{other} {lot})
        BUY 100 {ware} <- (buy|get) as many {ware} as (i can [afford]|possible)
        BUY 1 rumour <- (listen|ask [around]) for [a] (rumour|gossip)
        BUY {count} {ware} <- (stock up (on|with)|shopping list ,) {count} {ware}
        ?BUY 3 {ware} <- (stock up on|restock [on]|top up [on]) {ware}
        ?BUY {lot} <- (need|want) {lot}
    """

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        count, ware = read_wares(words, view.tags, view.things)
        if ware == GOLD:
            raise Refused("Gold is not for sale. Try EXPLORE.")
        if ware.kind == "thing" and (gear := view.adventure.things[ware.name].gear):
            require(view.settings, f"Wearing {ware.name}", *RULES_FOR[gear.worn])
        return cls(count, ware)

    def text(self) -> str:
        return f"BUY {self.ware.counted(self.count)}"

    def must_wait(self, party: Party) -> bool:
        """A quest's village or a covenant tree is not the town that he had in mind."""
        town = party.adventure.towns.get(party.leader.spot.at)
        return town is None or (bool(town.quest or town.tree) and not is_sold(town, self.ware))

    def perform(self, party: Party, fighter: Fighter) -> None:
        table, ware, left = party.table, self.ware, self.count
        while left:
            town = self._shop(party.adventure, fighter)
            price = self._price(party.adventure, fighter, self.count - left)
            lot = self._lot(fighter, price, left)
            if ware == ARM:
                party.emit(ArmBought(fighter.name, price, fighter.max_swd + 1))
            elif ware == RUMOUR:
                table.emit(GoodsSpent(fighter.name, Goods(price), phrase("drinks")), fighter.player)
                hear_rumour(party, unheard(fighter, town.rumours))
            else:
                table.emit(GoodsBought(fighter.name, ware.goods(lot), lot * price), fighter.player)
            left -= lot

    def foresee(self, outlook: Outlook) -> None:
        fighter, left = outlook.fighter, self.count
        self._shop(outlook.adventure, fighter)
        while left:
            price = self._price(outlook.adventure, fighter, self.count - left)
            lot = self._lot(fighter, price, left)
            if goods := self.ware.goods(lot):
                fighter.buy(goods, lot * price)
            else:
                fighter.spend(Goods(price))
            if self.ware == ARM:
                fighter.swd, fighter.max_swd = fighter.swd + 1, fighter.max_swd + 1
                fighter.arms_bought += 1
            left -= lot

    def _lot(self, fighter: Fighter, price: int, wanted: int) -> int:
        """How many he takes at this price."""
        if self.ware.kind in ("arm", "rumour", "sword"):
            return 1
        return min(wanted, fighter.goods.gold // price) if price else wanted

    def _shop(self, adventure: Adventure, fighter: Fighter) -> Town:
        town = town_of(adventure, fighter)
        if not is_sold(town, self.ware):
            raise Impossible(phrase("not-sold", town=town.name))
        if self.ware == RUMOUR and not unheard(fighter, town.rumours):
            raise Impossible(phrase("no-gossip", town=town.name))
        if self.ware == ARM and fighter.max_swd >= MOST_ARMS:
            raise Impossible(phrase("most-arms", most=MOST_ARMS))
        return town

    def _price(self, adventure: Adventure, fighter: Fighter, bought: int) -> int:
        price, gold = price_of(adventure, fighter, self.ware), fighter.goods.gold
        if price > gold and bought:
            raise Impossible(phrase("next-too-dear", bought=bought, price=price, gold=gold))
        if price > gold:
            raise Impossible(phrase("too-dear", price=price, gold=gold))
        return price
