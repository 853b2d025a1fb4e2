import pytest
from pydantic import ValidationError

from pbem.mail.errors import MailboxError
from pbem.mail.settings import ImapSettings, SmtpSettings
from pbem.mail.transport.login import Connection

LOGIN = {"host": "mail.example.org", "user": "ref", "password_env": "SECRET"}


@pytest.mark.parametrize(("security", "ports"), [("tls", (993, 465)), ("starttls", (143, 587))])
def test_the_port_follows_from_the_security_and_the_security_from_the_port(security, ports):
    for model, port in zip((ImapSettings, SmtpSettings), ports, strict=True):
        assert model(**LOGIN, security=security).port == port
        assert model(**LOGIN, port=port).security == security


@pytest.mark.parametrize(
    ("changes", "mend"),
    [
        ({"password": "hunter2"}, "set password_file"),
        ({"pasword": "hunter2"}, "Extra inputs"),
        ({"security": "none"}, "in the clear"),
        ({"security": "none", "host": "127.0.0.1.example.org"}, "in the clear"),
        ({"token_command": "echo hunter2"}, "password_env and token_command are set together"),
        ({"password_env": None}, "set one of"),
        ({"user": None}, "set user too"),
        ({"host": "mail.example.org:465"}, "only the server's name"),
    ],
)
def test_a_wrong_setting_names_its_mend_and_no_secret(changes, mend):
    with pytest.raises(ValidationError, match=mend) as raised:
        SmtpSettings(**LOGIN | changes)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("host", ["localhost", "127.0.0.1", "::1"])
def test_a_password_may_go_to_loopback_in_the_clear(host):
    assert ImapSettings(**LOGIN | {"host": host}, security="none").port == 143


def secret(home, **source):
    return Connection("SMTP", SmtpSettings(host="localhost", user="ref", **source), home).secret()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_secret_is_the_first_line_of_a_file_or_command_in_the_host_folder(tmp_path, encoding):
    (tmp_path / "secret").write_bytes("sésame open\r\nnotes\r\n".encode(encoding))
    assert secret(tmp_path, password_file="secret") == "sésame open"
    assert secret(tmp_path, password_command="cat secret") == "sésame open"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ({"password_env": "hunter2"}, "empty or not set"),
        ({"password_file": "absent"}, "absent cannot be read"),
        ({"password_command": "echo hunter2; echo hunter2 >&2; exit 3"}, "exit status 3"),
        ({"token_command": "echo hunter2; exec sleep 5", "timeout": 0.1}, "did not finish"),
    ],
)
def test_a_missing_secret_is_explained_without_repeating_any(tmp_path, source, cause):
    with pytest.raises(MailboxError, match=cause) as raised:
        secret(tmp_path, **source)
    assert "hunter2" not in str(raised.value)
