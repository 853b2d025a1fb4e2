"""A campaign's open turn, and what a referee does in it."""

from contextlib import suppress

from fastapi import APIRouter, Response

from pbem.engine.errors import Refused
from pbem.engine.names import quoted
from pbem.engine.questions import waiting
from pbem.engine.reading.grammar import ruling_book
from pbem.engine.text import one_line, plural
from pbem.engine.words import MAX_TEXT
from pbem.host.campaign import campaigns, rulings, turns
from pbem.host.campaign.redo import redo as redo_turn
from pbem.host.core.identity import referee_plays
from pbem.host.core.schedule import Delay, spoken
from pbem.host.core.sitting import AsShown
from pbem.host.queries.mail_flags import flagged_mail, mailbox_news
from pbem.host.queries.past_rulings import find_rulings, read_rulings
from pbem.host.queries.roll_log import asked_rolls
from pbem.host.queries.status import delay_of, list_plans
from pbem.host.tick import run_turn
from pbem.web.desk import Call, Calling
from pbem.web.forms import forms_of, require_tick
from pbem.web.paging import page_of

router = APIRouter()
_MOST_DAYS = 366
_RULINGS_A_PAGE = 40


@router.get("/campaigns/{name}")
def open_turn(call: Calling, name: str) -> Response:
    with call.look(name) as sitting:
        hosting, questions, rolls, recent = sitting.hosting, waiting(sitting.campaign), {}, []
        with suppress(Refused):  # Damage far back in the log, which Verify names, must not stop play.
            rolls = {each.id: asked_rolls(sitting, each.player, each.turn) for each in questions}
            made = read_rulings(sitting, (at for at in find_rulings(sitting) if at.turn == hosting.turn))
            recent = [each for each in made if not each.voided]
        return call.page(
            "campaign",
            hosting=hosting,
            campaign=sitting.campaign,
            title=sitting.game.title,
            delay=delay_of(hosting, call.now),
            referee_plays=referee_plays(sitting),
            plans=list_plans(sitting),
            flags=flagged_mail(sitting),
            mailbox=mailbox_news(call.host, call.now, hosting.timezone),
            questions=questions,
            rolls=rolls,
            briefs={each.id: sitting.game.brief(sitting.campaign, each.id) for each in questions},
            rulings=list(ruling_book(sitting.game).orders.values()),
            recent=recent,
            most_text=MAX_TEXT,
        )


@router.get("/campaigns/{name}/rulings")
def past_rulings(call: Calling, name: str) -> Response:
    with call.look_at_log(name) as stored:
        found = page_of(find_rulings(stored), call.number("page"), _RULINGS_A_PAGE)
        return call.page(
            "rulings", hosting=stored.hosting, found=found, made=read_rulings(stored, found.items)
        )


@router.get("/campaigns/{name}/preview")
def preview(call: Calling, name: str) -> Response:
    with call.look_at_log(name) as stored:
        hosting = stored.hosting
    return call.page("preview", hosting=hosting, sections=turns.preview(call.host, name, call.now))


form = forms_of(router, "", open_turn)


@form
def answer(call: Call, shown: AsShown) -> list[str]:
    text = f'ANSWER "{call.number("question") or 0}" {call.text("answer")}'
    return _rule(call, shown, text, "")


@form
def rule(call: Call, shown: AsShown) -> list[str]:
    return _rule(call, shown, call.text("ruling"), call.text("why"))


@form
def orders(call: Call, shown: AsShown) -> list[str]:
    if not (character := call.text("character")):
        raise Refused("Choose whose orders they are.")
    if ";" in call.text("orders"):
        raise Refused("A semicolon would part a line into two orders. Use a comma, or begin a new line.")
    lines = filter(None, map(one_line, call.text("orders").splitlines()))
    return _rule(call, shown, f"ORDERS {quoted(character)} {'; '.join(lines)}", call.text("why"))


@form
def announce(call: Call, shown: AsShown) -> list[str]:
    players = campaigns.announce(call.host, shown, call.text("announcement"), call.now)
    return [f"The announcement is written to {plural(players, 'player')}."]


@form
def extend(call: Call, shown: AsShown) -> list[str]:
    days = call.number("days") or 0
    if not 0 < days <= _MOST_DAYS:
        raise Refused(f"A deadline can move by 1 to {_MOST_DAYS} days.")
    return [f"The deadline is now {turns.extend(call.host, shown, Delay(days), call.now)}."]


@form
def pause(call: Call, shown: AsShown) -> list[str]:
    campaigns.pause(call.host, shown, call.now)
    return ["The campaign is paused. Orders are still taken."]


@form
def resume(call: Call, shown: AsShown) -> list[str]:
    hosting = campaigns.resume(call.host, shown, call.now)
    return [f"Turn {hosting.turn} is open until {spoken(hosting.deadline, hosting.timezone)}."]


@form
def run(call: Call, shown: AsShown) -> list[str]:
    require_tick(call, "run the turn before its deadline")
    done = run_turn(call.host, shown, shown.turn or 0, call.now)
    return [f"Ran turn {turn}." for _, turn in done.turns]


@form
def redo(call: Call, shown: AsShown) -> list[str]:
    require_tick(call, "void the last turn")
    reopen = bool(call.text("reopen"))
    lost = redo_turn(call.host, shown, call.text("why"), call.now, reopen=reopen)
    return [f"The last turn is voided, and {'is open again' if reopen else 'has run again'}.", *lost]


def _rule(call: Call, shown: AsShown, text: str, why: str) -> list[str]:
    return rulings.rule(call.host, shown, text, why, call.now, verbatim=True)
