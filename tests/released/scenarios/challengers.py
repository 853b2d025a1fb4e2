"""Swordhands who meet a short list of challengers again and again, and now and then each other."""

from random import Random

LISTS = """
house = [{ name = "Morn", alignment = "lawful" }]
style = [
    { name = "mower", text = "Mows.", weapon = "long sword", armour = "padded", agility = 9, deed = "trip" },
    { name = "pricker", text = "Pricks.", weapon = "dagger", armour = "none", agility = 16 },
]
challenger = [
    { name = "Wat Stubble", house = "Morn", style = "mower", level = 1, text = "Hay.", beaten = "Rain." },
    { name = "Nan Pin", house = "Morn", style = "pricker", level = 1, text = "Pins.", victorious = "So." },
    { name = "Old Sickle", house = "Morn", style = "mower", level = 4, text = "Corn." },
]
"""


def challengers(stage, content=LISTS, turns=16):
    chance = Random(stage.seed)
    stage.open("swordhands", content, missed_turns=0)
    stage.play("new Ann | Bob \n > SET Ann max_hp 60 | SET Ann strength 18 | SET Ann ac 19 | SET Bob ac 5")
    for turn in range(turns):
        for name in "Ann", "Bob":
            if stage.alive(name) and (visitor := stage.rehearsal.report(stage.players[name]).get("visitor")):
                answer = chance.choice(["ACCEPT"] * 6 + ["DECLINE", ""])
                stage.send(name, *[f"{answer} {visitor['name']}"] * bool(answer), "REST")
        if turn == 2:
            stage.play("Ann: CHALLENGE Bob \n Bob: ACCEPT Ann")
        stage.turn()
        stage.rule("HEAL Ann 60")
    stage.play(
        "undo KILL Ann | SET Ann ac 12 | HURT Ann 1 \n > KILL Ann | REVIVE Ann | HOUSE challengers false"
    )
    stage.turn()
