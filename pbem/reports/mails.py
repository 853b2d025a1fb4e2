"""Mails that give a player results: his story, his dice and `report.json`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import msgspec

from pbem.engine.json_forms import roll_line
from pbem.engine.order import Throw
from pbem.engine.reading.grammar import order_book
from pbem.engine.story import Prose, Rendered
from pbem.engine.streams import owner_of
from pbem.reports.envelope import Envelope
from pbem.reports.receipt import Held
from pbem.reports.templates import Templates
from pbem.reports.visibility import Account, Accounts
from pbem.reports.wording import with_summary, wording_printed

# Gmail clips HTML above 102 KB, and the transfer encoding adds to what is counted here.
MAX_HTML_BYTES = 78_000
_ROLLS_IN_HTML = 150
_GIST = 120


@dataclass(frozen=True, slots=True)
class Occasion:
    """What is the same for every reader."""

    template: str
    turn: int
    deadline: str
    """The next one, in ISO 8601."""
    chain: str
    referee_plays: bool = False
    held: Mapping[str, Sequence[Held]] = field(default_factory=dict)
    """By player."""
    redone: bool = False


def report_context(accounts: Accounts, account: Account, occasion: Occasion) -> dict[str, Any]:
    campaign, game = accounts.campaign, accounts.game
    character = campaign.latest(account.player)
    if (sheet := account.story.sheet) is None:
        sheet = game.describe(account.view) if character else []
    return {
        "occasion": occasion,
        "account": account,
        "story": account.story,
        "held": occasion.held.get(account.player, ()),
        "character": character,
        "sheet": sheet,
        "dilemma": account.dilemma,
        "rolls": [
            roll_line(roll, number, accounts.roll_text) for number, roll in enumerate(account.rolls, 1)
        ],
        "shared_rolls": [
            n for n, roll in enumerate(account.rolls, 1) if owner_of(roll.stream) != account.player
        ],
        "html_rolls": _ROLLS_IN_HTML,
        "brief": False,
        "story_first": game.free_form,
        "reproducible": campaign.reproducible,
        "rolls_at_once": issubclass(order_book(game).orders[Throw.verb], Throw),
        "check_order": "CHECK DICE" if "CHECK" in order_book(game).spellings else "CHECK",
    }


def render_report(
    templates: Templates,
    accounts: Accounts,
    account: Account,
    address: str | None,
    envelope: Envelope,
    occasion: Occasion,
    told: Sequence[str] = (),
    **more: Any,
) -> Rendered:
    context = report_context(accounts, account, occasion) | more
    context["told"] = told
    subject, text = templates.text(occasion.template, envelope, **context)
    # The template has now numbered the buttons, in whatever order it prints them.
    report = accounts.report_json(
        account,
        turn=occasion.turn,
        address=address,
        deadline=occasion.deadline,
        chain=occasion.chain,
        numbering=envelope.number,
    )
    html, images = templates.html(occasion.template, envelope, subject, **context)
    # The text part always has everything. The HTML gives up its rolls, others' words and then its days.
    terse = _terse(account)
    for smaller in ({"html_rolls": 0}, {"account": terse}, {"brief": True}):
        if len(html.encode()) > MAX_HTML_BYTES:
            context |= smaller
            html, images = templates.html(occasion.template, envelope, subject, **context)
    report = with_summary(report, account.story)
    kind = occasion.template if occasion.template in ("report", "welcome") else "news"
    report |= {"kind": kind, "printed": wording_printed(report, text, html)}
    attachments = {"report.json": msgspec.json.format(msgspec.json.encode(report), indent=0)}
    if len(context["rolls"]) > context["html_rolls"]:
        attachments["rolls.txt"] = "".join(f"{line}\n" for line in context["rolls"]).encode()
    if context["account"] is terse:
        attachments["rolls-and-days.txt"] = text.encode()
    return Rendered(subject, text, html, images, attachments)


def _terse(account: Account) -> Account:
    return replace(
        account,
        messages=list(map(_gist, account.messages)),
        notes=list(map(_gist, account.notes)),
        news=list(map(_gist, account.news)),
        narration=[replace(b, text=_gist(b.text)) if isinstance(b, Prose) else b for b in account.narration],
    )


def _gist(text: str) -> str:
    return text if len(text) <= _GIST else f"{text[:_GIST]}… (see rolls-and-days.txt)"
