"""What people built on a release goes on working: their games, and their copies of its templates."""

import pkgutil
import tarfile
from datetime import timedelta

import pytest

from tests.club import ANN, BOB, REFEREE, Club
from tests.released import archive

each_release = pytest.mark.parametrize("release", archive.RELEASES, ids=archive.label)


def test_the_example_game_that_the_tests_play_is_that_of_the_first_release():
    kept = archive.unpack(archive.HERE / "1.0.0/pbem_fishing.py.xz")
    assert (archive.HERE.parent / "plugin/pbem_fishing.py").read_bytes() == kept


LATER_MAILS = {"1.0.0": ["You are the", "Question 1,", "From the re", "The campaig"]}
"""How the subjects begin of those for which a release had no template."""


@each_release
def test_every_name_promised_to_game_authors_imports(release):
    names = (release / "names.txt").read_text().split()
    assert names and all(pkgutil.resolve_name(name) is not None for name in names)


def override(home, release, wanted):
    """Copies templates to a host's folder. Each mail's own gets a mark, which a fallback would not show."""
    with tarfile.open(release / "templates.tar.xz") as tar:
        for member in tar:
            if wanted(member.name):
                (path := home / "templates" / member.name).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(tar.extractfile(member).read() + b"\nOur own copy." * is_a_mail(member.name))


def is_a_mail(name):
    return name not in ("html.j2", "text.j2", "mail.css") and not name.startswith("parts/")


@each_release
@pytest.mark.parametrize(
    "wanted",
    [bool, is_a_mail, lambda name: not is_a_mail(name)],
    ids=["all", "mails on today's parts", "parts under today's mails"],
)
def test_its_templates_render_as_overrides(release, wanted, tmp_path):
    override(tmp_path, release, wanted)
    with Club(tmp_path) as club:
        club.ok("doctor")
        club.start("swords")
        club.ok("player", "add", "vale", "cat@example.org")
        club.ok("rule", "vale", "SET Brunhild arms 30", "--why", "a legacy")
        club.send(ANN, "STANCE fight\nEXPLORE\nDO knock\nFLY\nODDS goblin\nTELL Osric Hello.")
        club.ok("announce", "vale", "Welcome, all.")
        club.ok("campaign", "pause", "vale")
        club.ok("campaign", "resume", "vale")
        club.ok("turn", "extend", "vale", "--days", 1)
        club.tick(club.deadline - timedelta(hours=12))
        club.run_turn()
        club.send(REFEREE, "ANSWER 1 Nobody comes.")
        club.ok("turn", "redo", "vale", "--why", "a slip")
        club.ok("campaign", "end", "vale")
        club.tick()

        mails = club.mails()
        kinds = {"invitation", "welcome", "receipt", "reminder", "report", "digest", "notice"}
        assert {mail.kind for mail in mails} == kinds
        assert any("a legacy" in mail.text for mail in club.mails(ANN, "notice"))
        assert any("a slip" in mail.text for mail in club.mails(BOB, "notice"))
        assert [mail.text for mail in club.mails(REFEREE, "notice") if ".j2" in mail.text] == []
        if wanted("report.j2"):
            marked = [m for m in mails if "Our own copy." in m.text and "Our own copy." in m.sent.html]
            plain = [mail.subject.removeprefix("[vale] ")[:11] for mail in mails if mail not in marked]
            assert plain == LATER_MAILS.get(release.name, [])
