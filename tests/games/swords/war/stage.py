"""Small scenes and seasons for the arena."""

from tests.games.swords.arena import Arena

SEASON = """
[[season]]
name = "The Wet Summer"
enemy = "the Drain"
weeks = 4
premise = "{enemy} is drinking the river."
clock = ["Dust.", "Damp.", "Wet."]
won = { headline = "Rain", text = "It came back." }
drawn = { headline = "Terms", text = "Weekdays only." }
lost = { headline = "Dry", text = "Dust it is.", price = { ware = "arm", percent = 20 } }
front = [
    { place = "Tang", stake = "the well", dearer = "potion", falls = "Tang is dry.", freed = "Tang drips." },
    { place = "Vault", week = 3, held = "chaos", foes = ["1 ghoul"] },
]
dispatch = [
    { week = 2, text = "The toll is paid.", when = { flags = "toll paid" } },
    { week = 2, act = "Low Water", text = "Fish walk." },
]
"""


def scene(keys="again = 1", choice="", outcome="", name="The Toll"):
    """`keys` are the scene's, `choice` those of its first choice, and `outcome` those of its outcome."""
    fails = 'otherwise = "It went badly."' if "roll =" in choice or "fight" in choice else ""
    return f"""
[[scene]]
name = "{name}"
text = "A troll wants a word with {{name}}."
{keys}

[[scene.choice]]
label = "Pay the toll"
{choice}
{fails}
outcome = {{ text = "{{name}} paid."{", " if outcome else ""}{outcome} }}

[[scene.choice]]
label = "Swim across"
outcome = "{{Party}} got wet."

[[scene.choice]]
label = "Wait"
default = true
outcome = "Nothing came of it."
"""


def company(more, *sizes, **settings):
    """Fighters of these sizes behind the first, who have just been offered whatever is for a party."""
    arena = Arena(**settings)
    for name, swd in zip(("Ann", "Bo", "Cy", "Di"), sizes, strict=False):
        player = arena.hero(name, swd, gold=100)
        arena.send(player, *["FOLLOW Ann"] * (name != "Ann"), "LUCK 1")
    arena.load(more)
    arena.turn("REST")
    return arena


def labels(arena, player="p1"):
    dilemma = arena.account(player).dilemma
    return [option.label for option in dilemma.options] if dilemma else []


def title(arena, player="p1"):
    dilemma = arena.account(player).dilemma
    return dilemma and dilemma.title


def news(arena, player="p1"):
    return " ".join(arena.report(player)["gazette"])
