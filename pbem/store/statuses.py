"""What a campaign or a mail can be, and what each can become. The values are stored, so they never change."""

from enum import StrEnum
from typing import Any, Self


class Status(StrEnum):
    def to(self, new: Self) -> Self:
        if new not in _NEXT[type(self)][self]:
            raise ValueError(f"{type(self).__name__} {self} cannot become {new}")
        return new


class CampaignStatus(Status):
    RUNNING = "running"
    PAUSED = "paused"
    RESTORED = "restored"  # Paused, and silent until it is resumed.
    ENDED = "ended"


class InboxStatus(Status):
    NEW = "new"
    DONE = "done"
    HELD = "held"  # For its sender's CONFIRM.
    WAITING = "waiting"  # For the referee.
    IGNORED = "ignored"
    MALFORMED = "malformed"
    FAILED = "failed"


class OutboxStatus(Status):
    QUEUED = "queued"
    SENT = "sent"
    FAILED = "failed"
    BOUNCED = "bounced"
    CANCELLED = "cancelled"


class Lane(StrEnum):
    """Outgoing mail, in the order in which it goes when not all of it can."""

    REPORT = "report"  # With the digest, and word that a turn is run again.
    ALERT = "alert"
    RECEIPT = "receipt"  # With invitations and welcomes.
    NOTICE = "notice"  # With reminders.
    QUERY = "query"  # An answer to mail that may be forged.
    EXTRA = "extra"  # A copy, or word from another player.
    STRANGER = "stranger"

    @property
    def rank(self) -> int:
        return _LANES.index(self)


class Blame(StrEnum):
    """Whose fault it is that the server has not taken a mail."""

    NONE = ""
    UNKNOWN = "unknown"
    HOST = "host"  # The account's, or the provider's.
    MAIL = "mail"  # Its own, or its address's, since other mail goes.


class Role(StrEnum):
    """What someone is in a campaign. The id of one with no seat is such as `watcher/2`."""

    PLAYER = "player"
    REFEREE = "referee"
    CO_REFEREE = "co-referee"
    WATCHER = "watcher"
    GONE = "gone"  # A watcher who has quit.


class ConfirmationKind(StrEnum):
    MAIL = "mail"
    JOIN = "join"
    ORDER = "order"
    RULINGS = "rulings"


_In, _Out, _LANES = InboxStatus, OutboxStatus, list(Lane)
UNTAKEN = _In.HELD, _In.WAITING, _In.FAILED
UNDELIVERED = _Out.QUEUED, _Out.FAILED, _Out.BOUNCED
_NEXT: dict[type[Status], dict[Any, Any]] = {
    CampaignStatus: {
        CampaignStatus.RUNNING: {CampaignStatus.PAUSED, CampaignStatus.RESTORED, CampaignStatus.ENDED},
        CampaignStatus.PAUSED: {CampaignStatus.RUNNING, CampaignStatus.RESTORED, CampaignStatus.ENDED},
        CampaignStatus.RESTORED: {CampaignStatus.RUNNING, CampaignStatus.RESTORED, CampaignStatus.ENDED},
        CampaignStatus.ENDED: set(),
    },
    # Mail that was not taken is released or dropped by the referee, or read on its sender's CONFIRM.
    InboxStatus: {status: {_In.NEW, _In.IGNORED, _In.DONE, _In.MALFORMED} for status in _In}
    # Mail that was held for two campaigns can be confirmed in each.
    | {_In.NEW: set(_In), _In.DONE: {_In.DONE}},
    # Any mail can be sent again, and a server's word that it went or bounced overrules ours.
    OutboxStatus: {status: {_Out.QUEUED, _Out.SENT, _Out.BOUNCED} for status in _Out}
    | {status: set(_Out) for status in UNDELIVERED},
}
