"""One request's view of the desk: its host, what was typed, and how to answer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from secrets import token_hex
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request, Response
from fastapi.datastructures import URL
from fastapi.responses import RedirectResponse

from pbem.engine.errors import Refused
from pbem.host.core.faults import explain
from pbem.host.core.host import Host
from pbem.host.core.sitting import Sitting, StoredCampaign, look_at_log, open_campaign
from pbem.host.outbound.troubles import troubles_to_show
from pbem.web.gate import Secrets, matches
from pbem.web.outcomes import Outcome, Outcomes
from pbem.web.pages import page

Clock = Callable[[], datetime]
_MOST_FIELDS = 500


@dataclass
class Desk:
    host: Host
    clock: Clock
    secrets: Secrets = field(default_factory=Secrets)
    outcomes: Outcomes = field(default_factory=Outcomes)
    examined: tuple[datetime, list[tuple[str, str, str]]] | None = None
    """When the doctor last looked, and his findings."""

    def reload(self) -> None:
        with suppress(Refused):  # The doctor names the mistake.
            if self.host.reload():
                self.examined = None


class Call:
    def __init__(self, request: Request, typed: Mapping[str, str]) -> None:
        self.request, self.typed = request, typed
        self.desk: Desk = request.app.state.desk
        self.desk.reload()
        self.host, self.now = self.desk.host, self.desk.clock()
        self.problem = ""
        """Why what was typed was refused."""
        self.faulty = ""
        """The field that was at fault, if that is known."""

    def text(self, name: str) -> str:
        return self.typed.get(name, "").strip()

    def number(self, name: str) -> int | None:
        text = self.text(name)
        if text and not (text.isascii() and text.isdigit() and len(text) < 10):
            raise Refused(
                f'The {name.replace("-", " ")} must be a whole number of up to 9 digits, not "{text[:40]}".'
            )
        return int(text) if text else None

    @contextmanager
    def look_at_log(self, campaign: str) -> Iterator[StoredCampaign]:
        with ExitStack() as stack:
            with or_not_found():
                stored = stack.enter_context(look_at_log(self.host, campaign, self.now))
            yield stored

    @contextmanager
    def look(self, campaign: str) -> Iterator[Sitting]:
        with self.look_at_log(campaign) as stored:  # A campaign that cannot be loaded is not a missing one.
            yield open_campaign(self.host, stored.session, stored.hosting, self.now, rehearsal=True)

    def page(self, template: str, **context: Any) -> Response:
        outcome = self.desk.outcomes.done(self.text("done"))
        return page(
            template,
            400 if self.problem else 200,
            typed=self.typed,
            problem=self.problem,
            faulty=self.faulty,
            posted=self.request.method == "POST",
            outcome=outcome,
            delivery=outcome and outcome.delivery(self.host),
            has_mailbox=bool(self.host.config.mail.smtp),
            troubles=troubles_to_show(self.host, self.now),
            csrf=self.desk.secrets.csrf,
            once=token_hex(8),
            now=self.now,
            **context,
        )

    def act(self, action: Callable[[], Sequence[str]], back: str, again: Callable[[], Response]) -> Response:
        """Do what a form asks, send the mail and go `back`. If that is refused, show the form `again`."""
        once = self.text("once") or token_hex(8)
        key = sha256(ascii((self.request.url.path, self.typed, once)).encode()).hexdigest()[:16]
        outcome = self.desk.outcomes.of(key, Outcome(self.now, once))
        try:
            outcome.bring_about(self.host, self.now, action)
        except Exception as error:
            if not (problem := explain(error)):
                raise
            if not outcome.done:
                self.problem, self.faulty = problem, error.subject if isinstance(error, Refused) else ""
                self.typed = {"form": self.request.url.path.rpartition("/")[2], **self.typed}
                return again()
            outcome.warnings = [problem]
        return RedirectResponse(URL(back).include_query_params(done=key), 303)


@contextmanager
def or_not_found() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise HTTPException(404, str(refusal)) from None


async def read_call(request: Request) -> Call:
    """Every route depends on this, so that no form can miss the check."""
    if request.method == "GET":
        return Call(request, dict(request.query_params))
    form = await request.form(max_files=1, max_fields=_MOST_FIELDS)
    call = Call(request, {name: value for name, value in form.items() if isinstance(value, str)})
    if not matches(call.text("csrf"), call.desk.secrets.csrf):
        raise HTTPException(403, "This form is not from this desk, or is out of date. Load its page again.")
    return call


Calling = Annotated[Call, Depends(read_call)]
