"""Pointing a host at a mailbox. Nothing here connects to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pbem.engine.errors import Refused, concerning
from pbem.host.ops.config_file import ConfigFile, Tables
from pbem.host.ops.providers import Provider, Server, find_provider, providers
from pbem.mail.addresses import parse_address

_SECRETS = ("password_file", "password_env", "password_command", "token_command")
_OF_ONE_ACCOUNT = (*_SECRETS, "ca_file", "folder")


@dataclass(frozen=True)
class Mailbox:
    provider: Provider
    address: str
    account: str
    """The address to log in with."""
    max_per_day: int
    password_file: Path | None
    """None if the referee takes the password from a variable or a command."""
    left: str | None
    """The mailbox that was read until now, if it was another."""
    was_dedicated: bool


def set_mailbox(
    home: Path, address: str, named: str | None, login: str | None, password: str = ""
) -> Mailbox:
    """For the account that is already set, the referee's own choices stand, unless he gives a password."""
    address = parse_address(address)
    account = address if login is None else parse_address(login)
    provider = find_provider(account, named)
    file = ConfigFile(home)
    old, imap, smtp = file.table("mail"), file.table("mail", "imap"), file.table("mail", "smtp")
    same = _logs_in(imap, provider, provider.imap, account)
    # A file for each provider, so that one is never sent the password of another.
    password_file = f"{provider.name.lower()}-password.txt"
    mail: Tables = old | {
        "address": address,
        "plus_addressing": provider.plus_addressing and (old.get("plus_addressing", True) if same else True),
        "max_per_day": _limit(old, provider, same),
        "imap": _server_table(imap, provider, provider.imap, account, password_file),
        "smtp": _server_table(smtp, provider, provider.smtp, account, password_file),
    }
    if was_dedicated := not same and bool(old.get("dedicated")):
        mail["dedicated"] = False
    _write(file, mail, password_file, password)
    in_use = [mail[key]["password_file"] for key in ("imap", "smtp") if mail[key].get("password_file")]
    kept_in = home.resolve() / Path(in_use[0]).expanduser() if in_use else None
    if password_file in in_use:
        (kept_in := home.resolve() / password_file).touch(mode=0o600)
    user = imap.get("user")
    left = None if same or not user else user if "@" in user else old.get("address", user)
    return Mailbox(provider, address, account, mail["max_per_day"], kept_in, left, was_dedicated)


def set_servers(home: Path, address: str, user: str, password: str, servers: Mapping[str, Tables]) -> None:
    """For a provider that pbem does not know. `servers` has a host and port for `imap` and for `smtp`."""
    with concerning("address"):
        address = parse_address(address)
    file = ConfigFile(home)
    mail = file.table("mail") | {"address": address}
    for key, server in servers.items():
        old, login = file.table("mail", key), server | {"user": user or address}
        same = all(old.get(part) == login[part] for part in ("host", "user"))
        dropped = ("port", "security", *(() if same else _OF_ONE_ACCOUNT))
        mail[key] = {part: value for part, value in old.items() if part not in dropped} | login
        if not (same or password):
            raise Refused("Give the mailbox's password.")
        if key == "imap" and not same and mail.get("dedicated"):
            mail["dedicated"] = False
    _write(file, mail, "mailbox-password.txt", password)


def set_mail_options(home: Path, options: Tables) -> None:
    """Keys of `[mail]` itself. None takes one out."""
    file = ConfigFile(home)
    mail = {key: value for key, value in (file.table("mail") | options).items() if value is not None}
    file.write(file.settings | {"mail": mail})


def _write(file: ConfigFile, mail: Tables, password_file: str, password: str) -> None:
    """A password takes the place of wherever one came from before."""
    for key in ("imap", "smtp") if password else ():
        mail[key] = {k: v for k, v in mail[key].items() if k not in _SECRETS} | {
            "password_file": password_file
        }
    file.write(file.settings | {"mail": mail})
    if password:
        (path := file.path.with_name(password_file)).touch(mode=0o600)
        path.write_text(f"{password}\n", "utf-8")
        file.path.touch()  # So that a running host logs in afresh.


def _logs_in(table: Tables, provider: Provider, server: Server, account: str) -> bool:
    host, user = (str(table.get(key, "")).strip().lower() for key in ("host", "user"))
    return host == server.host and user in (account, provider.user(server, account))


def _server_table(
    old: Tables, provider: Provider, server: Server, account: str, password_file: str
) -> Tables:
    login = {"host": server.host, "port": server.port, "security": server.security}
    if _logs_in(old, provider, server, account) and any(old.get(key) for key in _SECRETS):
        # A port that he chose may be the only one that his network lets through.
        return old if "port" in old else old | login
    kept = {key: value for key, value in old.items() if key not in _OF_ONE_ACCOUNT}
    return kept | login | {"user": provider.user(server, account), "password_file": password_file}


def _limit(old: Tables, provider: Provider, same: bool) -> int:
    """On a new account, a lower limit stands if it was the referee's and not the last provider's."""
    limit, host = old.get("max_per_day"), old.get("smtp", {}).get("host")
    if not isinstance(limit, int):
        return provider.max_per_day
    if same:
        return limit
    preset = any((each.smtp.host, each.max_per_day) == (host, limit) for each in providers().values())
    return provider.max_per_day if preset else min(limit, provider.max_per_day)
