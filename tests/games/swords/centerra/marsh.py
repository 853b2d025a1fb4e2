"""The `centerra` adventure with the arena's calm dice, and fights that a test can start by hand."""

from pbem.games.swords.combat.fight import Fight
from pbem.games.swords.events.arms import ArmsSevered
from pbem.games.swords.events.journeys import Witnessed
from pbem.games.swords.phrases import say
from pbem.games.swords.rules.party import Party
from pbem.games.swords.state import Band
from pbem.testing import Rehearsal
from tests.games.swords.arena import CALM, GAME, Arena

ALL_RULES = {
    "players_roll": True,
    "bonus_cap": True,
    "defence": True,
    "sundering": "cancel",
    "convictions": True,
}
FOES_FIRST = [1, 6]
# Beside the arena's calm: fighters hit hard, save, defend and pass tests; chances in six fail; boggies nap.
_CALMER = {"attack": 12, "damage": 4, "save": 20, "defence": 20, "test": 1, "storm": 6, "dawdling": 5}
_CALMER |= {"ability": 4, "hit-points": 4, "hireling-attack": 1, "stocking": 1}


class Marsh(Arena):
    """Brunhild is in it, with `swd` arms and whatever else `sheet` says, and never retreats."""

    def __init__(self, *orders, swd=10, sheet=None, more="", **settings):
        Rehearsal.__init__(self, GAME, "centerra", **{"days": 1, **settings})
        for purpose, faces in (CALM | {purpose: [face] for purpose, face in _CALMER.items()}).items():
            self.script(purpose, *faces * 1000)
        if more:
            self.load(more)
        self.hero(swd=swd, **(sheet or {}))
        self.turn("RETREAT AT NEVER", *orders)

    @property
    def fighter(self):
        return self.world.fighters["Brunhild"]

    @property
    def party(self):
        return Party(self.table, list(self.world.fighters.values()))

    def begin(self, foe, count=1, **dice):
        self.dice(**dice)
        self._before = len(self.log)
        return Fight(self.party, (Band(foe, count),))

    def fight(self, foe, count=1, surprised="neither", **dice):
        """Everyone against these foes, to the end."""
        fight = self.begin(foe, count, **dice)
        fight.run(surprised)
        self.last = self.log[self._before :]
        return fight

    def until_done(self, *lines):
        """Play until the plan runs out. `last` is then all that happened."""
        before = len(self.log)
        self.turn(*lines)
        while self.fighter.plan:
            self.turn()
        self.last = self.log[before:]

    def wounds(self):
        return [event.arms for event in self.events(ArmsSevered)]

    def seen(self):
        return " ".join(say(event.text) for event in self.events(Witnessed))
