"""Careful parties sizing up many foes, with no dice.

Each village wants some foes killed, at a price that nobody can pay. So a QUEST is skipped either for its odds
or for its price, and the reason shows how the fight was judged.
"""

from random import Random

FOES = """1 goblin, 2 goblins, 3 goblins, 5 goblins, 8 goblins, 4 kobolds, 9 kobolds, 6 giant rats, 2 orcs,
4 orcs, 3 skeletons, 2 fire beetles, 1 wolf, 3 wolves, 2 zombies, 1 ghoul, 2 ghouls, 2 gnolls, 1 bugbear,
2 harpies, 1 living statue, 1 grey ooze, 1 ogre, 2 ogres, 1 gargoyle, 1 owlbear, 1 mummy, 1 wraith,
1 minotaur, 1 troll, 1 hill giant, 1 hydra, 1 chimera, 1 red dragon, 1 verminator, 3 verminators, 1 swerda,
1 swerda archer, 1 dancing sword, 2 dancing swords, 1 sword dragon, 1 froghemoth, 1d6 mudmen, 12 mudmen,
1 wyrmling, 1 anvil"""

VILLAGE = """
[[town]]
name = "{name}"
roads = ["Gate"]
sells = []
swords = []
quest = {{ wants = "help", tasks = [{{ name = "win", at = "Gate", costs = 99999, waves = "{foes}" }}] }}
"""


def judging(stage, foes=FOES, content=""):
    chance, bands = Random(stage.seed), foes.replace("\n", " ").split(", ")
    names = [f"V{number:02}" for number in range(len(bands))]
    quests = [f"QUEST {name}" for name in names]
    stage.open("swords", "pit.toml", days=60, missed_turns=0)
    villages = (VILLAGE.format(name=name, foes=band) for name, band in zip(names, bands, strict=True))
    stage.rehearsal.load("".join([content, *villages]))
    stage.play("fit Ann 2 \n > SET Ann tags none | SET Ann torches 0")
    stage.send("Ann", "STANCE avoid", *quests, "GO Gate")
    stage.play("turn 2 \n > HOUSE days 1 \n Ann: STANCE careful | RETREAT AT NEVER")

    def size_up(**arms):
        for name, count in arms.items():
            stage.fit(f"{name} {count}")
            tags = chance.choices(["offensive", "defensive", "vicious"], k=chance.randint(0, 2))
            stage.rule(f"SET {name} tags {', '.join(tags) or 'none'}")
        stage.send("Ann", *quests)
        stage.turn()

    for arms in [*range(1, 25), 27, 30, 35, 40, 50, 70]:
        size_up(Ann=arms)
    for hireling in "Claws", "Blup":
        stage.play(f"Ann: HIRE {hireling} \n turn")
        for arms in range(3, 20, 3):
            size_up(Ann=arms)
    stage.play("fit Bob 9 \n Bob: FOLLOW Ann | RETREAT AT NEVER")
    for dismissed in "Claws", "Blup":
        stage.play(f"Ann: DISMISS {dismissed} \n turn")
        for _ in range(9):
            size_up(Ann=chance.randint(3, 22), Bob=chance.randint(3, 22))
