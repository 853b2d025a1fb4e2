"""Taking stored mail, in order of arrival. A message's effects, receipt and done mark commit together."""

import logging
import zlib
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam
from sqlalchemy.exc import OperationalError
from sqlmodel import Session, col, select

from pbem.engine.events import REFEREE
from pbem.host.campaign.players import seat_player
from pbem.host.core.host import RESTORED, Host
from pbem.host.core.identity import claim_of, codes_in, wanted_campaign, writes_from
from pbem.host.core.sitting import Busy, Sitting, sit
from pbem.host.inbound.confirming import hold, vouches_for_sender
from pbem.host.inbound.joining import take_join
from pbem.host.inbound.lobby import order_like, take_from_robot, take_without_key
from pbem.host.inbound.submit import read_first_lines, read_mail
from pbem.host.outbound.alerts import alert
from pbem.host.outbound.outbox import may_answer, post
from pbem.host.outbound.sending import report_dead_address
from pbem.mail.incoming import Incoming, read_message
from pbem.store.facts import recall_time
from pbem.store.tables import Confirmation, Hosting, InboxMail, Person

log = logging.getLogger("pbem")
_IN_ORDER = col(InboxMail.arrived_at), col(InboxMail.id)
_UNPLACED = InboxMail.status == "new", col(InboxMail.campaign_id).is_(None)
_IN_LOBBY = select(InboxMail.id).where(*_UNPLACED).order_by(*_IN_ORDER)
_NEW_HERE = InboxMail.status == "new", InboxMail.campaign_id == bindparam("campaign")
_FIRST_TWO = select(InboxMail).where(*_NEW_HERE).order_by(*_IN_ORDER).limit(2)
_REFEREE = select(Person.id).where(Person.campaign_id == bindparam("campaign"), Person.player == REFEREE)
_TAKEABLE = {
    "restored": _FIRST_TWO.where(col(InboxMail.arrived_at) <= bindparam("restored")),
    "running": _FIRST_TWO.where(
        (col(InboxMail.arrived_at) <= bindparam("deadline")) | col(InboxMail.person_id).in_(_REFEREE)
    ),
}


def take_lobby_mail(host: Host, now: datetime) -> int:
    """Take the mail that belongs to no campaign yet. Return how many were taken."""
    with host.database.reading() as session:
        numbers = session.connection().scalars(_IN_LOBBY).all()
    if numbers:
        # One process at a time, since a mail may need the locks of several campaigns.
        with host.database.lock("lobby"):
            for number in numbers:
                try:
                    _take_in_lobby(host, now, number)
                except OperationalError:
                    raise
                except Exception as error:
                    _set_aside(host, now, number, error)
    return len(numbers)


def take_campaign_mail(host: Host, now: datetime, campaign_id: int, *, wait: bool = False) -> int:
    """Take what counts for the open turn. Later mail stays until that turn has run."""
    taken = 0
    while True:
        number = None
        try:
            with sit(host, campaign_id, now, wait=wait) as sitting:
                rows = takeable(sitting.session, sitting.hosting)
                if not rows:
                    return taken
                sitting.table  # noqa: B018 - a fault of the whole campaign must not be blamed on a mail.
                number = rows[0].id
                _take(sitting, rows[0])
        except (Busy, OperationalError):
            raise
        except Exception as error:
            if number is None:
                raise
            _set_aside(host, now, number, error)
        taken += 1
        if len(rows) == 1:
            return taken


def takeable(session: Session, hosting: Hosting) -> Sequence[InboxMail]:
    """The first two messages that may be taken now. The referee's never wait for a turn."""
    query = _TAKEABLE.get(hosting.status, _FIRST_TWO)
    wanted = {"campaign": hosting.id, "deadline": hosting.deadline, "restored": hosting.restored_at}
    return session.exec(query, params=wanted).all()


def reread(row: InboxMail) -> Incoming:
    return read_message(zlib.decompress(row.packed), row.size)


def _take_in_lobby(host: Host, now: datetime, number: int) -> None:
    bounced = None
    with host.database.writing() as session:
        row = session.get(InboxMail, number)
        if row is None or row.status != "new" or row.campaign_id:
            return
        mail = reread(row)
        restored = select(Hosting.id).where(col(Hosting.restored_at) >= row.arrived_at)
        if not row.note and (moment := recall_time(session, RESTORED)) and row.arrived_at <= moment:
            row.status, row.note = "waiting", "It came before a restore, so it may have been answered."
        elif mail.robot:
            bounced = take_from_robot(session, row, mail)
        elif claim := claim_of(session, mail):  # Its code or key came into being after it was stored.
            row.campaign_id, row.person_id = claim.campaign_id, claim.person.id if claim.person else None
        elif wanted_campaign(mail) is not None and not row.note and session.exec(restored).first():
            row.status, row.note = "waiting", "It came before a campaign was restored."
        else:
            take_without_key(host, session, now, row, mail)
    if bounced:
        report_dead_address(host, now, bounced)


def _take(sitting: Sitting, row: InboxMail) -> None:
    hosting, session = sitting.hosting, sitting.session
    released, row.status, row.note = bool(row.note), "done", ""
    if hosting.restored_at and row.arrived_at <= hosting.restored_at and not released:
        row.status, row.note = (
            "waiting",
            "It came before the campaign was restored, so it may have been played.",
        )
        return
    mail = reread(row)
    claim = claim_of(session, mail)
    if claim is None or claim.campaign_id != hosting.id:  # Its key was replaced after it was stored.
        row.status, row.campaign_id, row.person_id = "new", None, None
    elif claim.person is None:
        _confirm_join(sitting, row, mail)
    elif not (
        writes_from(session, claim.person, mail.sender) or vouches_for_sender(sitting, claim.person, mail)
    ):
        hold(sitting, claim.person, row, order_like(sitting, claim.person, mail), has_key=True)
    elif hosting.status == "ended" or _has_left(sitting, claim.person):
        _take_from_outside(sitting, claim.person, row, mail)
    else:
        read_mail(sitting, claim.person, row, mail)


def _has_left(sitting: Sitting, person: Person) -> bool:
    return person.player != REFEREE and sitting.campaign.seats[person.player].status == "left"


def _take_from_outside(sitting: Sitting, person: Person, row: InboxMail, mail: Incoming) -> None:
    if (wanted := wanted_campaign(mail)) is not None:
        take_join(sitting.host, sitting.session, sitting.now, row, wanted or sitting.hosting.name)
        return
    if _confirm_join(sitting, row, mail):
        return
    row.status, row.note = "ignored", "The campaign has ended, or the player has left it."
    if may_answer(sitting, person, "notice"):
        post(sitting, person, "notices/outside").is_answer = True


def _confirm_join(sitting: Sitting, row: InboxMail, mail: Incoming) -> bool:
    session, hosting = sitting.session, sitting.hosting
    for code in codes_in(mail):
        asked = session.get(Confirmation, code)
        if not asked or (asked.kind, asked.campaign_id, asked.lines) != ("join", hosting.id, [mail.sender]):
            continue
        session.delete(asked)
        known = sitting.player_at(mail.sender)
        may_join = hosting.open and hosting.status != "ended" and asked.expires_at >= sitting.now
        if may_join and (known is None or _has_left(sitting, known)):
            person = seat_player(sitting, mail.sender)
            post(sitting, person, "invitation", "invitation")
            row.person_id, lines = person.id, list(mail.own)
            if asked.inbox_id:
                first = session.get_one(InboxMail, asked.inbox_id)
                first.status, first.campaign_id, first.person_id = "done", hosting.id, person.id
                lines = [*reread(first).own, "", *lines]
            read_first_lines(sitting, person, lines)
            return True
    row.status, row.note = (
        "ignored",
        "Its code is out of date or another address's, or the campaign has closed.",
    )
    return False


def _set_aside(host: Host, now: datetime, number: int, error: Exception) -> None:
    """One message that trips a fault must hold up nobody else."""
    log.error("Mail in-%s could not be taken.", number, exc_info=error)
    with host.database.writing() as session:
        row = session.get_one(InboxMail, number)
        row.status, row.note = "failed", f"{type(error).__name__}: {error}"[:1000]
    alert(
        host,
        now,
        f"mail {number}",
        f"a mail from {row.sender} could not be taken",
        f"It is kept, but its orders do not count yet: {row.note}\n"
        f"See it with `pbem mail show in-{number}`, and try again with `pbem mail retry in-{number}`.",
        campaign_id=row.campaign_id,
        about_id=row.person_id,
    )
