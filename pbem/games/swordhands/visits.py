"""Drawing a challenger for a swordhand, and matching him to his standing."""

from collections.abc import Sequence
from copy import copy

from msgspec.structs import replace

from pbem.engine.causes import roll_before
from pbem.engine.events import Event
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.text import fold
from pbem.games.refereed.sheets import player_of
from pbem.games.swordhands.challenges import ChallengeMade
from pbem.games.swordhands.roster import Challenger
from pbem.games.swordhands.state import Acquaintance, Circuit, Visitor
from pbem.games.swordhands.swordhand import Swordhand
from pbem.games.swordhands.tables import HIT_DIE, TOP_LEVEL

RETURN_DIE = 4
TURNS_AWAY = 4
"""Before a challenger may come back."""
MOST_DUELS = 3
"""After so many, he does not come back for another."""
FORM = 4
"""Wins over losses that draw challengers of a level higher, or losses over wins that draw a level lower."""
_AVERAGE = 10
_AVERAGE_HIT_DIE = HIT_DIE // 2 + 1


class VisitorCame(ChallengeMade):
    visitor: Visitor

    def apply(self, campaign: Campaign[Circuit]) -> None:
        super().apply(campaign)
        campaign.world.visitors[self.rival] = replace(self.visitor, sheet=copy(self.visitor.sheet))
        met = campaign.world.met.setdefault(self.rival, {})
        met.setdefault(self.challenger, Acquaintance()).seen = campaign.turn

    def tell(self) -> str:
        return f"{self.challenger} of House {self.visitor.sheet.house} calls {self.rival} out."

    def surely_caused_by(self, act: Sequence[Event], place: int) -> list[int]:
        return roll_before(act, place, "challenger", "rematch")


class VisitorWounded(Event):
    rival: str
    damage: int

    def apply(self, campaign: Campaign[Circuit]) -> None:
        campaign.world.visitors[self.rival].sheet.wounds += self.damage


class VisitorParted(Event):
    words: str

    def tell(self) -> str:
        return self.words


def send_visitor(table: Table[Circuit], hand: Swordhand) -> None:
    """Unless he has one waiting, or a duel agreed, or could not be fit for one."""
    campaign, circuit = table.campaign, table.world
    fit = min(hand.max_hp, hand.hp + campaign.days - 1)
    booked = any(challenge.accepted and hand.name in challenge.pair for challenge in circuit.challenges)
    if not (campaign.settings["challengers"] and fit) or booked or hand.name in circuit.visitors:
        return
    if not (free := _free(campaign)):
        return
    player, met = player_of(campaign, hand.name), circuit.met.get(hand.name, {})
    level = hand.level + (hand.wins - hand.losses >= FORM) - (hand.losses - hand.wins >= FORM)
    level = max(1, min(TOP_LEVEL, level))
    pool = [each for each in free if each.name in met and _may_return(met[each.name], campaign.turn)]
    with table.because() as rematch:
        returns = (
            pool and table.roll(player, "rematch", [RETURN_DIE], actor=hand.name, against=RETURN_DIE).success
        )
    pool = pool if returns else _strangers(free, met, level)
    with table.because(*rematch) as dice:
        face = table.roll(player, "challenger", [len(pool)], actor=hand.name).total if pool[1:] else 1
    drawn = pool[face - 1]
    if drawn.name in met and met[drawn.name].last == "won":
        level = min(TOP_LEVEL, level + 1)
    sheet = _sheet(circuit, drawn, level)
    sheet.yield_at = max(0, sheet.max_hp - fit)
    visitor = Visitor(sheet, drawn, circuit.styles[fold(drawn.style)].text)
    with table.because(*dice):
        VisitorCame(drawn.name, hand.name, visitor).announce(table)


def _free(campaign: Campaign[Circuit]) -> list[Challenger]:
    """Those who could not be taken for a character, less any who wait on someone, while others are left."""
    taken = {fold(name).partition(" ")[0] for name in campaign.characters}
    roster = [each for key, each in campaign.world.roster.items() if key.partition(" ")[0] not in taken]
    busy = {visitor.sheet.name for visitor in campaign.world.visitors.values()}
    return [each for each in roster if each.name not in busy] or roster


def _may_return(known: Acquaintance, turn: int) -> bool:
    return 0 < known.duels < MOST_DUELS and turn >= known.seen + TURNS_AWAY


def _strangers(free: list[Challenger], met: dict[str, Acquaintance], level: int) -> list[Challenger]:
    """Of those whom he has never seen, or else not for longest, the nearest to a level, give or take one."""

    def remoteness(each: Challenger) -> tuple[int, int]:
        return met[each.name].seen if each.name in met else 0, max(1, abs(each.level - level))

    least = min(map(remoteness, free))
    return [each for each in free if remoteness(each) == least]


def _sheet(circuit: Circuit, drawn: Challenger, level: int) -> Swordhand:
    style, house = circuit.styles[fold(drawn.style)], circuit.houses[fold(drawn.house)]
    return Swordhand(
        name=drawn.name,
        house=house.name,
        alignment=house.alignment,
        strength=_AVERAGE,
        agility=style.agility,
        stamina=_AVERAGE,
        personality=_AVERAGE,
        intelligence=_AVERAGE,
        luck=_AVERAGE,
        lucky_weapon=style.weapon,
        lucky_bonus=0,
        weapon=style.weapon,
        armour=style.armour,
        level=level,
        hit_dice=(_AVERAGE_HIT_DIE,) * level,
        languages=(),
        deed=style.deed,
    )
