import sys

from pbem.cli.context import say_table


def test_a_piped_table_is_aligned_whole_and_shows_what_users_wrote_as_text(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    long = " ".join(["word"] * 99)
    say_table(("id", "name", "note"), [(1, "剣士", "[bold]:smile:[/]"), (22, "A\x1b\nB", long)])
    assert capsys.readouterr().out.splitlines() == [
        "id  name  note",
        "1   剣士  [bold]:smile:[/]",
        f"22  A B   {long}",
    ]


def test_a_terminal_wraps_a_long_cell_and_loses_none_of_it(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    say_table(("id", "note"), [(1, "x" * 20)])
    assert capsys.readouterr().out.splitlines() == ["id  note", f"1   {'x' * 16}", "    xxxx"]
