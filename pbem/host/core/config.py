"""`config.toml`."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from pbem.engine.errors import Refused
from pbem.engine.text import decode_file
from pbem.mail.addresses import parse_address
from pbem.mail.settings import ImapSettings, SmtpSettings
from pbem.store.database import read_url

FILE_NAME = "config.toml"


def _address(text: str) -> str:
    try:
        return parse_address(text)
    except Refused as refusal:
        raise ValueError(str(refusal)) from None


def _url(text: str) -> str:
    try:
        read_url(text, Path())
    except Refused as refusal:
        raise ValueError(str(refusal)) from None
    return text


class _Table(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, hide_input_in_errors=True, str_strip_whitespace=True
    )


class MailConfig(_Table):
    address: Annotated[str, AfterValidator(_address)]
    name: str = "pbem"
    plus_addressing: bool = True
    dedicated: bool | None = None
    inbox: str = "mail/inbox"
    outbox: str = "mail/outbox"
    max_answers: int = Field(default=25, ge=1)
    max_per_day: int | None = Field(default=None, ge=1)
    max_to_strangers: int | None = Field(default=None, ge=1)
    imap: ImapSettings | None = None
    smtp: SmtpSettings | None = None


class ServeConfig(_Table):
    poll_seconds: float = Field(default=30, gt=0, le=86400)
    backups: int = Field(default=7, ge=0)


class Config(_Table):
    database: Annotated[str, AfterValidator(_url)] = "sqlite:///pbem.db"
    referee: Annotated[str, AfterValidator(_address)] | None = None
    alert_command: str | None = None
    mail: MailConfig
    serve: ServeConfig = ServeConfig()


def read_config(home: Path) -> Config:
    path = home / FILE_NAME
    if not path.is_file():
        raise Refused(
            f"{home} is not a host folder: it has no {FILE_NAME}. "
            "Make one (`pbem init DIR`), or name the right folder (`pbem -C DIR`)."
        )
    # Settings pasted from a web page bring no-break spaces, which look right and are not TOML.
    text = decode_file(path.read_bytes()).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return Config.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise Refused(f"{path}: {error}.{_syntax_mend(text, str(error))}") from None
    except ValidationError as error:
        raise Refused("\n".join(f"{path}: {_explained(each)}" for each in error.errors())) from None


def _syntax_mend(text: str, complaint: str) -> str:
    found = re.search(r"line (\d+)", complaint)
    line = text.split("\n")[int(found[1]) - 1] if found else ""
    key = line.partition("=")[0].strip() if "=" in line else ""
    if re.search("[“”‘’]", line):
        return f' Use straight quotes (") round the value of {key}, not curly ones.'
    if "\\" in line:
        return f" Write the path in {key} with / and not \\."
    return f' Check {key}: text goes in "quotes", and true and false are in lower case.' if key else ""


def _explained(error: Any) -> str:
    path = [str(part) for part in error["loc"]]
    key = ".".join(path)
    if error["type"] == "missing":
        return f"{key} is missing. Add it."
    if error["type"] != "extra_forbidden":
        return f"{key}: {error['msg'].removeprefix('Value error, ').rstrip('.')}."
    known = _keys(Config)
    same_name = [other for other in known if other.rpartition(".")[2] == path[-1].lower()]
    close = same_name or difflib.get_close_matches(key.lower(), known, n=1)
    if close and "." not in close[0] and "." in key:
        return f"{key} is not a setting. Move {close[0]} to the top of the file, above the first [table]."
    return f"{key} is not a setting. " + (f"Did you mean {close[0]}?" if close else "Remove it.")


def _keys(table: type[BaseModel]) -> list[str]:
    keys = list(table.model_fields)
    for name, field in table.model_fields.items():
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                keys += [f"{name}.{key}" for key in _keys(kind)]
    return keys
