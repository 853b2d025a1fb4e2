import codecs

import pytest

from pbem.engine.errors import Refused
from pbem.host.core.config import read_config
from pbem.library import bundled


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("max_answers = 25", "max_anwsers = 25", "Did you mean mail.max_answers?"),
        ("max_answers = 25", "max_answers = 0", "mail.max_answers"),
        ('address = "game@example.org"', 'address = "game"', "mail.address"),
        ('name = "pbem"', "name = “pbem”", "straight quotes"),
        ("plus_addressing = true", "plus_addressing = True", "plus_addressing"),
        ("backups = 7", 'alert_command = "true"', "Move alert_command to the top"),
        ("# [mail.imap]", '[mail.imap]\nhost = "x.example.org"\nuser = "u"\npassword = "p"', "password_file"),
        ("sqlite:///pbem.db", "pbem.db", "database"),
    ],
)
def test_a_wrong_setting_names_its_file_and_key(tmp_path, old, new, complaint):
    (tmp_path / "config.toml").write_text(bundled("config.toml").read_text().replace(old, new), "utf-8")
    with pytest.raises(Refused) as raised:
        read_config(tmp_path)
    assert str(raised.value).startswith(str(tmp_path / "config.toml"))
    assert complaint in str(raised.value)


def test_settings_pasted_from_a_page_and_saved_on_windows_read_the_same(tmp_path):
    text = bundled("config.toml").read_text().replace(" = ", "\u00a0=\u00a0").replace("\n", "\r\n")
    (tmp_path / "config.toml").write_bytes(codecs.BOM_UTF8 + text.encode())
    assert read_config(tmp_path) == read_config(bundled("config.toml").parent)
