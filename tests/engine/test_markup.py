import pytest

from pbem.engine.errors import Refused
from pbem.engine.markup import without_markup
from pbem.engine.registry import find_game
from pbem.testing import Rehearsal

MARKED = {
    "<b>Bob</b>": "Bob",
    "<B><i>Bob</i></B> the Red<br/>": "Bob the Red",
    '<span class="x">Bob</span>': "Bob",
    "<b>Bob": "Bob",
    "<td>Bob<wbr/>": "Bob",
    "<!-- x -->Bob<o:p></o:p>": "Bob",
    "<script>alert(1)</script>Bob": "Bob",
    "![Bob](bob.png)": "Bob",
    "&lt;b&gt;Bob&lt;/b&gt;": "Bob",
    "Tom &amp; Jerry": "Tom & Jerry",
    "Zo&euml;": "Zoë",
    "Bob&nbsp;Roy": "Bob Roy",
    "**Bob**": "Bob",
    "***Bob***": "Bob",
    "**_Bob_**": "Bob",
    "**Bob": "Bob",
    "*Bob* the _Red_": "Bob the Red",
    "`Bob`": "Bob",
    "~~Bob~~": "Bob",
    "[Bob](https://example.org/bob)": "Bob",
    "[b]Bob[/b]": "Bob",
    "[COLOR=red][size=4]Bob[/size][/color]": "Bob",
    "\x1b[31mBob \x1b[0m": "Bob",
    "\x1b[1;38;5;196mBob\x1b(B\x1b[m": "Bob",
    "\x1b[01;31m\x1b[KBob\x1b[m\x1b[K": "Bob",
    "ESC[31mBob ESC[0m": "Bob",
    r"\033[31mBob\e[0m": "Bob",
}


@pytest.mark.parametrize(
    ("typed", "name"),
    [*MARKED.items(), ("O&#39;Neil", "O'Neil"), ("[color=#f00]Bob[/color]", "Bob"), ("B\x1b[31mob", "Bob")],
)
def test_markup_comes_off_a_name(typed, name):
    assert without_markup(typed) == name


@pytest.mark.parametrize(
    "typed",
    [
        "\x9b31mBob\x9b0m",
        "\x1b]8;;https://example.org\x1b\\Bob\x1b]8;;\x1b\\",
        "\x1b]0;title\x07Bob",
        "\x1b7Bob\x1b8",
        "\x1b[200~Bob\x1b[201~",
    ],
)
def test_a_terminals_other_codes_come_off_too(typed):
    assert without_markup(typed) == "Bob"


@pytest.mark.parametrize(
    "name",
    [
        *("Bob [the Bold]", "[mighty] Bob", "Bob <the Knife>", "<Bob>", "Bob <3", "Bob [M]", "Bob [2m]"),
        *("Tom & Jerry", "Tom&notary", "R&D", "Bob_the_Bold", "xX_Bob_Xx", "M*A*S*H", "Bob*", "D`Arcy"),
    ],
)
def test_brackets_and_signs_alone_are_no_markup(name):
    assert without_markup(name) == name


@pytest.mark.parametrize("game", ["swords", "backswords", "swarm", "swordhands", "fishing"])
def test_every_game_refuses_markup_and_offers_the_clean_name(game):
    play = Rehearsal(find_game(game))
    player = play.join()
    for typed, name in MARKED.items():
        with pytest.raises(Refused) as refused:
            play.send(player, f"CREATE {typed}")
        assert "markup" in str(refused.value) and str(refused.value).endswith(f"such as {name}."), typed


@pytest.mark.parametrize("typed", ["O&#39;Neil", "[color=#f00]Bob[/color]", '<font color="#f00">Bob</font>'])
def test_markup_that_a_comment_cuts_short_is_refused(typed):
    play = Rehearsal(find_game("swords"))
    with pytest.raises(Refused, match="markup"):
        play.send(play.join(), f"CREATE {typed}")


def test_a_new_house_has_no_markup():
    play = Rehearsal(find_game("swordhands"))
    with pytest.raises(Refused, match=r"markup.*Write Morn\."):
        play.send(play.join(), "CREATE Bob HOUSE **Morn**")
    play.send(play.join(), "CREATE Odo")
    with pytest.raises(Refused, match=r"markup.*Write Morn\."):
        play.rule("SET Odo house [b]Morn[/b]")


def test_a_new_foe_has_no_markup():
    played = Rehearsal(find_game("swords"))
    played.rule("ADD FOE <b>mire imp</b>: AC 6, HD 1, Att 1 claw (1d3), MV 9, ML 8")
    assert "mire imp" in played.world.adventure.foes
