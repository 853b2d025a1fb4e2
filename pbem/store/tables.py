"""The tables. A change here needs a migration."""

import re
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Dialect, Index, TypeDecorator, UniqueConstraint
from sqlalchemy.types import JSON, BigInteger, Enum, Integer, String
from sqlmodel import Field, SQLModel

from pbem.engine.events import REFEREE
from pbem.store.statuses import Blame, CampaignStatus, ConfirmationKind, InboxStatus, Lane, OutboxStatus, Role

# SQLite numbers rows by itself only for a column declared exactly INTEGER, which holds 64 bits there.
_BIG: Any = BigInteger().with_variant(Integer(), "sqlite")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class _ForeignText(TypeDecorator[str]):
    """Words from a mail, a server or an error. No database takes lone surrogates, nor PostgreSQL NUL."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and _UNSTORABLE.sub("\ufffd", value)


def _as_text(kind: type[StrEnum]) -> Any:
    return Enum(kind, native_enum=False, length=None, values_callable=lambda _: list(map(str, kind)))


class Hosting(SQLModel, table=True):
    """When and for whom a campaign is run. What happened in it is in the log."""

    __tablename__ = "campaign"

    id: int = Field(default=None, primary_key=True)
    name: str = Field(unique=True)
    game: str
    status: CampaignStatus = Field(default=CampaignStatus.RUNNING, sa_type=_as_text(CampaignStatus))
    turn: int = 1
    schedule: str
    timezone: str
    started_at: datetime
    opened_at: datetime
    """When the open turn began."""
    deadline: datetime
    last_cutoff: datetime | None = None
    remind_at: datetime | None = None
    reminded: bool = False
    early_at: datetime | None = None
    held_until: datetime | None = None
    delay_told: bool = False
    receipts_owed: bool = False
    failure: str = Field(default="", sa_type=_ForeignText)
    restored_at: datetime | None = None
    open: bool = False
    early: bool = True
    reminder_hours: int = 24
    hold_hours: int = 0
    demo_seed: str | None = None
    forward: bool = True
    run_asked: bool = False
    """A referee has asked by mail for the open turn to run now."""

    @property
    def runs_at(self) -> datetime:
        return min(self.deadline, self.early_at or self.deadline)

    @property
    def last_restore(self) -> str:
        return self.restored_at.isoformat() if self.restored_at else "never"

    def mark(self, status: CampaignStatus) -> None:
        self.status = self.status.to(status)


class Person(SQLModel, table=True):
    """A player, a referee or a watcher, in one campaign."""

    __table_args__ = (UniqueConstraint("campaign_id", "player"),)

    id: int = Field(default=None, primary_key=True)
    campaign_id: int = Field(foreign_key="campaign.id")
    player: str
    key: str = Field(unique=True)
    address: str
    """Where mail goes. It is also one of his rows in `Address`."""
    timezone: str = ""
    ready: bool = False
    away_until: datetime | None = None
    receipt_owed: bool = False
    owed_receipt_turn: int = 0
    """The last turn in which he was sent a receipt beyond the daily cap."""
    spent: dict[str, list[int]] = Field(default_factory=dict, sa_type=JSON)
    """The orders and characters that he has used of each allowance in the open turn."""

    @property
    def role(self) -> Role:
        role, has_no_seat, _ = self.player.partition("/")
        return Role(role) if has_no_seat else Role.REFEREE if role == REFEREE else Role.PLAYER

    @property
    def referees(self) -> bool:
        return self.role in (Role.REFEREE, Role.CO_REFEREE)

    @property
    def number(self) -> int:
        """Among the co-referees or the watchers. Anyone else's is 0."""
        return int(self.player.partition("/")[2] or 0)


class Address(SQLModel, table=True):
    """An address from which a person may write."""

    person_id: int = Field(foreign_key="person.id", primary_key=True)
    address: str = Field(primary_key=True, index=True)


class LogEntry(SQLModel, table=True):
    """Append-only, by triggers."""

    __tablename__ = "event"
    __table_args__ = ({"sqlite_with_rowid": False},)

    campaign_id: int = Field(foreign_key="campaign.id", primary_key=True)
    seq: int = Field(primary_key=True, sa_type=_BIG)
    hash: str
    data: bytes


class Snapshot(SQLModel, table=True):
    campaign_id: int = Field(foreign_key="campaign.id", primary_key=True)
    seq: int = Field(primary_key=True, sa_type=_BIG)
    version: str
    data: bytes
    """The state without its content, compressed with zlib."""
    content: bytes = b""
    """The rest, likewise."""


class Seed(SQLModel, table=True):
    """The seed of an unused stream. Once revealed, it moves to the log."""

    campaign_id: int = Field(foreign_key="campaign.id", primary_key=True)
    stream: str = Field(primary_key=True)
    seed: str
    committed_at: datetime


class StoredPicture(SQLModel, table=True):
    __tablename__ = "picture"

    campaign_id: int = Field(foreign_key="campaign.id", primary_key=True)
    hash: str = Field(primary_key=True)
    data: bytes


class InboxMail(SQLModel, table=True):
    __tablename__ = "inbox"
    __table_args__ = (
        Index("ix_inbox_status", "status", "campaign_id"),
        Index("ix_inbox_sender", "sender", "arrived_at"),
        Index("ix_inbox_person", "person_id", "turn"),
        Index("ix_inbox_answer", "answer"),
        Index("ix_inbox_time", "arrived_at"),
    )

    id: int = Field(default=None, primary_key=True, sa_type=_BIG)
    fingerprint: str = Field(unique=True)
    arrived_at: datetime
    sender: str = Field(sa_type=_ForeignText)
    subject: str = Field(sa_type=_ForeignText)
    size: int = Field(sa_type=_BIG)
    campaign_id: int | None = Field(default=None, foreign_key="campaign.id")
    person_id: int | None = Field(default=None, foreign_key="person.id")
    status: InboxStatus = Field(default=InboxStatus.NEW, sa_type=_as_text(InboxStatus))
    rule: str = ""
    """The admission rule that gave it this status, if one did."""
    note: str = Field(default="", sa_type=_ForeignText)
    released: bool = False
    """The referee has asked for it to be taken, even if it came before a restore."""
    packed: bytes
    """The raw message, compressed with zlib. It is shorter than `size` if not all of it was kept."""
    turn: int = 0
    """For which it was read, if that is known."""
    reading: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    """What was made of it. See `host/inbound/readings.py`."""
    answer: str = ""
    """The Message-ID of the latest answer to it. A row's id might come to mean another mail, once erased."""

    def mark(self, status: InboxStatus, note: str, rule: str = "") -> None:
        self.status, self.note, self.rule = self.status.to(status), note, rule
        self.turn, self.reading = 0, {}

    def answered_by(self, answer: "OutboxMail | None") -> None:
        self.answer = answer.message_id if answer else ""


class OutboxMail(SQLModel, table=True):
    __tablename__ = "outbox"
    __table_args__ = (
        Index("ix_outbox_status", "status", "sent_at"),
        Index("ix_outbox_recipient", "recipient", "queued_at"),
        Index("ix_outbox_person", "person_id", "id"),
        Index("ix_outbox_turn", "campaign_id", "turn"),
        Index("ix_outbox_campaign", "campaign_id", "status"),
        Index("ix_outbox_time", "queued_at"),
    )

    id: int = Field(default=None, primary_key=True, sa_type=_BIG)
    message_id: str = Field(unique=True)
    queued_at: datetime
    recipient: str
    subject: str = Field(sa_type=_ForeignText)
    kind: str
    is_answer: bool = False
    """A mail set it off, so it counts towards the cap that ends loops."""
    campaign_id: int | None = Field(default=None, foreign_key="campaign.id")
    person_id: int | None = Field(default=None, foreign_key="person.id")
    about_id: int | None = Field(default=None, foreign_key="person.id")
    """Someone else whose address or words it gives, with whom it is erased."""
    turn: int = 0
    topic: str = ""
    """What it is about. By this it is cancelled if that ceases to be true, and a reply is read."""
    status: OutboxStatus = Field(default=OutboxStatus.QUEUED, sa_type=_as_text(OutboxStatus))
    lane: Lane = Field(default=Lane.NOTICE, sa_type=_as_text(Lane))
    blame: Blame = Field(default=Blame.NONE, sa_type=_as_text(Blame))
    attempts: int = 0
    first_tried_at: datetime | None = None
    retry_at: datetime | None = None
    sent_at: datetime | None = None
    note: str = Field(default="", sa_type=_ForeignText)
    packed: bytes
    run: int = Field(default=0, sa_type=_BIG)
    """Of a report or digest. It is higher for each further run of its turn, which voids those before."""
    copied_as: str = ""
    """The Message-ID under which it was last sent afresh."""

    @property
    def tells_of_run(self) -> bool:
        return self.kind in ("report", "digest")

    @property
    def asks_for_turn(self) -> int:
        """The turn that a reply is meant for. A report is written as its own turn ends."""
        return self.turn + (self.kind == "report")

    def mark(self, status: OutboxStatus, note: str) -> None:
        self.status, self.note = self.status.to(status), note


class Confirmation(SQLModel, table=True):
    """Something that waits for `CONFIRM code`."""

    code: str = Field(primary_key=True)
    campaign_id: int = Field(foreign_key="campaign.id")
    person_id: int | None = Field(default=None, foreign_key="person.id")
    inbox_id: int | None = Field(default=None, foreign_key="inbox.id", sa_type=_BIG)
    kind: ConfirmationKind = Field(sa_type=_as_text(ConfirmationKind))
    lines: list[str] = Field(default_factory=list, sa_type=JSON)
    expires_at: datetime


class FetchedFile(SQLModel, table=True):
    """A Maildir file that has been looked at."""

    __tablename__ = "fetched_file"

    name: str = Field(primary_key=True)


class Fact(SQLModel, table=True):
    """A small thing for the whole host to remember, such as how far a folder has been read."""

    name: str = Field(primary_key=True)
    value: str = Field(sa_type=_ForeignText)
