"""Running a turn: its events, its reports and the next deadline commit together."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import takewhile

from pbem.engine.collector import uncollected
from pbem.engine.errors import Refused
from pbem.engine.events import Event
from pbem.engine.questions import waiting
from pbem.engine.replay import TurnVoided
from pbem.engine.story import Prose, Section
from pbem.engine.turns import TurnStarted, without_voided
from pbem.host.campaign.deadlines import is_away, open_turn, set_deadline
from pbem.host.core.host import Host
from pbem.host.core.identity import referee_plays
from pbem.host.core.schedule import Delay, iso, read_moment, spoken
from pbem.host.core.sitting import Sitting, Which, rehearse, sit
from pbem.host.outbound.digests import send_digests
from pbem.host.outbound.forwarding import forward
from pbem.host.outbound.gazettes import send_gazettes
from pbem.host.outbound.held import held_mail
from pbem.host.outbound.late_reports import unreached_people
from pbem.host.outbound.outbox import envelope_for, post, post_to_players, queue
from pbem.host.outbound.receipts import send_owed_receipts
from pbem.reports.mails import Occasion, render_report
from pbem.reports.visibility import Accounts
from pbem.store.pictures import named_in
from pbem.store.tables import Person

REPORTS_AT_ONCE = 50
"""Each step of the work is done for so many before the next, which is a tenth quicker than one by one."""


@uncollected()
def resolve(sitting: Sitting, cutoff: datetime, *, deadline: datetime | None = None) -> None:
    """Run the open turn. The caller has taken all mail up to `cutoff`, and holds the lock."""
    hosting, campaign = sitting.hosting, sitting.campaign
    if hosting.receipts_owed:
        send_owed_receipts(sitting)
    turn, deadline = campaign.turn, deadline or sitting.schedule.fair_after(sitting.now)
    readers = sitting.players("playing")
    silent = [person.player for person in readers if not campaign.seats[person.player].heard]
    events = play_turn(sitting, cutoff, deadline)
    accounts = Accounts(sitting.game, campaign, events, named_in(sitting.session, hosting.id, events))
    redone = TurnVoided in map(type, events)
    occasion = Occasion(
        "report", turn, iso(deadline), sitting.save(), referee_plays(sitting), held_mail(sitting), redone
    )
    hosting.last_cutoff = cutoff
    open_turn(sitting, deadline)
    for start in range(0, len(readers), REPORTS_AT_ONCE):
        _queue_reports(sitting, readers[start : start + REPORTS_AT_ONCE], accounts, occasion)
    send_digests(sitting, accounts, occasion, silent)
    send_gazettes(sitting, accounts, occasion)
    forward(sitting, list(takewhile(lambda each: type(each) is not TurnStarted, reversed(events))))


def _queue_reports(
    sitting: Sitting, readers: Sequence[Person], accounts: Accounts, occasion: Occasion
) -> None:
    templates, told = sitting.host.templates, accounts.of_each([person.player for person in readers])
    reports = [
        render_report(templates, accounts, account, person.address, envelope_for(sitting, person), occasion)
        for person, account in zip(readers, told, strict=True)
    ]
    for person, report in zip(readers, reports, strict=True):
        queue(sitting, person, report, "report").turn = occasion.turn
    sitting.session.flush()


def play_turn(sitting: Sitting, cutoff: datetime, deadline: datetime) -> Sequence[Event]:
    """Return all that has happened since the turn opened."""
    sitting.save()
    campaign = sitting.campaign
    sitting.log.snapshots.save(campaign, unless_within=1)  # For a redo.
    before = without_voided(list(sitting.log.events(campaign.opened_after)), campaign.opened_after)
    unreached = unreached_people(sitting)
    away = tuple(p.player for p in sitting.players() if is_away(p, cutoff) or p.id in unreached)
    start = TurnStarted(campaign.turn, sitting.game.rules_version, iso(cutoff), iso(deadline), away)
    return before + sitting.play(start)


def is_held(sitting: Sitting) -> bool:
    """Whether a due turn should wait for the referee's answers. The first time, say so to all."""
    hosting, campaign = sitting.hosting, sitting.campaign
    questions = [question for question in waiting(campaign) if question.turn == campaign.turn]
    if not (hosting.hold_hours and questions):
        return False
    if hosting.held_until is None:
        hosting.held_until = sitting.now + timedelta(hours=hosting.hold_hours)
        for referee in sitting.referees():
            until = spoken(hosting.held_until, referee.timezone or hosting.timezone)
            post(sitting, referee, "notices/questions", questions=questions, until=until)
        tell_of_delay(sitting, "held")
    return sitting.now < hosting.held_until


def tell_of_delay(sitting: Sitting, cause: str) -> None:
    if not sitting.hosting.delay_told:
        sitting.hosting.delay_told = True
        post_to_players(sitting, "notices/delay", cause=cause)


def preview(host: Host, campaign: str, now: datetime) -> list[Section]:
    """One way that the open turn might go, on throw-away dice."""
    with rehearse(host, campaign, now) as sitting:
        sitting.require_live()
        players = [player for player in sitting.campaign.seats if sitting.campaign.living(player)]
        accounts = Accounts(sitting.game, sitting.campaign, play_turn(sitting, now, now))
        sections = []
        for player in players:
            story = accounts.of(player).story
            sections += [
                Section(sitting.label(player), [Prose(line) for line in story.summary]),
                *story.sections,
            ]
        return sections


def extend(host: Host, campaign: Which, until: str | Delay, now: datetime) -> str:
    """Move the open turn's deadline later, to a time or by an amount, and tell the players."""
    with sit(host, campaign, now) as sitting:
        sitting.require_live()
        set_deadline(sitting, deadline := later_deadline(sitting, until))
        post_to_players(sitting, "notices/deadline")
        return spoken(deadline, sitting.hosting.timezone)


def later_deadline(sitting: Sitting, until: str | Delay) -> datetime:
    hosting, now = sitting.hosting, sitting.now
    if isinstance(until, Delay):
        deadline = until.after(max(hosting.deadline, now.replace(second=0, microsecond=0)), hosting.timezone)
    else:
        deadline = read_moment(until, hosting.timezone)
    if deadline <= max(hosting.deadline, now):
        current = spoken(hosting.deadline, hosting.timezone)
        raise Refused(f"The new deadline must lie in the future, and after the present one, {current}.")
    return deadline
