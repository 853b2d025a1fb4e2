"""The mail queue, and any mail as it was sent."""

from collections.abc import Callable
from dataclasses import asdict

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import HTMLResponse

from pbem.engine.errors import Refused
from pbem.engine.story import Rendered
from pbem.engine.text import plural
from pbem.host.inbound.fetching import fetch
from pbem.host.inbound.intake import Intake
from pbem.host.ops import stuck_mail
from pbem.host.outbound.outbox import as_sent
from pbem.host.queries import mail_log
from pbem.host.queries.mail_flags import mailbox_news
from pbem.host.queries.mail_search import Filters, Paging
from pbem.host.queries.status import list_campaigns
from pbem.host.tick import Tick, answer_stored_mail, flush
from pbem.mail.errors import MailboxError
from pbem.reports.standalone import standalone_page
from pbem.store.mail_search import INCOMING
from pbem.store.statuses import OutboxStatus
from pbem.store.tables import InboxMail, OutboxMail
from pbem.web.desk import Call, Calling, or_not_found
from pbem.web.pages import download

router = APIRouter()
_MAILS_A_PAGE = 40
# A mail's styles are inline. It may load nothing, run nothing and send nothing.
_MAIL_POLICY = (
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "form-action 'none'; frame-ancestors 'self'; base-uri 'none'"
)


@router.get("/campaigns/{name}/reports")
def reports(call: Calling, name: str) -> Response:
    with call.look_at_log(name) as stored:
        turn = call.number("turn") or max(1, stored.hosting.turn - 1)
        listed = mail_log.list_reports(stored, turn)
        return call.page("reports", hosting=stored.hosting, turn=turn, reports=listed)


@router.get("/mail")
def queue(call: Calling) -> Response:
    return _queue(call, [])


def _queue(call: Call, setbacks: list[str]) -> Response:
    filters = Filters(*(call.text(name) or None for name in ("campaign", "status", "kind", "player")))
    paging = Paging(_MAILS_A_PAGE, call.number("page") or 1, call.text("older"), call.text("newer"))
    return call.page(
        "queue",
        setbacks=setbacks,
        found=mail_log.find_page(call.host, filters, paging),
        filters={name: value for name, value in asdict(filters).items() if value},
        is_first=paging == Paging(_MAILS_A_PAGE),
        names=list(_zones(call)),
        stuck=mail_log.stuck_mail(call.host),
        undelivered=stuck_mail.stamp_of_undelivered(call.host),
        mailbox=mailbox_news(call.host, call.now),
    )


@router.post("/mail/fetch")
def fetch_now(call: Calling) -> Response:
    def action() -> list[str]:
        Intake(call.host, call.now, fetch(call.host, call.now)).take_stored_mail()
        return ["The mailbox was read to its end. Any mail that it had for the game is listed here."]

    return _act(call, action)


@router.post("/mail/retry")
def retry(call: Calling) -> Response:
    def action() -> list[str]:
        waiting = stuck_mail.retry(call.host, call.text("mail") or None, call.now, _seen(call))
        answer_stored_mail(call.host, call.now)
        return [_what_came_of_retry(call, mail_log.find_lines(call.host, waiting))]

    return _act(call, action)


@router.post("/mail/take")
def take(call: Calling) -> Response:
    campaign = call.text("campaign") or None
    return _act(
        call, lambda: [stuck_mail.take(call.host, call.text("mail"), campaign, call.now, _seen(call))]
    )


@router.post("/mail/cancel")
def cancel(call: Calling) -> Response:
    return _act(call, lambda: [stuck_mail.cancel(call.host, call.text("mail"), _seen(call))])


@router.get("/mail/{mail_id}.eml")
def mail_file(call: Calling, mail_id: str) -> Response:
    found = _find(call, mail_id)
    return download(mail_log.raw_of(found.row), "message/rfc822", f"{found.line.id}.eml")


@router.get("/mail/{mail_id}")
def one_mail(call: Calling, mail_id: str) -> Response:
    return _one_mail(call, mail_id, [])


def _one_mail(call: Call, mail_id: str, setbacks: list[str]) -> Response:
    found = _find(call, mail_id)
    return call.page(
        "mail",
        setbacks=setbacks,
        found=found,
        text=mail_log.text_of(found.row),
        sent=_sent(found.row),
        stamp=stuck_mail.stamp_of(found.row),
        zone=_zones(call).get(found.line.campaign, "UTC"),
        campaigns=stuck_mail.campaigns_for(call.host, found.row) if isinstance(found.row, InboxMail) else [],
    )


@router.get("/mail/{mail_id}/html")
def mail_html(call: Calling, mail_id: str) -> Response:
    sent = _sent(_find(call, mail_id).row)
    if not sent:
        raise HTTPException(404, "Incoming mail is shown only as text.")
    html = standalone_page(sent.html, sent.images)
    return HTMLResponse(html, headers={"Content-Security-Policy": _MAIL_POLICY})


def _act(call: Call, action: Callable[[], list[str]]) -> Response:
    """Then show the mail that the form names, or else the list.

    What was tried in vain is told as a setback: it is no success, and yet something was done.
    """
    mail_id, setbacks = call.text("mail") and _find(call, call.text("mail")).line.id, []

    def attempt() -> list[str]:
        try:
            return action()
        except (stuck_mail.InVain, MailboxError) as setback:
            setbacks.append(str(setback))
            raise

    def again() -> Response:
        if setbacks:
            call.problem, call.typed = "", {}
            flush(call.host, call.now, Tick())
        return _one_mail(call, mail_id, setbacks) if mail_id else _queue(call, setbacks)

    return call.act(attempt, f"/mail/{mail_id}" if mail_id else "/mail", again)


def _seen(call: Call) -> stuck_mail.Seen:
    return stuck_mail.Seen(call.text("seen"), call.number("open_turn"))


def _what_came_of_retry(call: Call, tried: list[mail_log.MailLine]) -> str:
    if not tried:
        raise Refused("No mail is undelivered, so there was none to try again.")
    if tried[0].kind == INCOMING:
        return stuck_mail.what_came_of(call.host, tried[0].id)
    unsent = [line for line in tried if line.status != OutboxStatus.SENT]
    said = f"Tried {plural(len(tried), 'mail')} again, and sent {len(tried) - len(unsent):,}."
    if unsent:
        raise stuck_mail.InVain(
            f"{said} {unsent[0].id}, to {unsent[0].address}, is {unsent[0].status}. {unsent[0].note}".strip()
        )
    return f"It was sent to {tried[0].address}, as {tried[0].id}." if call.text("mail") else said


def _zones(call: Call) -> dict[str, str]:
    return {hosting.name: hosting.timezone for hosting in list_campaigns(call.host)}


def _find(call: Call, mail_id: str) -> mail_log.MailFile:
    with or_not_found():
        return mail_log.find_mail(call.host, mail_id)


def _sent(row: mail_log.Row) -> Rendered | None:
    return as_sent(row) if isinstance(row, OutboxMail) else None
