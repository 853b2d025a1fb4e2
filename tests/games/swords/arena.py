"""A small world for rules tests, with dice that cause no trouble unless a test scripts them to."""

from pbem.engine.dice import Rolled
from pbem.games.swords.game import Swords
from pbem.testing import Rehearsal

GAME = Swords()

WORLD = """
wanderers = ["1 orc"]

[[town]]
name = "Hilt"
sells = ["arm", "potion", "torch", "troll salve"]
hirelings = [{ name = "Wat", fights_as = "porter", wage = 5, loyalty = 7 }]
rumours = [{ text = "There is a vault beyond the pit.", reveals = "Vault" }]

[[town]]
name = "Tang"
roads = ["3 days to Hilt"]
sells = ["torch"]

[[dungeon]]
name = "Vault"
known = false
roads = ["2 days to Pit"]
room = [{ name = "Strongroom" }]

[[dungeon]]
name = "Pit"
grows = true
roads = ["1 day to Hilt"]
level = [{ wanderers = ["1 orc"] }, { depth = 20 }]
room = [
    { name = "Gate", exits = ["EXIT to Hall"] },
    { name = "Hall", exits = ["Well"] HALL },
    { name = "Well", exits = ["stairs to Deep"] },
    { name = "Deep", level = 2 },
]
"""

# No wanderers or surprise; foes bar the way, never break, act second and miss; nothing restocks.
CALM = {
    "wanderers": [6],
    "surprise": [6],
    "reaction": [3, 4],
    "initiative": [6, 1],
    "morale": [1],
    "foe-attack": [1],
    "search": [6],
}


def world(hall="", way="door"):
    return WORLD.replace("EXIT", way).replace("HALL", f", {hall}" if hall else "")


class Arena(Rehearsal):
    """`hall` is what room 2 of the Pit holds, as TOML keys; `way` is the kind of exit that leads to it."""

    def __init__(self, hall="", way="door", more="", **settings):
        super().__init__(GAME, world(hall, way) + more, **settings)
        for purpose, faces in CALM.items():
            self.script(purpose, *faces * 2000)
        self.last = []

    def dice(self, **faces):
        """Make the next dice for each purpose show these faces: `dice(foe_attack=[5, 3])`."""
        for purpose, shown in faces.items():
            self.table.script[purpose.replace("_", "-")].extendleft(reversed(shown))

    def hero(self, name="Brunhild", swd=10, tags="none", at="", **sheet):
        """A whole fighter with no potion, unless `sheet` says otherwise. Returns his player."""
        self.dice(swd=[1, 1, 1], tags=[1])
        player = self.join(name)
        self.send(player, "TAG climbing")
        for field, value in {"arms": swd, "max_swd": swd, "tags": tags, "potions": 0, **sheet}.items():
            if field == "arms" and "arms" in sheet:
                self.rule(f"SET {name} arms {swd}")
            self.rule(f"SET {name} {field} {value}")
        if at:
            self.rule(f"MOVE {name} TO {at}")
        return player

    def turn(self, *lines, player="p1"):
        if lines:
            self.send(player, *lines)
        self.last = self.run_turn()
        return self.sheet(player)

    def rolls(self, purpose):
        return [event for event in self.last if type(event) is Rolled and event.purpose == purpose]

    def events(self, kind):
        return [event for event in self.last if type(event) is kind]

    def activities(self, player="p1"):
        return [row["activity"] for row in self.report(player)["days"]]

    def told(self, player="p1"):
        story = self.account(player).story
        days = [block.text for section in story.sections for block in section.blocks if block.kind == "prose"]
        return " ".join([*days, *story.decisions])


def at_the_hall(foes, *, swd=10, tags="none", more="", settings=None, **sheet):
    """One fighter, camped at the Pit, who knows of these foes in the Hall. A turn is one day."""
    arena = Arena(f"foes = {foes!r}", more=more, days=1, **(settings or {}))
    arena.hero(swd=swd, tags=tags, at="Pit", **sheet)
    arena.turn("STANCE avoid", "ENTER 1", "ENTER 2")
    return arena
