import pytest

from pbem.host.campaign.roster import read_roster
from tests.club import ANN


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("email,character\nann@example.org,Zoë\n", "utf-8-sig"),
        ("Friday's players;\r\n\r\nCharacter;E-mail\r\nZoë;ann@example.org\r\n;\r\n", "cp1252"),
        ("Email\tCharacter name\tPaid\nann@example.org\t Zoë \tyes", "utf-16"),
        ("```csv\nemail,character\nann@example.org,Zoë\n```\n", "utf-8"),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    assert [(each.address, each.character) for each in read_roster(tmp_path / "roster.csv")] == [(ANN, "Zoë")]
