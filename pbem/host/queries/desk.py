"""What the referee's desk reads, beyond what the command line does."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlmodel import col, func, select

from pbem.audit.report import verify_report
from pbem.audit.verdict import Verdict
from pbem.engine.acts import ContentAdded, RulingMade
from pbem.engine.errors import Refused
from pbem.engine.plans import plan_of, sent_orders
from pbem.engine.turns import without_voided
from pbem.host.core.host import Host
from pbem.host.core.sitting import Sitting
from pbem.host.queries.audit_file import open_report
from pbem.host.queries.auditing import verify_campaign
from pbem.host.queries.status import PlayerLine, list_players
from pbem.store.tables import InboxMail, OutboxMail, Person

UNDELIVERED = ("queued", "failed", "bounced")
UNTAKEN = ("waiting", "failed")


@dataclass(frozen=True)
class Plan:
    player: PlayerLine
    sent: bool
    """Whether he has written for this turn. If not, the steps carry over from an earlier one."""
    steps: list[str]
    standing: list[str]


@dataclass(frozen=True)
class ReportLine:
    mail_id: str
    reader: str
    subject: str
    status: str


def list_plans(sitting: Sitting) -> list[Plan]:
    plans = []
    for line in list_players(sitting):
        sent = sent_orders(sitting.campaign, line.player)
        steps = plan_of(sitting.game, sitting.campaign, line.player, sent)
        standing = [order.text for order in sent.orders if order.standing]
        plans.append(Plan(line, bool(sent.letters), [step.text for step in steps], standing))
    return plans


def recent_rulings(sitting: Sitting) -> list[str]:
    """Those made while this turn has been open, the latest first."""
    after = sitting.campaign.opened_after
    events = without_voided(list(sitting.log.events(after)), after)
    return [event.tell() for event in reversed(events) if isinstance(event, RulingMade | ContentAdded)]


def list_reports(sitting: Sitting, turn: int) -> list[ReportLine]:
    """A turn's reports and digests, with those of any run that was voided."""
    query = (
        select(OutboxMail.id, Person.address, OutboxMail.subject, OutboxMail.status)
        .join(Person, col(OutboxMail.person_id) == Person.id)
        .where(Person.campaign_id == sitting.hosting.id, OutboxMail.turn == turn)
        .where(col(OutboxMail.kind).in_(("report", "digest")))
        .order_by(col(OutboxMail.id))
    )
    return [ReportLine(f"out-{number}", *rest) for number, *rest in sitting.session.exec(query)]


def stuck_mail(host: Host) -> dict[str, int]:
    """How much mail has not got through, in either direction, by status."""
    counts: dict[str, int] = {}
    with host.database.reading() as session:
        for table, statuses in (OutboxMail, UNDELIVERED), (InboxMail, UNTAKEN):
            status = col(table.status)
            query = select(status, func.count()).where(status.in_(statuses)).group_by(status)
            for name, count in session.exec(query):
                counts[name] = counts.get(name, 0) + count
    return counts


def verify_with_report(sitting: Sitting, saved: bytes) -> tuple[Verdict, Verdict]:
    """Check a saved mail or `report.json` by itself, and then the log against it."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "report")
        path.write_bytes(saved)
        try:
            report, printed = open_report(path)
        except Refused as refusal:
            raise Refused(str(refusal).removeprefix(f"{path}: ")) from None
    return verify_report(report, printed=printed), verify_campaign(sitting, [report])
