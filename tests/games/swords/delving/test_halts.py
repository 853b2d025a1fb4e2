"""A room that halts a party until the referee has answered."""

from pbem.engine.questions import waiting
from tests.club import ANN, REFEREE
from tests.games.swords.arena import Arena

HALL = 'halts = true, treasure = "100 gold", description = "A sphinx.", notes = "She wants a herring."'


def halted(**settings):
    arena = Arena(HALL, days=3, **settings)
    arena.hero(at="Pit", gold=0)
    arena.send(arena.hero("Cato", at="Pit", gold=0), "FOLLOW Brunhild")
    assert arena.turn("EXPLORE")["gold"] == 0
    return arena


def test_the_party_waits_in_safety_until_the_answer_and_then_goes_in():
    arena = halted()
    assert arena.activities() == ["delve", "rest", "rest"]
    for player in ("p1", "p2"):
        assert "A sphinx. The party stopped at the threshold" in arena.told(player)
        assert "waiting for the referee to rule on Hall (2) of Pit" in arena.told(player)
        assert "herring" not in arena.told(player)
    arena.send("p1", "ENTER Hall", "GO Hilt")
    forecast = arena.forecast("p1")
    assert [when for when, _ in forecast.schedule] == ["Once the referee has ruled"] * 2
    assert "by the end of turn 4" in forecast.warnings[0]
    assert arena.turn()["place"] == "Pit"
    assert not arena.rolls("wanderers")
    arena.send("p1", "EXPLORE")
    (question,) = waiting(arena.campaign)
    assert "herring" not in question.text
    assert arena.rule(f"ANSWER {question.id} She yawns.")[1].seen_by == ("p1", "p2")
    assert not arena.forecast("p1").warnings
    assert arena.turn()["gold"] == 50
    assert "The wait at Hall (2) of Pit was over." in arena.told("p2")
    assert not waiting(arena.campaign)


def test_nothing_that_the_room_holds_is_known_until_he_goes_in():
    def known(arena):
        """STATUS, ODDS and suggestions are made from the fighter."""
        return arena.account("p1").story, arena.report("p1")["days"], arena.world.fighters["Brunhild"]

    holds = 'foes = "ogre", treasure = "99 gold", trap = { name = "pit", harm = 1 }'
    full, empty = Arena(f"halts = true, {holds}", days=3), Arena("halts = true", days=3)
    for arena in (full, empty):
        arena.hero(at="Pit")
        arena.turn("EXPLORE")
    assert "ogre" not in str(full.report("p1"))
    assert known(full) == known(empty)
    full.rule("ANSWER Brunhild Go in.")
    full.turn("STANCE avoid", "EXPLORE")
    assert "ogre" in full.told()


def test_with_no_answer_the_wait_lapses_after_three_turns():
    arena = halted()
    assert [arena.turn()["gold"] for _ in range(4)] == [0, 0, 0, 50]
    assert "though no ruling had come" in arena.told()
    assert not waiting(arena.campaign)


def test_a_party_may_leave_but_cannot_slip_in_and_another_is_halted_too():
    arena = halted()
    assert arena.turn("GO Hilt", "EXPLORE")["gold"] == 0
    assert arena.activities() == ["travel", "travel", "rest"]
    arena.turn("EXPLORE", player=arena.hero("Osric", at="Pit"))
    assert [each.character for each in waiting(arena.campaign)] == ["Brunhild", "Osric"]


def test_hirelings_cost_nothing_while_he_waits():
    arena = Arena(HALL, days=3)
    arena.hero(gold=50)
    gold = arena.turn("HIRE Wat", "GO Pit", "EXPLORE")["gold"]
    assert arena.turn()["gold"] == gold


def test_a_question_on_which_nobody_waits_is_withdrawn():
    arena = halted()
    for player in ("p1", "p2"):
        arena.send(player, "RETIRE")
    arena.run_turn()
    assert not waiting(arena.campaign)


def test_the_referee_is_asked_the_turn_is_held_and_a_redo_asks_once(swords_club, tmp_path):
    club, file = swords_club, tmp_path / "porch.toml"
    file.write_text(
        '[[dungeon]]\nname = "Lodge"\nroads = "Hilt"\n'
        'room = { name = "Porch", halts = true, notes = "She wants a herring." }'
    )
    club.ok("adventure", "add", "vale", file, "--why", "more")
    club.ok("campaign", "set", "vale", "hold_hours", "24")
    club.ok("rule", "vale", "MOVE Brunhild TO Lodge", "--why", "to begin")
    club.send(ANN, "EXPLORE")
    club.run_turn()
    club.ok("turn", "redo", "vale", "--why", "to be sure")
    digest = " ".join(club.last(REFEREE, "digest").text.split())
    assert "I have come to Porch (1) of Lodge" in digest and "She wants a herring." in digest
    club.send(ANN, "SEARCH Porch")
    assert "waiting for the referee to rule" in " ".join(club.last(ANN, "receipt").text.split())
    assert not club.tick(club.deadline).turns
    assert (club.show()["turn"], len(club.show()["questions"])) == (2, 1)
    club.ok("rule", "vale", "ANSWER Brunhild She yawns.", "--why", "the riddle")
    club.wait(minutes=5)
    club.tick()
    assert "was over" in club.last(ANN, "report").text
    assert not [mail for mail in club.mails(ANN) if "herring" in mail.text]
    assert club.ok("verify", "vale").splitlines()[-1].startswith("verified")
