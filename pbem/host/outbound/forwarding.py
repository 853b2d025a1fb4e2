"""Passing on to the referees each question and roll as it comes, in a mail that he can simply answer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.engine.names import shown
from pbem.engine.plans import DO, plan_of
from pbem.engine.questions import QuestionAnswered, QuestionAsked, waiting
from pbem.engine.story import Facts, Section
from pbem.host.core.identity import also_plays
from pbem.host.core.sitting import Sitting
from pbem.host.outbound.outbox import DAY, post, share_of_one
from pbem.reports.doings import ASKING_VERBS, players_doings
from pbem.store import outbox
from pbem.store.statuses import Lane
from pbem.store.tables import Person

QUESTION, PLAYER = "question", "player"
"""With an id, the topics of such mail, by which a reply finds its reader."""
ASKS = "?"
"""Ends the topic of a mail after which it is not clear whom a referee's plain words would be for."""


def forward(sitting: Sitting, events: Sequence[Event], sender: Person | None = None) -> None:
    """Each question of these events that still waits, and what their `sender` rolled."""
    if not sitting.hosting.forward:
        return
    asked = {event.id for event in events if type(event) is QuestionAsked}
    questions = [each for each in waiting(sitting.campaign) if each.id in asked]
    did = players_doings(events) if sender else []
    for question in questions:
        context: dict[str, Any] = {"question": question, "companions": list(map(shown, question.companions))}
        context["did"] = [*did, *sitting.game.brief(sitting.campaign, question.id)]
        _pass_on(sitting, question.player, f"{QUESTION} {question.id}", context)
    rolls = (each for each in events if type(each) is Rolled)
    if sender and not questions and any(roll.order.startswith(ASKING_VERBS) for roll in rolls):
        _pass_on(sitting, sender.player, f"{PLAYER} {sender.player}", {"question": None, "did": did})


def _pass_on(sitting: Sitting, player: str, topic: str, context: dict[str, Any]) -> None:
    """Past a player's share of the day's mail, it waits for the digest."""
    game, campaign, about = sitting.game, sitting.campaign, sitting.person(player)
    plan = [step.text for step in plan_of(game, campaign, player) if step.verb != DO]
    sheet, about_id = (
        _figures(game.describe(game.view(campaign, player))),
        about.id if about else None,
    )
    for referee in sitting.referees():
        same = {"person_id": referee.id, "about_id": about_id}
        if outbox.count_written(sitting.session, sitting.now - DAY, **same) >= share_of_one(sitting.host):
            continue
        plays = also_plays(sitting, referee)
        if not plays or context["question"]:
            told: dict[str, Any] = context | {"plan": plan, "sheet": sheet}
            told |= dict.fromkeys(("did", "plan", "sheet") if plays else (), ())
            row = post(sitting, referee, "notices/forwarded", name=shown(sitting.label(player)), **told)
            row.topic, row.about_id = topic, about_id


def _figures(sections: Sequence[Section]) -> list[Section]:
    """A sheet without its maps and its advice."""
    kept = ([block for block in each.blocks if isinstance(block, Facts)] for each in sections)
    return [replace(each, blocks=blocks) for each, blocks in zip(sections, kept, strict=True) if blocks]


def tell_fellows(sitting: Sitting, events: Sequence[Event], answerer: str) -> None:
    """Every referee was sent the question, so the others must hear that it has an answer."""
    answers = [event for event in events if type(event) is QuestionAnswered and sitting.hosting.forward]
    for referee in sitting.referees() if answers else ():
        if referee.player != answerer and not also_plays(sitting, referee):
            row = post(sitting, referee, "notices/answered", answer=answers[0])
            row.topic, row.lane = f"{QUESTION} {answers[0].id}" + ASKS * answers[0].secret, Lane.EXTRA
            row.about_id = asker.id if (asker := sitting.person(answers[0].seen_by[0])) else None
