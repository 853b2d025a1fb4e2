"""Players who give orders at random, and so meet the rules in mixtures that no script would think of."""

from random import Random

NAMES = ["Ann", "Bob", "Cato", "Dot", "Eli"]
TAGS = ["light", "defensive", "offensive", "vicious", "flame", "climbing"]

HABITS = """STANCE fight | STANCE careful | STANCE careful | STANCE talk | STANCE avoid | RETREAT AT 2
RETREAT AT HALF | RETREAT AT NEVER | DRINK AT 3 | DRINK AT NEVER | DRINK AT HALF | TACTICS focus
TACTICS spread | TACTICS best | TARGET weakest | TARGET strongest | TARGET any | TARGET {foe}
IGNITE always | IGNITE never | IGNITE hard | WIELD {tag}, {tag} | FOLLOW {name} | FOLLOW {name}
FOLLOW none"""
STEPS = """EXPLORE | EXPLORE 2 | EXPLORE 3 | EXPLORE 5 ROOMS | EXPLORE 9 ROOMS | REST 1 | REST UNTIL WHOLE
REST UNTIL 7 | GO {place} | ENTER {room} | SEARCH {room} | ATTACK {foe} | TALK {foe}
ATTACK {foe} WITH 3, {foe} | BUY 1 arm | BUY 2 potions | BUY 1 rumour | BUY 1 {tag} sword | SELL LOOT
SELL 1 {tag} sword | GIVE 20 gold TO {name} | DRINK | HIRE {hireling} | DISMISS {hireling}
TEST climb a wall | SAVE against gossip | IF ARMS < 7 THEN REST 2 ELSE EXPLORE 1
IF GOLD >= 100 THEN BUY 1 troll salve | USE troll salve"""
MARSH_HABITS = """DEFEND dodge | DEFEND block | DEFEND parry 3 | DEFEND parry 7 | WEAR best | WEAR leather
SUNDER AT 5 | SUNDER AT NEVER | SUNDER AT HALF | STRIKE flat | STRIKE edge"""
MARSH_STEPS = """QUEST {village} | QUEST {village} | PETITION Old Verdigris | BUY 1 wooden shield
PETITION Old Verdigris BY ordeal | BUY 1 leather | BUY 2 ration | CONVICTIONS greed, faith"""
VILLAGES = ["Dunk", "Croak", "Cluck", "Inkwell", "Gaol", "Yawn"]

WORDS = {
    "starter": {
        "place": ["Hilt", "Gloveworks", "Abbey"],
        "hireling": ["Pell", "Odile", "Brother Tench", "Gudrun"],
        "foe": ["goblin", "kobold", "giant rat", "bandit", "skeleton", "stray glove"],
    },
    "centerra": {
        "place": ["Stilts", "Pumphouse", "Eel Barrow", "Scabbard"],
        "hireling": ["Blup", "Orrible", "Marl"],
        "foe": ["mudman", "boggy", "giant rat", "verminator", "copper wisp", "kobold"],
    },
}


def rabble(stage, adventure, turns, **settings):
    chance, marsh = Random(stage.seed), adventure == "centerra"
    words = WORDS[adventure] | {"name": NAMES, "tag": TAGS, "room": range(1, 9), "village": VILLAGES}

    def some(count, usual, more):
        lines = f"{usual}\n{more * marsh}".strip().replace("\n", " | ").split(" | ")
        picked = chance.sample(lines, count)
        return [line.format(**{key: chance.choice(each) for key, each in words.items()}) for line in picked]

    stage.open("swords", adventure, **settings)
    for _ in range(turns):
        for name in NAMES:
            if name not in stage.players or not stage.alive(name):
                stage.fit(f"{name} {chance.randint(7, 16)}")
                stage.rule(f"GIVE {name} {chance.randint(50, 700)} gold")
        for name in NAMES:
            for order in some(2, HABITS, MARSH_HABITS):
                stage.send(name, order)
            if chance.random() < 0.7:
                first, *others = some(4, STEPS, MARSH_STEPS)
                stage.send(name, first)
                for order in [*others, "EXPLORE 2", "REPEAT"][: chance.randint(3, 5)]:
                    stage.send(name, f"ALSO {order}")
        stage.turn()
    stage.refused.clear()


def demo(stage, game, players, turns, content="", **settings):
    """The game's own scripted players."""
    rehearsal = stage.open(game, content, **settings).rehearsal
    for _ in range(players):
        rehearsal.join()
    for _ in range(turns):
        rehearsal.play_demo_turn()
