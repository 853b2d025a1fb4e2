"""Gold and goods coming, going and changing hands."""

from collections.abc import Iterable, Sequence

from pbem.engine.causes import rolls_before
from pbem.engine.events import Event
from pbem.engine.phrases import Told
from pbem.games.swords.changes import Change
from pbem.games.swords.events.bases import FighterEvent, PartyEvent, State
from pbem.games.swords.goods import Goods
from pbem.games.swords.phrases import say


class GoodsBought(FighterEvent):
    goods: Goods
    price: int

    def apply(self, campaign: State) -> None:
        self.fighter(campaign).buy(self.goods, self.price, sticks=campaign.has(Change.STARTING_GOLD_STICKS))

    def tell(self) -> str:
        if not self.price:
            return f"{self.name} was given {self.goods} out of pity."
        return f"{self.name} bought {self.goods} for {self.price:,} gold."


class GoodsSold(FighterEvent):
    goods: Goods
    price: int

    def apply(self, campaign: State) -> None:
        fighter = self.fighter(campaign)
        fighter.goods = fighter.goods - self.goods + Goods(self.price)

    def tell(self) -> str:
        return f"{self.name} sold {self.goods} for {self.price:,} gold."


class GoodsPassed(FighterEvent):
    to: str
    goods: Goods
    inherited: bool = False

    def apply(self, campaign: State) -> None:
        self.fighter(campaign).goods -= self.goods
        campaign.world.fighters[self.to].goods += self.goods

    def tell(self) -> str:
        if self.inherited:
            return f"{self.to} kept {self.goods} from {self.name}'s pack."
        return f"{self.name} gave {self.goods} to {self.to}."


class GoodsSpent(FighterEvent):
    """A torch lit, a potion drunk, a thing used up or a fee paid."""

    goods: Goods
    on: Told = ""
    """What a fee was for."""

    def apply(self, campaign: State) -> None:
        self.fighter(campaign).spend(self.goods)

    def tell(self) -> str:
        return f"{self.name} paid {self.goods} for {say(self.on)}." if self.on and self.goods else ""


class GoodsRuled(FighterEvent):
    given: Goods = Goods()
    taken: Goods = Goods()

    def apply(self, campaign: State) -> None:
        fighter = self.fighter(campaign)
        fighter.kit -= self.taken - fighter.spare
        fighter.goods = fighter.goods - self.taken + self.given

    def tell(self) -> str:
        changes = [f"gained {self.given}"] * bool(self.given) + [f"lost {self.taken}"] * bool(self.taken)
        return f"By a ruling, {self.name} {' and '.join(changes) or 'gained nothing'}."


class TreasureFound(PartyEvent):
    """`shares` go to `names` in turn. Gold that is in no share went to hirelings."""

    goods: Goods
    shares: tuple[Goods, ...]

    def apply(self, campaign: State) -> None:
        for fighter, share in zip(self.fighters(campaign), self.shares, strict=True):
            fighter.goods += share

    def tell(self) -> str:
        return f"{self.who} found {self.goods}."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        at, roll = next(rolls_before(act, place), (0, None))
        return [at] if roll and roll.purpose == "treasure" and roll.total > 0 else []


def share_of(name: str, finds: Iterable[TreasureFound]) -> Goods:
    """What one fighter got of these."""
    return sum([find.shares[find.names.index(name)] for find in finds if name in find.names], Goods())
