"""Taking stored mail, in order of arrival. A message's effects, receipt and status commit together."""

import logging
from dataclasses import dataclass, field
from datetime import datetime

from pbem.host.core.host import Host
from pbem.host.core.sitting import Sitting, sit
from pbem.host.inbound.admission import admit
from pbem.host.inbound.candidate import Candidate
from pbem.host.inbound.fetching import JustRead, reread
from pbem.host.inbound.keeping import tidy_up
from pbem.host.outbound.alerts import Trouble, alert
from pbem.store import inbox
from pbem.store.campaigns import campaigns_with_mail
from pbem.store.database import OperationalError, Session
from pbem.store.statuses import InboxStatus
from pbem.store.tables import InboxMail

log = logging.getLogger("pbem")


@dataclass
class Intake:
    host: Host
    now: datetime
    just_read: JustRead = field(default_factory=dict)

    def take_stored_mail(self) -> int:
        """Take all that can be taken without running a turn. Return how many."""
        taken = self.take_lobby_mail()
        with self.host.database.reading() as session:
            campaigns = campaigns_with_mail(session)
        taken += sum(self.take_campaign_mail(campaign_id, wait=True) for campaign_id in campaigns)
        return taken + self.take_lobby_mail()  # A campaign hands back what is not its own.

    def take_lobby_mail(self) -> int:
        """Take the mail that belongs to no campaign yet. Return how many were taken."""
        with self.host.database.reading() as session:
            numbers = inbox.in_lobby(session)
        if numbers:
            # One process at a time, since a mail may need the locks of several campaigns.
            with self.host.database.lock("lobby"):
                for number in numbers:
                    try:
                        self._take_in_lobby(number)
                    except Exception as error:
                        self._set_aside(number, error)
                tidy_up(self.host, self.now)
        return len(numbers)

    def take_campaign_mail(self, campaign_id: int, *, wait: bool = False) -> int:
        """Take what counts for the open turn. Later mail stays until that turn has run."""
        taken = 0
        while True:
            number = None
            try:
                with sit(self.host, campaign_id, self.now, wait=wait) as sitting:
                    if not (rows := inbox.takeable(sitting.session, sitting.hosting)):
                        return taken
                    number = rows[0].id
                    self._admit(sitting.session, rows[0], sitting)
            except Exception as error:
                if number is None:  # A fault of the whole campaign must not be blamed on a mail.
                    raise
                self._set_aside(number, error)
            taken += 1
            if len(rows) == 1:
                return taken

    def _take_in_lobby(self, number: int) -> None:
        with self.host.database.writing() as session:
            row = session.get(InboxMail, number)
            if row is None or row.status is not InboxStatus.NEW or row.campaign_id:
                return
            troubles = self._admit(session, row, None)
        for trouble in troubles:
            alert(self.host, self.now, trouble)

    def _admit(self, session: Session, row: InboxMail, sitting: Sitting | None) -> list[Trouble]:
        mail = self.just_read.get(row.fingerprint) or reread(row)
        admit(candidate := Candidate(self.host, session, self.now, row, mail, sitting))
        return candidate.troubles

    def _set_aside(self, number: int, error: Exception) -> None:
        """One message that trips a fault must hold up nobody else."""
        if isinstance(error, OperationalError):  # The database is at fault, and not the mail.
            raise error
        log.error("Mail in-%s could not be taken.", number, exc_info=error)
        with self.host.database.writing() as session:
            row = session.get_one(InboxMail, number, with_for_update=True)
            if row.status is not InboxStatus.NEW:  # Another process has managed it since.
                return
            row.mark(InboxStatus.FAILED, f"{type(error).__name__}: {error}"[:1000])
        subject = f"a mail from {row.sender} could not be taken"
        text = (
            f"It is kept, but its orders do not count yet: {row.note}\n"
            f"It is in-{number} on the desk's Mail page (`pbem mail show in-{number}`). "
            f'To try again, press "Take it anyway" there (`pbem mail retry in-{number}`).'
        )
        alert(self.host, self.now, Trouble(f"mail {number}", subject, text, row.campaign_id, row.person_id))
