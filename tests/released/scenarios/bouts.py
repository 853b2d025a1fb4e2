"""Fights in the Pit, one a day: those that some rule needs, and then others at random."""

from random import Random

from tests.released.scenarios.rabble import TAGS

CELLS = 45
TO_THE_END = "STANCE fight | RETREAT AT NEVER"


class Pit:
    def __init__(self, stage):
        self.stage, self.cell = stage.open("swords", "pit.toml", days=1, missed_turns=0), 2
        cells = [f'{{ name = "Cell {number}", exits = "Hall" }}' for number in range(3, 3 + CELLS)]
        stage.rehearsal.load(f'[[dungeon]]\nname = "Pit"\nrooms = [{", ".join(cells)}]')

    def ready(self, party, things="none", tags="none", hire=""):
        """A party, such as `Ann 12, Bob 9`, camps at the Pit. Each has these things and tagged swords."""
        stage, self.names = self.stage, [each.split()[0] for each in party.split(", ")]
        for each in party.split(", "):
            stage.fit(each)
        leader = self.names[0]
        if hire:
            stage.rule(f"MOVE {leader} TO Gate")
            stage.send(leader, "FOLLOW none", *(f"HIRE {who}" for who in hire.split()), "REST 1")
            stage.turn()
        for name in self.names:
            stage.rule(f"SET {name} things {things}")
            stage.rule(f"SET {name} tags {tags}")
            if stage.sheet(name)["place"] != "Pit":
                stage.rule(f"MOVE {name} TO Pit")
                stage.rule(f"SET {name} torches 50")
        return self

    def meet(self, foes, habits=TO_THE_END):
        self.cell += 1
        for band in foes.split(", "):
            self.stage.rule(f"PLACE {band} IN Pit {self.cell}")
        for name in self.names[1:]:
            self.stage.send(name, f"FOLLOW {self.names[0]}", *habits.split(" | "))
        return self.then(f"FOLLOW none | {habits} | ENTER 1 | ENTER {self.cell}")

    def then(self, orders):
        self.stage.send(self.names[0], *orders.split(" | "))
        self.stage.turn()
        return self

    def house(self, **settings):
        for name, value in settings.items():
            self.stage.rule(f"HOUSE {name} {value}")


def abilities(stage):
    pit = Pit(stage)
    pit.ready("Ann 9", tags="flame, ember").meet("1 Old Titan", f"{TO_THE_END} | IGNITE always")
    pit.ready("Ann 9").meet("1 anvil")
    pit.ready("Ann 8").meet("1 bog knight", f"{TO_THE_END} | STRIKE flat")
    pit.ready("Ann 10", hire="Lurk Claws").meet("2 bog knights", f"{TO_THE_END} | STRIKE edge")
    pit.ready("Ann 12", "tame arrow, tame arrow, splendid stick").meet("1 dancing sword, 1 bowman, 1 zombie")
    pit.ready("Ann 14", "tame arrow").meet("1 dancing sword")
    pit.ready("Ann 14").meet("2 bowmen")
    pit.ready("Ann 10", "holy copper amulet, holy copper amulet").meet("2 eels")
    pit.ready("Ann 14", hire="Blup").meet("1 wyrmling", "STANCE fight | RETREAT AT 13")
    for _ in range(4):
        pit.ready("Ann 14").then("RETREAT AT 13 | ATTACK wyrmling")
    pit.ready("Ann 20").then("RETREAT AT NEVER | ATTACK wyrmling")
    pit.ready("Ann 9").meet("1 tutor", "STANCE careful").then("TALK tutor")
    pit.ready("Ann 9", tags="magic").then("TALK tutor").then("TALK tutor")
    pit.ready("Ann 12", tags="3 defensive").meet("2 bog knights, 1 orc")
    pit.ready("Ann 14").meet("1 drummer, 1 boggy", "STANCE avoid").then(f"{TO_THE_END} | ATTACK drummer")
    pit.ready("Ann 30").meet("1 sword dragon")
    pit.ready("Ann 18, Bob 18").meet("3 swerda")
    pit.ready("Ann 12, Bob 12", hire="Lurk Blup").meet("2 verminators, 1 belcher")
    pit.ready("Ann 12, Bob 12").then("EXPLORE 1")
    pit.ready("Ann 14, Bob 1", hire="Blup").meet("1 recruiter")
    pit.ready("Ann 2, Bob 1").meet("1 recruiter, 1 drummer")
    pit.house(convictions=True)
    pit.ready("Ann 9, Bob 7").meet("2 belchers")
    pit.ready("Ann 6").meet("2 belchers", "STANCE fight | RETREAT AT 1")
    pit.ready("Ann 6").then("EXPLORE 1")
    pit.ready("Ann 9, Bob 1").meet("1 drummer", "STANCE fight | RETREAT AT NEVER")
    pit.house(overflow_kills=True, convictions=False)
    pit.ready("Ann 6, Bob 6").meet("1 ogre, 1 hill giant")


def splits(pit):
    for orders in (
        "ATTACK bog knight WITH 5, zombie WITH 4, zombie WITH 2",
        "WIELD ember, vicious, light | ATTACK zombie WITH 30, bog knight WITH 7, goblin",
        "ATTACK zombie WITH 3, bog knight, zombie",
    ):
        pit.ready("Ann 17", tags="offensive, vicious, defensive, ember, vicious")
        pit.meet("1 bog knight, 2 zombies, 1 goblin, 1 moth", "STANCE avoid").then(f"{TO_THE_END} | {orders}")
    many = ", ".join(f"{count} {tag}" for count, tag in ((3, "offensive"), (3, "vicious"), (3, "ember")))
    for target in "strongest", "weakest", "orc", "any":
        pit.ready("Ann 16", tags=many).meet("2 orcs, 1 bugbear, 2 zombies", f"{TO_THE_END} | TARGET {target}")


def gear(pit):
    for sundering, things, habits in (
        ("off", "chain, leather, wooden shield, wooden shield", "DEFEND block | SUNDER AT 14"),
        ("off", "plate, metal shield", "DEFEND parry 5"),
        ("cancel", "leather, wooden shield, metal shield", "DEFEND block | SUNDER AT 15"),
        ("soak", "plate, leather, metal shield, metal shield", "DEFEND block | WEAR leather, metal shield"),
        ("soak", "wooden shield", "DEFEND parry 20 | WEAR best | SUNDER AT NEVER"),
    ):
        pit.house(defence=True, sundering=sundering, players_roll=sundering == "soak")
        pit.ready("Ann 18", things).meet("1 drummer", f"{TO_THE_END} | {habits}")
    pit.house(defence=False, bonus_cap=True)
    pit.ready("Ann 8", "metal shield, chain").meet("1 Old Titan", f"{TO_THE_END} | SUNDER AT HALF")


def tactics(stage):
    pit, chance = Pit(stage), Random(stage.seed)
    splits(pit)
    gear(pit)
    foes = ["orc", "ghoul", "wolf", "troll", "harpy", "eel", "bowman", "swerda", "verminator", "skeleton"]
    things = ["leather", "chain", "wooden shield", "metal shield", "splendid stick", "tame arrow"]
    for _ in range(10):
        pit.house(**{chance.choice(["defence", "players_roll", "bonus_cap"]): chance.random() < 0.6})
        pit.ready(
            f"Ann {chance.randint(5, 14)}, Bob {chance.randint(5, 14)}",
            ", ".join(chance.sample(things, 2)),
            ", ".join(chance.choices([*TAGS, "ember"], k=3)),
        )
        stage.rule("GIVE Ann 1 potion")
        pit.meet(
            ", ".join(f"{chance.randint(1, 2)} {foe}" for foe in chance.sample(foes, 2)),
            f"STANCE fight | RETREAT AT {chance.randint(0, 4)} | IGNITE {chance.choice(['hard', 'always'])}"
            f" | TACTICS {chance.choice(['best', 'best', 'focus', 'spread'])}",
        )
