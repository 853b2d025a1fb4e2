"""What was made of each incoming mail, what answered it, and which run of its turn a report is from.

Older rows gain only what their stored messages prove.
"""

import email
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_BIG = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_VOIDED_RUN = -1
_JOIN_TWICE = (
    "It asks to join, from a player's address with another +tag. "
    "To let it in, add that address as a player (`pbem player add`)."
)


def upgrade() -> None:
    op.add_column("inbox", sa.Column("turn", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("inbox", sa.Column("reading", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("inbox", sa.Column("answer", sa.String(), nullable=False, server_default=""))
    op.add_column("outbox", sa.Column("run", _BIG, nullable=False, server_default="0"))
    op.add_column("outbox", sa.Column("copied_as", sa.String(), nullable=False, server_default=""))
    _link_receipts()
    _mark_voided_runs()
    _sql("UPDATE inbox SET note = :note WHERE rule = 'join-twice'", note=_JOIN_TWICE)
    op.create_index("ix_inbox_person", "inbox", ["person_id", "turn"])
    op.create_index("ix_inbox_answer", "inbox", ["answer"])
    op.create_index("ix_inbox_time", "inbox", ["arrived_at"])
    op.create_index("ix_outbox_time", "outbox", ["queued_at"])


def _link_receipts() -> None:
    """A receipt names the mail that it answers, and was written in the turn for which that was read."""
    mails = defaultdict(list)
    for row, raw in _messages("inbox", "person_id", "status IN ('done', 'malformed')"):
        mails[row.person_id, _id_in(raw, b"message-id")].append(row.id)
    for row, raw in _messages("outbox", "person_id, message_id, turn", "kind = 'receipt'"):
        answered = _id_in(raw, b"in-reply-to")
        numbers = mails.pop((row.person_id, answered), [])
        if answered and len(numbers) == 1:
            link = "UPDATE inbox SET answer = :answer, turn = :turn WHERE id = :id"
            _sql(link, answer=row.message_id, turn=row.turn, id=numbers[0])


def _mark_voided_runs() -> None:
    """Each run of a turn ends on a head of its own, which its reports and its digest give."""
    told_twice = (
        "SELECT campaign_id, turn FROM outbox WHERE kind IN ('report', 'digest') "
        "GROUP BY campaign_id, turn, person_id HAVING count(*) > 1"
    )
    for campaign, turn in set(_sql(told_twice)):
        of_turn = f"campaign_id = {campaign:d} AND turn = {turn:d} AND kind IN ('report', 'digest')"
        parts = {row.id: _parts(raw) for row, raw in _messages("outbox", "kind", of_turn)}
        reports = (json.loads(each["report.json"]) for each in parts.values() if "report.json" in each)
        voided = list(dict.fromkeys(report["chain"].encode() for report in reports))[:-1]
        for number, each in parts.items():
            if any(head in part for head in voided for part in each.values()):
                _sql("UPDATE outbox SET run = :run WHERE id = :id", run=_VOIDED_RUN, id=number)


def _sql(statement: str, **values: object) -> Any:
    return op.get_bind().execute(sa.text(statement), values)


def _messages(table: str, columns: str, condition: str) -> Iterator[tuple[Any, bytes]]:
    """The oldest first, and one at a time, since all of them may not fit in memory."""
    for row in _sql(f"SELECT id, {columns} FROM {table} WHERE {condition} ORDER BY id").all():
        raw = b""
        with suppress(zlib.error):  # One damaged mail must not keep a host from opening.
            raw = zlib.decompress(_sql(f"SELECT packed FROM {table} WHERE id = :id", id=row.id).scalar())
        yield row, raw


def _id_in(raw: bytes, header: bytes) -> bytes:
    head = re.split(rb"\n\r?\n", raw, maxsplit=1)[0]
    found = re.search(rb"(?im)^" + header + rb":\s*(<[^<>\s]+>)", head)
    return found[1] if found else b""


def _parts(raw: bytes) -> dict[str, Any]:
    """By file name, or else by type."""
    leaves = (part for part in email.message_from_bytes(raw).walk() if not part.is_multipart())
    return {part.get_filename() or part.get_content_type(): part.get_payload(decode=True) for part in leaves}
