"""One incoming mail, read into all that the host needs to know of it."""

import hashlib
from dataclasses import dataclass, replace
from datetime import datetime

from pbem.mail.addresses import addresses_in
from pbem.mail.errors import Unreadable
from pbem.mail.headers import Headers, decode_words, message_ids, moment
from pbem.mail.limits import MAX_BYTES, SEND_AFRESH
from pbem.mail.parts import parse, parse_head, split_message
from pbem.mail.reply.body import Body, read_body
from pbem.mail.robots import Bounce, encloses_ours, is_complaint, is_unsubscribe, read_bounce, robot_sign
from pbem.mail.shortening import CUT_HEADER

FAULT = "Your mail could not be read, through a fault in pbem"

_RECIPIENT_FIELDS = (
    "delivered-to",
    "x-original-to",
    "x-delivered-to",
    "envelope-to",
    "to",
    "cc",
    "resent-to",
    "bcc",
)
_MOST_LISTED = 200


@dataclass(frozen=True)
class Incoming:
    sender: str
    sender_name: str
    """What stands before the address in From."""
    recipients: tuple[str, ...]
    message_id: str
    references: tuple[str, ...]
    """In-Reply-To, then References from the newest back."""
    subject: str
    date: datetime | None
    received: datetime | None
    """When the last server on its way took it."""
    fingerprint: str
    """The same for two copies of one mail, whichever way each came."""
    ours: bool
    """It is itself a mail that pbem sent, and no reply to one."""
    robot: str
    """Why it is taken for a machine's; empty for a person's."""
    bounce: Bounce | None
    complaint: bool
    encloses_ours: bool
    own: tuple[str, ...]
    """What the sender typed. "" is a blank line or the gap between parts; ">" is a quotation cut out."""
    quoted: tuple[str, ...]
    beneath_quotes: tuple[tuple[int, int], ...]
    """For each line of `own` that directly follows a `>` line: its index, and that line's in `quoted`."""
    text: str
    """All its text, quoted or not."""
    problem: str
    """Why it could not be read, in a sentence for the sender."""
    warnings: tuple[str, ...]


def read_message(raw: bytes, size: int | None = None) -> Incoming:
    """Reads any bytes at all. Give the true `size` when `raw` is only the head of an oversized mail."""
    size = max(len(raw), size or 0)
    head, content = split_message(raw[:MAX_BYTES])
    headers = parse_head(head)
    try:
        body, problem = _read_body(head, content, size), ""
    except Unreadable as error:
        body, problem = Body(), str(error)
    except Exception as error:  # A fault of ours must not let one message hold up all the rest.
        body, problem = Body(), f"{FAULT} ({type(error).__name__}). {SEND_AFRESH}"
    if unsubscribes := is_unsubscribe(headers):  # Its words are the client's, and may repeat our subject.
        body = replace(body, own=(), beneath_quotes=())
    if kept := headers.get(CUT_HEADER):
        body = replace(
            body,
            warnings=(*body.warnings, f"Only the first {kept[:10]} of your mail was read. {SEND_AFRESH}"),
        )
    sender = _sender(headers)
    message_id = next(iter(message_ids(headers.get("message-id", ""))), "")
    references = (
        message_ids(headers.get("in-reply-to", "")) + message_ids(headers.get("references", ""))[::-1]
    )
    recipients = addresses_in(
        ",".join(value for name in _RECIPIENT_FIELDS for value in headers.get_all(name, []))
    )
    return Incoming(
        sender=sender,
        sender_name=decode_words(headers.get("from", "")[:500]).rpartition("<")[0].strip('" '),
        recipients=tuple(dict.fromkeys(recipients))[:_MOST_LISTED],
        message_id=message_id,
        references=tuple(dict.fromkeys(references))[:_MOST_LISTED],
        subject="unsubscribe" if unsubscribes else decode_words(headers.get("subject", "")),
        date=moment(headers.get("date", "")),
        received=moment(headers.get("received", "").rpartition(";")[2]),
        fingerprint=_fingerprint(
            sender, message_id or headers.get("date", ""), content if size <= MAX_BYTES else b""
        ),
        ours="x-pbem-kind" in headers,
        robot=robot_sign(headers, body.text),
        bounce=read_bounce(headers, body.text),
        complaint=is_complaint(headers, body.text),
        encloses_ours=encloses_ours(body.text),
        own=body.own,
        quoted=body.quoted,
        beneath_quotes=body.beneath_quotes,
        text=body.text,
        problem=problem,
        warnings=body.warnings,
    )


def _read_body(head: bytes, content: bytes, size: int) -> Body:
    if size > MAX_BYTES:
        raise Unreadable(
            f"Your mail is larger than the limit of {MAX_BYTES >> 20} MB. "
            "Send it again without the attachments."
        )
    if not head:
        raise Unreadable("This is not a mail: it does not begin with headers such as From and To.")
    return read_body(parse(head, content))


def _sender(headers: Headers) -> str:
    """The last address, since an unquoted name before it may look like one too."""
    found = addresses_in(headers.get("from", "")) or addresses_in(decode_words(headers.get("from", "")))
    return found[-1] if found else ""


def _fingerprint(sender: str, identity: str, body: bytes) -> str:
    digest = hashlib.sha256(f"{sender}\n{identity}\n".encode())
    digest.update((b"\n" + body).replace(b"\n>From ", b"\nFrom ").strip())
    return digest.hexdigest()
