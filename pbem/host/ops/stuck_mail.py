"""Sending, taking and dropping mail on the referee's word."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from pbem.engine.errors import Refused
from pbem.host.campaign.players import player_at
from pbem.host.core.host import Host
from pbem.host.core.identity import wanted_campaign
from pbem.host.core.sitting import Sitting, sit
from pbem.host.inbound.fetching import reread
from pbem.host.inbound.intake import Intake
from pbem.host.inbound.letting_in import seat_newcomer
from pbem.host.inbound.submit import read_vouched_for
from pbem.host.outbound.resending import is_outdated, resend
from pbem.host.queries.mail_fate import fate_of
from pbem.host.queries.mail_log import Row, find_row, id_of
from pbem.store import inbox, outbox, people
from pbem.store.campaigns import find_hosting, open_to_join
from pbem.store.database import Session
from pbem.store.statuses import UNDELIVERED, UNTAKEN, CampaignStatus, InboxStatus, OutboxStatus
from pbem.store.tables import Hosting, InboxMail, OutboxMail, Person

_VOUCHED = "The referee let it count."


class InVain(Refused):
    """A mail was tried again and has not got through. Unlike other refusals, this may have changed it."""


class Seen(NamedTuple):
    """What a page showed when the referee pressed its button. A part that is empty is not checked."""

    stamp: str = ""
    turn: int | None = None


_UNSEEN = Seen()


def stamp_of(*rows: Row) -> str:
    """It changes with whatever may be done to these mails, and if an id comes to mean another."""
    states = [
        (row.fingerprint, row.status, row.answer)
        if isinstance(row, InboxMail)
        else (row.message_id, row.status, row.copied_as)
        for row in rows
    ]
    return sha256(ascii(states).encode()).hexdigest()[:16]


def stamp_of_undelivered(host: Host) -> str:
    """For a button that retries them all. Nothing if there are none."""
    with host.database.reading() as session:
        return stamp_of(*rows) if (rows := _undelivered(session)) else ""


def campaigns_for(host: Host, row: InboxMail) -> list[Hosting]:
    """Those for which a mail could be taken, or none if only judging it again can tell."""
    with host.database.reading() as session:
        if row.status is not InboxStatus.HELD and len(people.at(session, row.sender)) > 1:
            return []
        return _campaigns_for(session, row)


def retry(host: Host, mail_id: str | None, now: datetime, seen: Seen = _UNSEEN) -> list[str]:
    """Queue one mail again or, with no id, all that have not been delivered. Return the ids that now wait."""
    with host.database.writing() as session:
        rows = [_as_seen(session, mail_id, seen)] if mail_id else _undelivered(session)
        if not mail_id and seen.stamp not in ("", stamp_of(*rows)):
            raise Refused("The undelivered mail has changed since that page was shown. Look again first.")
        waiting = [_queue_again(host, session, now, row) for row in rows]
        session.flush()
        return list(map(id_of, waiting))


def cancel(host: Host, mail_id: str, seen: Seen = _UNSEEN) -> str:
    """Give up on a mail that has not got through. Return what was done, in a sentence."""
    with host.database.lock("send"), host.database.writing() as session:
        row = _as_seen(session, mail_id, seen)
        if isinstance(row, OutboxMail) and row.status in UNDELIVERED:
            row.mark(OutboxStatus.CANCELLED, f"The referee cancelled it. {row.note}".strip())
            return f'out-{row.id}, "{row.subject}", will not be sent to {row.recipient}.'
        if isinstance(row, InboxMail) and row.status in UNTAKEN:
            row.mark(InboxStatus.IGNORED, "The referee dropped it.")
            inbox.drop_codes_for(session, row.id)
            return f"in-{row.id}, from {row.sender}, will not count."
        raise Refused(f"{mail_id} is {row.status}. Only mail that has not got through can be cancelled.")


def take(host: Host, mail_id: str, campaign: str | None, now: datetime, seen: Seen = _UNSEEN) -> str:
    """Let an incoming mail count, as its sender's `CONFIRM` would. Say what came of it, or refuse."""
    with host.database.writing() as session:
        row = _as_seen(session, mail_id, seen)
        if not isinstance(row, InboxMail):
            raise Refused(
                f"{mail_id} is a mail of the game's. It can only be sent again (`pbem mail retry`)."
            )
        if released := row.status is not InboxStatus.HELD:
            if row.campaign_id:
                _require_turn(find_hosting(session, row.campaign_id), seen)
            _release(row)
    if released:
        Intake(host, now).take_stored_mail()
    try:
        _take_if_held(host, row.id, campaign, now, seen)
    except Refused as refusal:
        raise (InVain if released else Refused)(str(refusal)) from None
    return what_came_of(host, id_of(row))


def what_came_of(host: Host, mail_id: str) -> str:
    """Of an incoming mail that was to be taken, by what is now stored. If it was not, that is `InVain`."""
    with host.database.reading() as session:
        row = find_row(session, mail_id)
        assert isinstance(row, InboxMail)
        fate = fate_of(session, row)
        if row.status is not InboxStatus.DONE:
            raise InVain(f"in-{row.id} was not taken. {fate.gist} {fate.advice}".strip())
        person, name = session.get_one(Person, row.person_id), session.get_one(Hosting, row.campaign_id).name
    if not row.reading:
        return f"{person.address} has joined {name}."
    return f"in-{row.id} was taken as mail from {person.address} to {name}. {fate.gist}"


def _take_if_held(host: Host, number: int, campaign: str | None, now: datetime, seen: Seen) -> None:
    with host.database.reading() as session:
        row = session.get_one(InboxMail, number)
        if row.status is not InboxStatus.HELD:
            return
        hosting = _meant_for(session, row, campaign)
    with sit(host, hosting.id, now) as sitting:
        _require_turn(sitting.hosting, seen)
        _vouch_for(sitting, sitting.session.get_one(InboxMail, number, with_for_update=True))


def _as_seen(session: Session, mail_id: str, seen: Seen) -> Row:
    session.refresh(row := find_row(session, mail_id), with_for_update=True)
    if seen.stamp not in ("", stamp_of(row)):
        again = ", and has been sent again" if isinstance(row, OutboxMail) and row.copied_as else ""
        raise Refused(
            f"{id_of(row)} has been dealt with since that page was shown. It is now {row.status}{again}."
        )
    return row


def _require_turn(hosting: Hosting, seen: Seen) -> None:
    if seen.turn not in (None, hosting.turn):
        raise Refused(
            f"That page offered to take the mail for turn {seen.turn}, but turn {hosting.turn} of "
            f"{hosting.name} is open now."
        )


def _undelivered(session: Session) -> list[Row]:
    """A voided report may come back after the redo has cancelled the rest."""
    return [row for row in outbox.undelivered(session) if not outbox.is_voided(session, row)]


def _queue_again(host: Host, session: Session, now: datetime, row: Row) -> Row:
    if isinstance(row, InboxMail):
        _release(row)
    elif outbox.is_voided(session, row):
        raise Refused(
            f"out-{row.id} tells of a run of turn {row.turn} that was voided, so it is not sent again."
        )
    elif row.status is OutboxStatus.QUEUED and not is_outdated(host, session, row):
        row.retry_at = row.first_tried_at = None
    else:
        return resend(host, session, now, row)
    return row


def _release(row: InboxMail) -> None:
    if row.status in (InboxStatus.DONE, InboxStatus.NEW):
        raise Refused(f"in-{row.id} is {row.status}. Taking it again could repeat its orders.")
    row.mark(InboxStatus.NEW, "The referee asked for it to be taken.")
    row.released = True


def _meant_for(session: Session, row: InboxMail, campaign: str | None) -> Hosting:
    if not row.person_id:
        if not (hosting := open_to_join(session, wanted_campaign(reread(row)) or "")):
            raise Refused(
                f"in-{row.id} asks to join a campaign that is not open. "
                "Add its sender as a player (`pbem player add`)."
            )
        return hosting
    found = _campaigns_for(session, row)
    if len(named := [each for each in found if campaign in (None, each.name)]) != 1:
        names = " or ".join(each.name for each in found)
        raise Refused(f"in-{row.id} is held, and may be meant for {names}. Say which (`--campaign NAME`).")
    return named[0]


def _campaigns_for(session: Session, row: InboxMail) -> list[Hosting]:
    numbers = dict.fromkeys(person.campaign_id for person in _asked(session, row))
    return [find_hosting(session, number) for number in numbers]


def _asked(session: Session, row: InboxMail) -> Sequence[Person]:
    """Those for whom a mail may speak."""
    return inbox.asked_about(session, row.id) or people.matching(session, id=row.person_id)


def _vouch_for(sitting: Sitting, row: InboxMail) -> None:
    hosting = sitting.hosting
    sitting.require_live()
    if hosting.status is CampaignStatus.RESTORED:
        raise Refused(
            f"{hosting.name} was restored. Resume it first (`pbem campaign resume {hosting.name}`)."
        )
    if row.status is not InboxStatus.HELD:
        raise Refused(f"in-{row.id} has just become {row.status}.")
    if not row.person_id:
        if (known := player_at(sitting, row.sender)) and not sitting.has_left(known):
            raise Refused(f"{row.sender} already plays in {hosting.name}.")
        seat_newcomer(sitting, row.sender, row, _VOUCHED)
        inbox.drop_codes_for(sitting.session, row.id)
        return
    person = next(each for each in _asked(sitting.session, row) if each.campaign_id == hosting.id)
    if sitting.has_left(person):
        raise Refused(f"{person.address} has left {hosting.name}.")
    inbox.drop_codes_for(sitting.session, row.id, person_id=person.id)
    read_vouched_for(sitting, person, row, _VOUCHED)
