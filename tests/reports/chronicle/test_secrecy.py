"""Who can read what, in a campaign with a secret planted wherever one can be."""

import re

import pytest

from pbem.engine.acts import read_ruling
from pbem.host.core.sitting import look, sit
from tests.club import ANN, BOB, REFEREE, Club
from tests.games.swords.arena import world
from tests.reports.chronicle.reading import broken_links, keepsake, publish, words

HIDDEN = """
[[town]]
name = "Faraway"
roads = ["9 days to Tang"]
rumours = [{ text = "There is a hole.", reveals = "Oubliette" }]

[[dungeon]]
name = "Oubliette"
known = false
roads = ["2 days to Pit"]
room = [{ name = "Unvisited Cellar" }]
"""
OF_ALL = ("Who is for the pit?", "A comet hangs low.", "Said after the last turn.")
OF_ANN = ("pick the lock", "It was never locked.", "A voice whispers.", "afraid of geese", "Gate (1)")
OF_BOB = ("Meet me at dusk.", "Bob's birthmark", "a ruling after the last turn")
OF_THE_WORLD = ("Oubliette", "Unvisited Cellar")
OF_NOBODY = ("the secret weather",)


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """The pages of each, and what none may hold."""
    folder = tmp_path_factory.mktemp("secrets")
    (folder / "pit.toml").write_text(world() + HIDDEN)
    with Club(folder / "host") as club:
        club.start("swords", "--adventure", folder / "pit.toml", "--days", 2)
        club.ok("rule", "vale", "SET Brunhild arms 30", "--why", "to survive")
        for line in (
            "SAY Who is for the pit?",
            "DESCRIBE Tall, and afraid of geese",
            "TELL Osric Meet me at dusk.",
        ):
            club.send(ANN, line)
        club.send(ANN, "GO Pit\nENTER 1\nDO pick the lock")
        club.send(BOB, "DESCRIBE Has Bob's birthmark")
        with sit(club.host, "vale", club.now) as sitting:
            keys = [person.key for person in sitting.people().values()]
            # As a log may hold that was written elsewhere and imported.
            leak = f"Write to o'neil@example.org or {ANN} with {keys[1].upper()}"
            for ruling in (f"NARRATE {leak}", f"NARRATE TO Brunhild {leak} too"):
                sitting.play(read_ruling(sitting.table, ruling, f"ask {REFEREE}"))
        for ruling in (
            "ANSWER 1 It was never locked.",
            "NARRATE TO Brunhild A voice whispers.",
            "NARRATE A comet hangs low. ¶ It has two tails.",
            "ROLL SECRET 1d6 FOR the secret weather",
        ):
            club.ok("rule", "vale", ruling, "--why", "the story")
        club.run_turn()
        club.send(BOB, "SAY Said after the last turn.")
        club.ok("rule", "vale", "SET Osric gold 5", "--why", "a ruling after the last turn")
        with look(club.host, "vale", club.now) as sitting:
            unused = [s.id for each in sitting.campaign.streams.values() for s in (each.turn, each.between)]
        with sit(club.host, "vale", club.now) as sitting:
            seeds = [sitting.seeds.reveal(stream) for stream in unused]
        made = {"public": publish(club), "spoilers": publish(club, "--spoilers")}
        club.ok("campaign", "end", "vale")
        made |= {address: {"chronicle.html": keepsake(club, address)} for address in (ANN, BOB)}
    return made, [*keys, *seeds, "example.org", "neil"]


@pytest.mark.parametrize(
    ("edition", "known"),
    [
        ("public", ()),
        (ANN, OF_ANN),
        (BOB, OF_BOB),
        ("spoilers", OF_ANN + OF_BOB + OF_THE_WORLD),
    ],
)
def test_each_edition_has_its_readers_secrets_and_no_others(editions, edition, known):
    pages, never = editions[0][edition], editions[1]
    html = " ".join(pages.values())
    planted = OF_ALL + OF_ANN + OF_BOB + OF_THE_WORLD + OF_NOBODY
    assert {secret for secret in planted if secret in words(html)} == {*OF_ALL, *known}
    assert [each for each in never if each in html.lower()] == []
    assert "Write to [address] or [address] with [key]" in html
    assert "A comet hangs low.\n\nIt has two tails." in html
    assert broken_links(pages | {"check.html": ""}) == []


def test_a_public_page_says_what_it_leaves_out_and_not_whose_a_fighter_is(editions):
    pages = editions[0]["public"]
    assert "Brunhild says: Who is for the pit?" in words(pages["fighter-1.html"])
    assert "the arms and the sheet are private" in words(pages["fighter-1.html"])
    assert not re.search(r"\bp[12]\b|<svg|<img", " ".join(pages.values()))


def test_a_name_stays_text_and_never_reaches_a_file_name(tmp_path):
    names = ["../../x", "CON", "A & 'B' {{ 7*7 }}", "index", "Ægir (.*"]
    with Club(tmp_path / "host") as club:
        club.ok("campaign", "new", "vale", "--game", "fishing")
        for number, name in enumerate(names):
            club.ok("player", "add", "vale", f"p{number}@example.org", "--character", name)
        club.ok("rule", "vale", "NARRATE <script>x()</script> <img src=x>", "--why", "mischief")
        club.run_turn()
        pages = publish(club, "--spoilers")
    assert all(re.fullmatch(r"[a-z]+(-\d+)*\.html", name) for name in pages)
    for number, name in enumerate(names, 1):
        assert f"{name} has joined the campaign." in words(pages[f"fighter-{number}.html"])
    assert "<script>x()</script> <img src=x>" in words(pages["gazette-1.html"])
    assert not re.search("<script|<img", " ".join(pages.values()))


def test_a_name_that_the_referee_refused_is_not_published(tmp_path):
    with Club(tmp_path / "host") as club:
        club.start("swarm").ok("rule", "vale", "REFUSE Osric", "--why", "rude")
        club.send(BOB, "CREATE Tancred")
        club.run_turn()
        for options in ((), ("--spoilers",)):
            text = words(*publish(club, *options).values())
            assert "Tancred has joined" in text and "Osric" not in text
