"""A chronicle says what the reports said."""

import re
from dataclasses import replace
from unittest.mock import patch

import pytest

from pbem.engine.registry import find_game
from pbem.engine.story import Prose
from pbem.reports.chronicle.contents import TURNS_A_PAGE, Contents
from pbem.reports.chronicle.record import Chronicle, Fighter, Turn
from tests.club import ANN, BOB, Club, pbem
from tests.released import archive
from tests.reports.chronicle.reading import broken_links, publish, words


def squeezed(text):
    return "".join(text.split())


def test_every_report_of_a_war_is_retold_and_its_gazette_is_public(tmp_path):
    assert pbem("demo", tmp_path / "host", "--seed", 1, "--players", 2, "--turns", 3).status == 0
    with Club(tmp_path / "host") as club:
        public, full = publish(club, campaign="demo"), publish(club, "--spoilers", campaign="demo")
        reports = [mail.report for mail in club.mails(kind="report")]
    gazettes = squeezed(words(public["gazette-1.html"]))
    everything, stories = squeezed(words(*public.values())), squeezed(words(*full.values()))
    assert len(reports) == 6
    for report in reports:
        assert [line for line in report["gazette"] if squeezed(line) not in gazettes] == []
        assert [line for line in report["story"] if squeezed(line) not in stories] == []
        assert [line for line in report["story"][1:] if squeezed(line) in everything] == []
        assert f"Turn {report['turn']} {report['chain']}" in words(public["chain.html"])
    assert f"{reports[0]['season']['name']} Turns 1 to 3" in words(public["index.html"])
    assert broken_links(full | {"check.html": ""}) == broken_links(public | {"check.html": ""}) == []

    first = [report for report in reports if report["character"]["name"] == "Brunhild"]
    steps = re.findall(r"H(\d+)V-?(\d+)", re.search(r'<path d="(.*)H\d+V0"', full["fighter-1.html"])[1])
    for day in (day for report in first for day in report["days"]):
        assert [int(arms) for since, arms in steps if int(since) <= day["day"]][-1] == day["swd_end"]


def test_a_voided_run_keeps_its_chain_and_loses_its_story(club):
    club.send(ANN, "FISH 7")
    club.ok("rule", "vale", "SET Brunhild fish 500", "--why", "a big net")
    club.run_turn()
    for why in ("a slip", "another"):
        club.ok("turn", "redo", "vale", "--why", why)
    club.run_turn()
    first, second, third, fourth = (mail.report for mail in club.mails(ANN, "report"))
    pages = publish(club, "--spoilers")
    assert (
        f"Turn 1 Voided a slip {first['chain']} Turn 1 Voided another {second['chain']} "
        f"Turn 1 {third['chain']} Turn 2 {fourth['chain']}"
    ) in words(pages["chain.html"])
    assert words(pages["gazette-1.html"]).count("The referee voided turn 1") == 2
    assert words(pages["fighter-1.html"]).count("Turn 1") == 1
    assert f"fish {fourth['character']['fish']}" in words(pages["fighter-1.html"])


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_what_the_referee_said_before_a_redo_is_kept_once(club):
    club.send(ANN, "DO knock")
    club.run_turn()
    for ruling in "ANSWER 1 Nobody comes.", "NARRATE TO Osric An owl calls.", "NARRATE It snows.":
        club.ok("rule", "vale", ruling, "--why", "news")
    for why in ("a slip", "another"):
        club.ok("turn", "redo", "vale", "--why", why)
    public, full = words(*publish(club).values()), publish(club, "--spoilers")
    assert [public.count(said) for said in ("Nobody comes.", "An owl calls.", "It snows.")] == [0, 0, 1]
    assert words(full["fighter-1.html"]).count("Nobody comes.") == 1
    assert words(full["fighter-2.html"]).count("An owl calls.") == 1


def test_a_player_who_changes_fighters_within_a_turn_has_each_told_apart(swords_club):
    club = swords_club
    club.run_turn()
    club.ok("rule", "vale", "NARRATE TO Brunhild Your time is up.", "--why", "fate")
    for name in ("Brunhild", "Osric") * 2:  # The first blow takes every arm, and the second kills.
        club.ok("rule", "vale", f"HURT {name} 99", "--why", "fate")
    club.ok("rule", "vale", "REVIVE Osric", "--why", "a mistake")
    club.send(ANN, "CREATE Maud")
    club.ok("rule", "vale", "NARRATE TO Maud Welcome.", "--why", "manners")
    club.run_turn()
    pages = {name: words(page) for name, page in publish(club, "--spoilers").items()}
    assert "Your time is up." in pages["fighter-1.html"] and "Welcome." not in pages["fighter-1.html"]
    assert "Welcome." in pages["fighter-3.html"] and "Your time is up." not in pages["fighter-3.html"]
    assert "Brunhild has fallen. Brunhild was killed" in pages["fallen.html"]
    fallen = words(publish(club)["fallen.html"])
    assert (
        "Brunhild Turns 1 to 2 Brunhild has fallen." in fallen
        and "Osric" not in fallen
        and "killed" not in fallen
    )


@pytest.mark.parametrize("game", ["swordhands", "swarm", "backswords"])
def test_a_refereed_game_has_its_stories_too(tmp_path, game):
    with Club(tmp_path / "host") as club:
        club.started(game).ok("rule", "vale", "HURT Osric 1", "--why", "a loose tile")
        club.run_turn()
        own = words(publish(club, "--spoilers")["fighter-2.html"])
        assert "a loose tile" in own and "a loose tile" not in words(*publish(club).values())
        assert own.partition("Turn 1 ")[2][:30] in " ".join(club.last(BOB, "report").text.split())


@pytest.mark.parametrize("log", archive.campaigns(), ids=str)
def test_what_a_release_stored_has_a_chronicle(log, tmp_path):
    with Club(archive.unpack_host(log.path.parent, tmp_path / "stored")) as club:
        pages = publish(club, "--spoilers", campaign=log.name)
    heads = [chain for _, chain, event in log.entries() if b'"type":"TurnEnded"' in event]
    assert re.findall("[0-9a-f]{64}", pages["chain.html"])[:-1] == heads
    for number, character in enumerate(log.characters(), 1):
        assert f"{character['name']} has joined" in words(pages[f"fighter-{number}.html"])


def test_turns_under_rules_that_a_game_has_dropped_have_only_their_news(swords_club):
    swords_club.run_turn()
    game = type(find_game("swords"))
    with patch.multiple(game, rules_version=game.rules_version + 1, oldest_rules=0):
        pages = publish(swords_club, "--spoilers")
    assert "For 1 early turn there is only the news" in words(pages["index.html"])
    assert "Brunhild has joined" in words(pages["fighter-1.html"])


def test_a_mention_is_of_a_whole_name_and_a_long_season_takes_several_pages():
    fighters = {name: Fighter(n, name, 1, "p1") for n, name in enumerate(("Runa", "Runa 2"), 1)}
    week = Turn(1, (1, 7), "Winter", [Prose("Runa 2 met Runaways.")])
    turns = [*(replace(week, number=n) for n in range(1, TURNS_A_PAGE + 2)), Turn(TURNS_A_PAGE + 2)]
    contents = Contents(Chronicle(turns, fighters))
    assert list(contents.mentions) == ["Runa 2"]
    assert [len(chapter.turns) for chapter in contents.chapters] == [TURNS_A_PAGE, 2]
