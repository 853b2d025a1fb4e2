"""What towns sell, and at what price."""

from typing import Literal

from msgspec import Struct

from pbem.engine.phrases import phrase
from pbem.games.swords.content.schema import Adventure, Town
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.party import Impossible
from pbem.games.swords.state import Fighter

Kind = Literal["arm", "potion", "torch", "rumour", "gold", "sword", "thing"]


class Ware(Struct, frozen=True, omit_defaults=True):
    """Anything that can be bought, sold or given. `name` is a sword's tag or a thing's name."""

    kind: Kind
    name: str = ""
    plural: str = ""
    """What an order calls several of a thing. The orders of old logs lack it, and keep their text."""

    def counted(self, count: int) -> str:
        """`1 arm`, `2 torches`, `1 vicious sword`."""
        noun = f"{self.name} sword" if self.kind == "sword" else self.name or self.kind
        if count != 1 and self.plural:
            noun = self.plural
        elif count != 1 and self.kind not in ("thing", "gold"):
            noun += "es" if self.kind == "torch" else "s"
        return f"{count} {noun}"

    def goods(self, count: int = 1) -> Goods:
        """Arms and rumours are not goods."""
        return Goods(
            count * (self.kind == "gold"),
            count * (self.kind == "potion"),
            count * (self.kind == "torch"),
            (self.name,) * count if self.kind == "sword" else (),
            (self.name,) * count if self.kind == "thing" else (),
        )

    def held_in(self, goods: Goods) -> int:
        if self.name:
            return (goods.swords if self.kind == "sword" else goods.things).count(self.name)
        return {"gold": goods.gold, "potion": goods.potions, "torch": goods.torches}.get(self.kind, 0)


ARM, POTION, TORCH, RUMOUR, GOLD = Ware("arm"), Ware("potion"), Ware("torch"), Ware("rumour"), Ware("gold")
_BASIC = {"arm": ARM, "potion": POTION, "torch": TORCH}


def wares_of(town: Town) -> list[Ware]:
    wares = [_BASIC.get(name) or Ware("thing", name) for name in town.sells]
    return wares + [Ware("sword", tag) for tag in town.swords] + [RUMOUR] * bool(town.rumours)


def is_sold(town: Town, ware: Ware) -> bool:
    return Ware(ware.kind, ware.name) in wares_of(town)


def base_price(adventure: Adventure, ware: Ware) -> int:
    if ware.name:
        return (adventure.tags[ware.name] if ware.kind == "sword" else adventure.things[ware.name]).price
    return int(getattr(adventure.prices, ware.kind))


def price_of(adventure: Adventure, fighter: Fighter, ware: Ware) -> int:
    """What the next one costs him. Each further arm, and each further sword of one tag, costs double."""
    doublings = 0
    if ware.kind == "arm":
        doublings = fighter.arms_bought
    elif ware.kind == "sword":
        doublings = max(fighter.goods.swords.count(ware.name), fighter.swords_bought.count(ware.name))
    price = base_price(adventure, ware) << doublings
    percent = sum([each.percent for each in adventure.markups.values() if each.ware == ware.kind])
    # Nothing ever costs less than it sells for.
    return -(-price * (100 + max(-50, percent)) // 100) if percent else price


def town_of(adventure: Adventure, fighter: Fighter) -> Town:
    if town := adventure.towns.get(fighter.spot.at):
        return town
    raise Impossible(phrase("needs-town", town=adventure.start))


def spare_wares(fighter: Fighter, ware: Ware, wanted: int) -> int:
    """How many he can part with, up to the number wanted."""
    if spare := ware.held_in(fighter.spare):
        return min(spare, wanted)
    held = ware.held_in(fighter.goods)
    raise Impossible(phrase("starting-gear") if held else phrase("none-held"))


def loot_of(adventure: Adventure, fighter: Fighter) -> tuple[str, ...]:
    """His things that are good for nothing but selling."""
    things = (adventure.things[name] for name in fighter.spare.things)
    return tuple(
        thing.name
        for thing in things
        if thing.price and not (thing.use or thing.gear or thing.opens) and thing.charm == "none"
    )
