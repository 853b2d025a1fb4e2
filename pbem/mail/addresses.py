"""Mail addresses, as people type them and as headers carry them."""

import re
from urllib.parse import unquote

import idna

from pbem.engine.errors import Refused
from pbem.engine.text import one_line

_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_LOCAL = re.compile(rf"{_ATOM}(?:\.{_ATOM})*")
_DOMAIN = re.compile(rf"localhost|{_LABEL}(?:\.{_LABEL})+")
# A display name or a comment may hold somebody else's address.
_NAMES = re.compile(r'"(?:[^"\\]|\\.){0,300}+"|\([^()]{0,300}+\)')
_WORD = re.compile(r'[^\s<>,;:()\[\]"]+')
_BRACKETED = re.compile(r"<([^<>]*+)>")
_MAX_LENGTH = 254
_EXAMPLE = "Write one address, such as ann@example.org."


def addresses_in(header: str) -> list[str]:
    """The lower-case addresses in a header such as To. It is lenient, as the mail has already arrived."""
    found = []
    for entry in _NAMES.sub(" ", header).lower().split(","):
        words = _WORD.findall(" ".join(_BRACKETED.findall(entry)) or entry)
        found += [word.strip("'") for word in words if "@" in word[1:-1] and len(word) <= _MAX_LENGTH]
    return found


def parse_address(text: str) -> str:
    """The bare, lower-case form of `Ann <ann@example.org>`, `mailto:ann@example.org` and the like."""
    typed = one_line(text[: 4 * _MAX_LENGTH])
    if not typed:
        raise Refused(f"The address is missing. {_EXAMPLE}")
    bare = _NAMES.sub(" ", typed).strip() or typed.strip('"()')
    if bracketed := {_unlinked(inner) for inner in _BRACKETED.findall(bare)}:
        bare = " ".join(sorted(bracketed))
    local, _, domain = _unlinked(bare).rpartition("@")
    if not domain.isascii():
        try:
            domain = idna.encode(domain, uts46=True).decode("ascii")
        except UnicodeError:
            domain = ""
    if fault := _fault(local, domain):
        raise Refused(f'"{typed[:80]}" is not a mail address: {fault}. {_EXAMPLE}')
    return f"{local}@{domain}"


def is_plain_address(address: str) -> bool:
    """Whether any header and server can carry this bare, lower-case address."""
    local, _, domain = address.rpartition("@")
    return not _fault(local, domain)


def _unlinked(text: str) -> str:
    text = text.strip().rstrip(".,;").lower()
    return unquote(text[7:].partition("?")[0]).strip() if text.startswith("mailto:") else text


def _fault(local: str, domain: str) -> str:
    if not local:
        return "it needs a name, an @ and a domain"
    if "@" in local:
        return "it has more than one @"
    if " " in local + domain:
        return "it has a space in it"
    if len(local) + len(domain) >= _MAX_LENGTH:
        return f"it is longer than {_MAX_LENGTH} characters"
    if not _LOCAL.fullmatch(local):
        return "the part before the @ has a stray dot, or a character that not all servers carry"
    if not _DOMAIN.fullmatch(domain):
        return "the part after the @ is not a whole domain"
    return ""
