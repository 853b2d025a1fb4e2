from pbem.engine.dice import Rolled
from pbem.engine.registry import find_game
from pbem.host.core.sitting import look
from pbem.host.queries.history import Reading, Track, read_history
from pbem.web.plots import plot
from tests.club import ANN, Club
from tests.web.desks import VALE, Referee


def track(last_day, *days_and_values):
    return Track("Brunhild", "p1", True, last_day, [Reading(0, 1, *pair) for pair in days_and_values])


def test_a_value_holds_until_it_changes_and_ends_with_the_character():
    drawn = plot(track(5, (1, 9), (4, 2)), range(3, 10))
    assert drawn.line == "3,-9 4,-9 4,-2 5,-2 5,-2 6,-2"
    assert [(before, change.value) for before, change in drawn.changes] == [(9, 2)]


def test_ten_years_are_drawn_in_few_steps_that_keep_one_bad_day():
    drawn = plot(track(3640, (1, 12), (2000, 1), (2001, 12)), range(1, 3641))
    assert len(drawn.steps) == 130
    assert [step.low for step in drawn.steps if step.low != 12] == [1]


def test_the_line_is_at_nightfall_and_the_band_keeps_the_days_worst():
    (step,) = plot(track(1, (1, 9), (1, 2), (1, 7)), range(1, 2)).steps
    assert (step.low, step.mean, step.high) == (2, 7, 9)


def test_a_voided_turn_is_left_out(swords_club, referee):
    swords_club.ok("rule", "vale", "SET Brunhild arms 30", "--why", "a gift")
    swords_club.run_turn()
    assert "Brunhild now 30" in referee.read(f"{VALE}/characters")
    swords_club.ok("rule", "vale", "SET Brunhild arms 40", "--why", "the gift was larger")
    swords_club.ok("turn", "redo", "vale", "--why", "a slip")
    with look(swords_club.host, "vale", swords_club.now) as sitting:
        history = read_history(sitting)
    assert [(r.turn, r.day, r.value) for r in history.tracks[0].readings] == [(1, 1, n) for n in (12, 30, 40)]
    assert history.turn_ends == {1: 7}
    assert "Osric now" not in referee.read(f"{VALE}/characters", character="Brunhild", start=1, end=1)


def test_a_day_shows_each_change_and_not_their_sum(swords_club, referee):
    for ruling in ("HURT Brunhild 3", "HEAL Brunhild 2", "SET Osric arms 0", "HURT Osric 1"):
        swords_club.ok("rule", "vale", ruling, "--why", "fate")
    page = referee.read(f"{VALE}/characters")
    for part in ("Brunhild now 11", "day 1 -3 severed (12 to 9)", "day 1 +2 healed (9 to 11)"):
        assert part in page
    assert "Osric has fallen. Ruling: HURT Osric 1" in page
    assert "Rolls of that day" not in page
    swords_club.ok("rule", "vale", "REVIVE Osric", "--why", "mercy")
    assert f"Osric now {swords_club.character('Osric')['swd']}" in referee.read(f"{VALE}/characters")


def test_a_plug_in_with_only_track_has_its_chart(tmp_path, monkeypatch):
    def track(_game, event):
        return [(event.actor, event.total)] if isinstance(event, Rolled) and event.purpose == "skill" else []

    monkeypatch.setattr(type(find_game("fishing")), "track", track)
    monkeypatch.setattr(type(find_game("fishing")), "tracked", "skill")
    with Club(tmp_path) as club:
        rolled = club.start("fishing").last(ANN, "welcome").report["rolls"][0]["total"]
        page = Referee(club).sign_in().read(f"{VALE}/characters")
    assert "Skill by day" in page and f"Brunhild now {rolled}" in page
