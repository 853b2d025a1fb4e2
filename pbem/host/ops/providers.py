"""The mail providers of `providers.toml`, and which of them an address belongs to."""

import tomllib
from functools import cache
from importlib.resources import files

from pydantic import BaseModel, ConfigDict, TypeAdapter

from pbem.engine.errors import Refused
from pbem.engine.text import listed

_BY_HAND = "give its servers yourself, at the desk or in config.toml"


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Server(_Entry):
    host: str
    port: int
    security: str
    short_user: bool = False
    """It takes only the part before the @ of the provider's own addresses."""


class Provider(_Entry):
    name: str
    domains: list[str]
    imap: Server
    smtp: Server
    plus_addressing: bool
    max_per_day: int
    steps: list[str]

    def user(self, server: Server, account: str) -> str:
        local, _, domain = account.rpartition("@")
        local = local.partition("+")[0]
        return local if server.short_user and domain in self.domains else f"{local}@{domain}"


class _Unusable(_Entry):
    name: str
    domains: list[str]
    refusal: str


@cache
def _entries() -> dict[str, Provider | _Unusable]:
    text = files(__package__).joinpath("providers.toml").read_text("utf-8")
    return TypeAdapter(dict[str, Provider | _Unusable]).validate_python(tomllib.loads(text))


def providers() -> dict[str, Provider]:
    return {key: entry for key, entry in _entries().items() if isinstance(entry, Provider)}


def find_provider(address: str, named: str | None) -> Provider:
    """The one that owns the address's domain, or for any other domain the one that is named."""
    domain = address.rpartition("@")[2]
    found = next((entry for entry in _entries().values() if domain in entry.domains), None)
    if named is not None:
        chosen = _named(named)
        if found and found.name != chosen.name:
            raise Refused(
                f"{address} is at {found.name}, not {chosen.name}. Name no provider for it (`--provider`)."
            )
        found = found or chosen
    if found is None:
        raise Refused(
            f"pbem does not know the provider of {domain}. Check the spelling. If its mail is at "
            f"{_choices()}, name that provider (`--provider NAME`). For any other, {_BY_HAND}."
        )
    if isinstance(found, _Unusable):
        raise Refused(
            f"pbem cannot set up {found.name}. {found.refusal} "
            f"Give the game a mailbox elsewhere, such as at Gmail, or {_BY_HAND}."
        )
    return found


def _named(name: str) -> Provider | _Unusable:
    """By its key, or else by one of its domains."""
    wanted = name.strip().lower()
    by_domain = (entry for entry in _entries().values() if wanted in entry.domains)
    if found := _entries().get(wanted) or next(by_domain, None):
        return found
    raise Refused(f'pbem knows no provider called "{name}". Choose {_choices()}, or {_BY_HAND}.')


def _choices() -> str:
    return listed(list(providers()), "or")
