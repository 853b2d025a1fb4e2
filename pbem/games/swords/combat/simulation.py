"""Fights played out on a scratch table by the real rules, with dice that belong to no stream."""

from collections.abc import Mapping, Sequence
from copy import copy
from random import Random
from typing import Any, NamedTuple

from pbem.engine.characters import CharacterLost
from pbem.engine.dice import Modifier, Rolled
from pbem.engine.events import Event
from pbem.engine.state import Campaign, SettingValue
from pbem.engine.table import Table
from pbem.games.swords.changes import RULES_VERSION
from pbem.games.swords.combat.fight import Fight
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.rules.party import Party
from pbem.games.swords.state import Bands, Fighter, Tally, World


class Trials(NamedTuple):
    fights: int
    won: int
    deaths: int
    """Of all the fighters in all the fights."""
    severed: int


class _ScratchTable(Table[World]):
    """It logs nothing. Its dice always start from one seed, so the same question gets the same answer."""

    def __init__(self, campaign: Campaign[World]) -> None:
        self.campaign, self.day, self.in_turn = campaign, campaign.day, False
        self._random, self._blocks = Random(0).random, []

    def emit(self, event: Event, *seen_by: str) -> None:
        if not isinstance(event, CharacterLost):
            event.apply(self.campaign)

    def roll(
        self,
        owner: str,
        purpose: str,
        sides: Sequence[int],
        *,
        modifiers: Sequence[Modifier] = (),
        **terms: Any,
    ) -> Rolled:
        faces = tuple(int(self._random() * die) + 1 for die in sides)
        roll = Rolled("", purpose, 0, "", tuple(sides), faces, None, tuple(modifiers), terms.get("against"))
        roll.settle(terms.get("under", False), terms.get("passes_on"), terms.get("fails_on"))
        if self._blocks:
            self._blocks[-1].join(roll)
        return roll


def simulate(
    adventure: Adventure,
    fighters: Sequence[Fighter],
    bands: Bands,
    settings: Mapping[str, SettingValue],
    fights: int,
) -> Trials:
    """So many fights with no surprise, each fighter keeping to his standing orders."""
    world = World(adventure)
    table = _ScratchTable(Campaign(world, rules=RULES_VERSION, settings=dict(settings)))
    won = deaths = severed = 0
    for _ in range(fights):
        members = [copy(fighter) for fighter in fighters]
        for member in members:
            member.today = Tally(member.swd)
        world.fighters = {member.name: member for member in members}
        world.reserves = {}
        won += Fight(Party(table, members), bands).run() in ("slain", "fled")
        deaths += len(members) - len(world.fighters)
        severed += sum(member.today.severed for member in members)
    return Trials(fights, won, deaths, severed)
