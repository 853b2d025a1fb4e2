from types import SimpleNamespace

import pytest

from pbem.mail.charsets import decode


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("koi8-r (Cyrillic)", "koi8-r", "Привет"),
        ("x-mac-roman", "mac_roman", "Zoë"),
        ("x-windows-949", "cp949", "안녕"),
        ("windows-936", "gbk", "你好"),
        ("ms874", "cp874", "สวัสดี"),
        ("utf-7", "utf-7", "Zoë"),
        ("iso-2022-kr", "iso2022_kr", "안녕"),
        ("utf-16le", "utf-16-le", "Grüße, Привет"),
        ("iso-8859-2", "utf-16", "Łódź"),
    ],
)
def test_a_label_is_understood_as_clients_write_it(label, encoding, text):
    assert decode(f"{text}\r\nREST 3".encode(encoding), label) == f"{text}\nREST 3"


def test_a_character_that_iso_2022_jp_lacks_spoils_no_other():
    assert decode(b"\x1b$B$3-!$s\x1b(B", "iso-2022-jp") == "こ\ufffdん"


@pytest.mark.parametrize(("data", "text"), [(b"Zo\xeb\x92s", "Zoë’s"), (b"Zo\xeb\x81", "Zoë\x81"), (b"", "")])
def test_an_installed_guesser_changes_nothing_and_nothing_is_logged(data, text, monkeypatch, caplog):
    monkeypatch.setattr("bs4.dammit.chardet_module", SimpleNamespace(detect=lambda _: {"encoding": "koi8-r"}))
    assert decode(data) == text
    assert caplog.records == []
