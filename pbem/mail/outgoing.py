"""Mail that pbem sends: put together, and taken apart again.

It is built with `email.mime`, since `EmailMessage` would take most of the time that a large turn
has for each player.
"""

import binascii
import mimetypes
import re
from dataclasses import dataclass
from datetime import datetime
from email.encoders import encode_base64
from email.header import Header
from email.mime.base import MIMEBase
from email.mime.image import MIMEImage
from email.mime.multipart import MIMEMultipart
from email.policy import Compat32
from email.utils import format_datetime, formataddr
from typing import Any
from urllib.parse import quote

from pbem.engine.errors import Refused
from pbem.engine.story import Rendered
from pbem.engine.text import one_line
from pbem.mail.errors import Unreadable
from pbem.mail.headers import decode_words
from pbem.mail.limits import MAX_BYTES
from pbem.mail.markers import defang, mark_html, mark_text, unmark_html, unmark_text
from pbem.mail.parts import Part, parse, split_message

_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~.-]{1,200}@[\w.-]{1,253}", re.ASCII)
_MESSAGE_ID = re.compile(r"<?([!-;=?-~]{1,900})>?")
_KNOWN_TYPES = {".json": "application/json", ".txt": "text/plain; charset=utf-8"}
_LONGEST_PHRASE = 400


@dataclass(frozen=True, kw_only=True)
class Outgoing(Rendered):
    sender: str
    sender_name: str
    recipient: str
    reply_to: str
    message_id: str
    date: datetime
    kind: str
    in_reply_to: str = ""
    unsubscribe: str = ""
    """A mailto: URL."""


class _AsWritten(Compat32):
    """Each header has been encoded already, and folded if it may be."""

    def fold(self, name: str, value: str) -> str:
        return f"{name}: {value}\n"


def compose(mail: Outgoing) -> bytes:
    """The same 7-bit bytes for the same mail. Raises Refused for an address that no header can carry."""
    body = _text_part("plain", mark_text(mail.text))
    if mail.html:
        images = [_image_part(content_id, png) for content_id, png in mail.images.items()]
        page = _multipart("related", [_text_part("html", mark_html(mail.html)), *images], type="text/html")
        body = _multipart("alternative", [body, page])
    body = _multipart("mixed", [body, *(_file_part(name, data) for name, data in mail.attachments.items())])
    for name, value in _headers(mail).items():
        if value:
            body[name] = value
    return body.as_string(policy=_AsWritten()).encode("ascii").replace(b"\n", b"\r\n")


def _headers(mail: Outgoing) -> dict[str, str]:
    message_id, answered = _message_id(mail.message_id), _message_id(mail.in_reply_to)
    if not message_id:
        raise Refused(f"{mail.message_id[:80]!r} cannot be a Message-ID. Use the form <random@example.org>.")
    unsubscribe = quote(one_line(mail.unsubscribe), safe=":@?&=+%/")
    return {
        "From": _mailbox(_phrase(mail.sender_name), _address(mail.sender)),
        "To": _address(mail.recipient),
        "Reply-To": mail.reply_to and _address(mail.reply_to),
        "Subject": _phrase(mail.subject),
        "Date": format_datetime(mail.date),
        "Message-ID": message_id,
        "In-Reply-To": answered,
        "References": answered,
        "X-PBEM-Kind": quote(one_line(mail.kind)[:60]) or "mail",
        "Auto-Submitted": "auto-replied" if mail.kind == "receipt" else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply, RN, NRN",
        "List-Unsubscribe": f"<{unsubscribe}>" if 0 < len(unsubscribe) < 900 else "",
    }


def _address(address: str) -> str:
    if not _ADDRESS.fullmatch(address):
        raise Refused(
            f"{address[:80]!r} cannot go in a mail header. Use a bare address, such as ann@example.org."
        )
    return address


def _message_id(text: str) -> str:
    """Never folded or encoded, as that breaks threading. One that would need it is left out."""
    found = _MESSAGE_ID.fullmatch(text)
    return f"<{found[1]}>" if found else ""


def _phrase(text: str) -> str:
    """Folded, and encoded unless it is plain ASCII."""
    # A reply may repeat the subject and the name above our opening marker.
    text = defang(one_line(text)[:_LONGEST_PHRASE].strip())
    charset = "us-ascii" if text.isascii() and "=?" not in text else "utf-8"
    return Header(text, charset, header_name="Subject").encode(splitchars=" ", maxlinelen=76)


def _mailbox(name: str, address: str) -> str:
    return f"{name} <{address}>" if name.startswith("=?") else formataddr((name, address))


def _text_part(subtype: str, text: str) -> MIMEBase:
    data = text.encode("utf-8", "replace").replace(b"\0", b"").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    part = MIMEBase("text", subtype, charset="utf-8")
    part["Content-Transfer-Encoding"] = "quoted-printable"
    # An mbox on the way would put a ">" before "From ".
    part.set_payload(binascii.b2a_qp(data).replace(b"\nFrom ", b"\n=46=\nrom ").decode())
    return part


def _image_part(content_id: str, image: bytes) -> MIMEBase:
    name, kind = quote(one_line(content_id), safe="@"), "jpeg" if image.startswith(b"\xff\xd8") else "png"
    part = MIMEImage(image, kind)
    part["Content-ID"] = f"<{name}>"
    file = f"{name.partition('@')[0].removesuffix('.png')}.{kind}"
    part.add_header("Content-Disposition", "inline", filename=file)
    return part


def _file_part(name: str, data: bytes) -> MIMEBase:
    name = one_line(name)[:75]
    kind = _KNOWN_TYPES.get(name[name.rfind(".") :]) or mimetypes.guess_type(quote(name))[0]
    part = MIMEBase(*(kind or "application/octet-stream").split("/"))
    part.add_header("Content-Disposition", "attachment", filename=name)
    part.set_payload(data)
    encode_base64(part)
    return part


def _multipart(subtype: str, parts: list[MIMEBase], **parameters: Any) -> MIMEBase:
    # Neither quoted-printable nor base64 can hold "=_", so a fixed boundary is safe.
    return parts[0] if len(parts) == 1 else MIMEMultipart(subtype, f"=_pbem_{subtype}", parts, **parameters)


def open_sent(raw: bytes) -> Rendered:
    """Takes apart a mail that pbem composed, be it saved as a file or attached to another mail."""
    ours = next((part for part in _parts_of(raw) if "x-pbem-kind" in part), None)
    if ours is None:
        raise Refused(
            "This is not a mail that pbem sent. "
            "Save the original as an .eml file, or forward it with its attachments."
        )
    leaves = [part for part in ours.walk() if not part.children]
    images = [part for part in leaves if part.kind.startswith("image/") and "content-id" in part]
    return Rendered(
        subject=decode_words(ours.get("subject", "")),
        text=unmark_text(_first_text(leaves, "text/plain")),
        html=unmark_html(_first_text(leaves, "text/html")),
        images={part.get("content-id", "").strip("<>"): part.content() for part in images},
        attachments={
            part.filename: part.content() for part in leaves if part.filename and part not in images
        },
    )


def forwarded_files(raw: bytes) -> dict[str, bytes]:
    """The attachments of a mail that pbem did not compose, as an inline forward keeps them."""
    parts = _parts_of(raw)
    if any("x-pbem-kind" in part for part in parts):
        return {}
    return {part.filename: part.content() for part in parts if part.filename and not part.children}


def _parts_of(raw: bytes) -> list[Part]:
    if len(raw) > MAX_BYTES:
        raise Refused(f"This is larger than {MAX_BYTES >> 20} MB, so it is not a mail that pbem sent.")
    try:
        return list(parse(*split_message(raw)).walk())
    except Unreadable:
        return []


def _first_text(leaves: list[Part], kind: str) -> str:
    return next(
        (part.decode(part.content()) for part in leaves if part.kind == kind and not part.filename), ""
    )
