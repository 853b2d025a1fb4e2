"""Severing, healing, regrowth and death."""

from pbem.engine.characters import CharacterLost
from pbem.engine.events import EVERYONE
from pbem.engine.phrases import Told, phrase
from pbem.games.swords.content.parts import Amount
from pbem.games.swords.events.arms import ArmsHealed, ArmsRegrown, ArmsSevered, DayEnded
from pbem.games.swords.events.belongings import GoodsPassed, GoodsSpent
from pbem.games.swords.events.lives import FighterGone
from pbem.games.swords.goods import Goods
from pbem.games.swords.rules.keys import return_keys
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import SwordsTable, roll_amount
from pbem.games.swords.rules.treasure import divide
from pbem.games.swords.state import Activity, Fighter

POTION = Amount(1, 6, 1)
ARMS_A_PIP = {"regrowth": 1, "deep-sleep": 2}
"""By the purpose of a day's d4."""


def wound(party: Party, fighter: Fighter, damage: int, cause: Told, *, can_kill: bool = True) -> None:
    """One blow. It stops at SWD 0, and any damage at 0 kills."""
    overflows = damage > fighter.swd and bool(party.table.campaign.settings["overflow_kills"])
    fatal = can_kill and damage > 0 and (fighter.swd == 0 or overflows)
    if severed := min(damage, fighter.swd):
        party.emit(ArmsSevered(fighter.name, severed, fighter.swd - severed, cause))
    if fatal:
        _die(party, fighter, cause)


def heal(party: Party, fighter: Fighter, points: int, cause: Told) -> None:
    arms = min(points, fighter.max_swd - fighter.swd)
    party.emit(ArmsHealed(fighter.name, arms, fighter.swd + arms, cause))


def drink(party: Party, fighter: Fighter) -> None:
    party.table.emit(GoodsSpent(fighter.name, Goods(potions=1)), fighter.player)
    with party.table.because():
        points = roll_amount(party.table, fighter.player, "potion", POTION, fighter.name)
        heal(party, fighter, points, phrase("a-potion"))


def regrow(table: SwordsTable, fighter: Fighter, purpose: str = "regrowth") -> None:
    """The end of a full day of rest."""
    if fighter.swd < fighter.max_swd:
        with table.because():
            face = table.roll(fighter.player, purpose, (4,), actor=fighter.name).total
            arms = min(face * ARMS_A_PIP[purpose], fighter.max_swd - fighter.swd)
            table.emit(ArmsRegrown(fighter.name, arms, fighter.swd + arms), fighter.player)


def close_ledger(table: SwordsTable, fighter: Fighter, activity: Activity) -> None:
    day = fighter.today
    row = DayEnded(
        fighter.name, activity, day.start, fighter.swd, day.severed, day.regrown, day.healed, day.granted
    )
    table.emit(row, fighter.player)


def _die(party: Party, fighter: Fighter, cause: Told) -> None:
    table = party.table
    if table.in_turn:
        close_ledger(table, fighter, "wounded" if party.activity in (None, "rest") else party.activity)
    living = table.world.fighters
    others = [living[name] for name in fighter.company if name != fighter.name and name in living]
    heirs = [other for other in others if other.spot == fighter.spot]
    for heir, share in zip(heirs, divide(table, fighter.spare, heirs), strict=True):
        if share:
            table.emit(GoodsPassed(fighter.name, heir.name, share, inherited=True), heir.player)
    if not heirs:
        return_keys(table, fighter)
    party.drop(fighter)
    party.fallen += 1
    party.shaken = True
    party.emit(FighterGone(fighter.name, phrase("killed", cause=cause)))
    # The news names no foe or place, which others may not have found.
    table.emit(CharacterLost(fighter.name, phrase("fallen")), EVERYONE)
