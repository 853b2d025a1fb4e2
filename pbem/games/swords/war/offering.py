"""Giving each fighter his scene for the coming week."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from pbem.engine.dice import Rolled
from pbem.games.swords.annals import Due, Offer
from pbem.games.swords.content.scenes import Choice, Scene
from pbem.games.swords.events.scenes import SceneDropped, SceneOffered
from pbem.games.swords.rules.lairs import holds_its_foes
from pbem.games.swords.rules.roads import ways_from
from pbem.games.swords.rules.rolling import SwordsTable, hidden_die
from pbem.games.swords.state import Fighter
from pbem.games.swords.war.conditions import holds_for, holds_in_world, own_facts, world_facts
from pbem.games.swords.war.terms import foes_of, shares_of

TURNS_DUE = 13
"""How long a scene that has been called waits for its conditions."""


def offer_scenes(table: SwordsTable, turn: int, fighters: Iterable[Fighter]) -> None:
    """To these, for this turn. One whose player is on leave gets none."""
    seats, parties = table.campaign.seats, dict[tuple[str, object], list[Fighter]]()
    for fighter in fighters:
        if seats[fighter.player].status == "playing":
            parties.setdefault(((fighter.company or (fighter.name,))[0], fighter.spot), []).append(fighter)
    dealer = _Dealer(table, turn)
    for party in parties.values():
        dealer.deal(sorted(party, key=lambda fighter: bool(fighter.habits.follow)))


class _Dealer:
    def __init__(self, table: SwordsTable, turn: int) -> None:
        self._table, self._world, self._turn = table, table.world, turn
        self._facts: dict[object, dict[str, str] | None] = {}
        annals = table.world.annals
        scenes = [
            scene
            for scene in table.world.adventure.scenes.values()
            if holds_in_world(annals, scene.when, turn)
            and scene.name not in annals.superseded
            and self._world_facts(scene) is not None
        ]
        self._timely = {scene.name for scene in scenes}
        drawn = [scene for scene in scenes if scene.comes in ("first", "chance")]
        # One who joins during the week has a vote on what the others were asked.
        common = [each for each in drawn if each.audience == "everyone" and self._is_common(each)]
        self._common = sorted(common, key=lambda scene: annals.offered.get(scene.name) != turn)[:1]
        self._first = [each for each in drawn if each.comes == "first" and each.audience != "everyone"]
        self._by_chance = [each for each in drawn if each.comes == "chance" and each.audience != "everyone"]
        self._own_by_chance = [each for each in self._by_chance if each.audience == "fighter"]

    def deal(self, party: list[Fighter]) -> None:
        self._drop_stale(party)
        free = [each for each in party if not self._try(self._due([each], "fighter", ruled=True), [each])]
        shared = (
            *self._due(free, "everyone", ruled=True),
            *self._due(free, "party", ruled=True),
            *self._common,
            *self._due(free, "party"),
            *(scene for scene in self._first if scene.audience == "party"),
        )
        if not free or self._try(shared, free):
            return
        first = [scene for scene in self._first if scene.audience == "fighter"]
        rest = [each for each in free if not self._try((*self._due([each], "fighter"), *first), [each])]
        for fighter in rest:
            together = len(rest) == len(party) and fighter is party[0]
            for scene, dice in self._shuffled(self._by_chance if together else self._own_by_chance, fighter):
                with self._table.because(*dice):
                    if scene.audience == "party" and self._try([scene], party):
                        return
                    if scene.audience == "fighter" and self._try([scene], [fighter]):
                        break

    def _world_facts(self, scene: Scene) -> dict[str, str] | None:
        """Most scenes have the same few blanks."""
        if (blanks := (scene.fills, scene.front, scene.other_front)) not in self._facts:
            self._facts[blanks] = world_facts(self._world, scene)
        return self._facts[blanks]

    def _is_common(self, scene: Scene) -> bool:
        last = self._world.annals.offered.get(scene.name)
        return last == self._turn or (self._is_fresh(scene, last) and holds_for(self._world, scene.when, ()))

    def _is_fresh(self, scene: Scene, last: int | None) -> bool:
        return last is None or 0 < scene.again <= self._turn - last

    def _shuffled(self, scenes: Sequence[Scene], fighter: Fighter) -> Iterator[tuple[Scene, list[Rolled]]]:
        """Those that are fresh to him, each drawn by weight when the one before would not do, with its roll.

        Those that a companion has had come last, since the story of one fighter should not be another's.
        """
        world = self._world
        seen = world.annals.legend(fighter.player).seen
        fresh = [each for each in scenes if each.name not in seen or self._is_fresh(each, seen[each.name])]
        players = [world.fighters[name].player for name in fighter.company if name in world.fighters]
        had = set().union(*[world.annals.legend(player).seen for player in players])
        for left in ([s for s in fresh if s.name not in had], [s for s in fresh if s.name in had]):
            while left:
                bounds = list(accumulate([scene.weight for scene in left]))
                with self._table.because() as dice:
                    face = hidden_die(self._table, "scene", bounds[-1], fighter.name) if left[1:] else 1
                yield left.pop(bisect_left(bounds, face)), dice

    def _dues(self, fighters: Sequence[Fighter]) -> list[Due]:
        return [due for each in fighters for due in each.renown.due if due.turn <= self._turn]

    def _due(self, fighters: Sequence[Fighter], audience: str, *, ruled: bool = False) -> list[Scene]:
        scenes = (self._world.adventure.scenes[d.scene] for d in self._dues(fighters) if d.ruled == ruled)
        return [scene for scene in scenes if scene.audience == audience]

    def _drop_stale(self, party: Sequence[Fighter]) -> None:
        for fighter in party:
            for due in fighter.renown.due:
                scene = self._world.adventure.scenes[due.scene]
                if due.turn + TURNS_DUE < self._turn or not holds_its_foes(self._world, scene):
                    self._table.emit(SceneDropped((fighter.name,), scene.name))

    def _try(self, scenes: Iterable[Scene], fighters: Sequence[Fighter]) -> bool:
        """Offer the first of these that can be."""
        for scene in scenes:
            if offer := self._offer(scene, fighters):
                bands = (foes_of(self._world.annals, scene, offer, each, fighters) for each in scene.choices)
                foes = tuple(dict.fromkeys(band.foe for each in bands for band in each))
                self._table.emit(SceneOffered(offer, self._turn, foes))
                return True
        return False

    def _offer(self, scene: Scene, fighters: Sequence[Fighter]) -> Offer | None:
        """A ruling sets its conditions aside, but nothing can fill a blank for it."""
        world, ruled = self._world, scene.name in [due.scene for due in self._dues(fighters) if due.ruled]
        if not (ruled or scene.audience == "everyone" or self._may_have(scene, fighters)):
            return None
        common, own = self._world_facts(scene), own_facts(world, scene, fighters)
        if common is None or own is None:
            return None
        labels = tuple(choice.label for choice in scene.choices if self._is_open(choice, fighters))
        if len(labels) < 2 and not (ruled or scene.audience == "everyone"):
            return None
        way = scene.room and ways_from(world.adventure, fighters[0].spot).get(scene.room.place)
        names = tuple(each.name for each in fighters)
        return Offer(scene.name, names, labels, tuple((common | own).items()), 2 * way.days if way else 0)

    def _may_have(self, scene: Scene, fighters: Sequence[Fighter]) -> bool:
        annals = self._world.annals
        if scene.name not in self._timely or (scene.unique and scene.name in annals.offered):
            return False
        for fighter in fighters if scene.comes != "called" else ():
            if not self._is_fresh(scene, annals.legend(fighter.player).seen.get(scene.name)):
                return False
        return holds_for(self._world, scene.when, fighters)

    def _is_open(self, choice: Choice, fighters: Sequence[Fighter]) -> bool:
        return (
            holds_in_world(self._world.annals, choice.needs, self._turn)
            and holds_for(self._world, choice.needs, fighters)
            and shares_of(choice.costs, fighters) is not None
        )
