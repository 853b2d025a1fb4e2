"""Reply keys and confirmation codes: making them, finding them, and keeping them out of the log."""

import re
import secrets
from collections.abc import Iterator
from datetime import timedelta

from pbem.mail.incoming import Incoming

_KEY_LETTERS = "abcdefghijklmnopqrstuvwxyz234567"
KEY = re.compile(rf"pb[2-7][{_KEY_LETTERS}]{{14}}", re.IGNORECASE | re.ASCII)
_ADDRESS = re.compile(r"(?<![\w.+'-])[\w.+'-]{1,200}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+)+")
_OUR_MESSAGE_ID = re.compile(rf"[0-9a-f]{{20}}\.(?:{KEY.pattern}|pbem)@[a-z0-9.-]*[a-z0-9]")
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_MOST_TRIED = 50
CODE = re.compile(rf"\b[{_CODE_LETTERS}]{{8}}\b", re.IGNORECASE)
CODE_LIFE = timedelta(days=14)


def new_key() -> str:
    """72 random bits, in a shape that no word has."""
    return "pb" + secrets.choice("234567") + "".join(secrets.choice(_KEY_LETTERS) for _ in range(14))


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))


def new_message_id(key: str, domain: str) -> str:
    return f"<{secrets.token_hex(10)}.{key or 'pbem'}@{domain}>"


def keys_in(mail: Incoming) -> list[str]:
    """What look like keys, in the order in which they count."""
    places = (*mail.recipients, *mail.references, mail.text)
    return _first_few(found[0].lower() for place in places for found in KEY.finditer(place))


def our_message_ids(mail: Incoming) -> list[str]:
    """The mails of ours that this one may answer or return."""
    places = (*mail.references, mail.text if mail.robot else "")
    return _first_few(f"<{found[0]}>" for place in places for found in _OUR_MESSAGE_ID.finditer(place))


def scrubbed(text: str) -> str:
    """Free text without keys or addresses, fit to be logged or passed on."""
    return KEY.sub("[key]", _ADDRESS.sub("[address]", text) if "@" in text else text)


def _first_few(found: Iterator[str]) -> list[str]:
    few: dict[str, None] = {}
    for each in found:
        few[each] = None
        if len(few) == _MOST_TRIED:
            break
    return list(few)
