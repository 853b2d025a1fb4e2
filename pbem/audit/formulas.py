"""Holding a roll to the notation that it states, and that notation to the orders that asked for it."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from pbem.audit.difference import quoted
from pbem.audit.mailed import Mailed, MailedStream
from pbem.audit.verdict import Disagreement, Verdict
from pbem.engine.dice import Modifier, Rolled
from pbem.engine.errors import Refused
from pbem.engine.formula import Formula
from pbem.engine.game import Game
from pbem.engine.notation import read_notation
from pbem.engine.orders.roll import ASKED_ROLL, NEXT_ROLL, DiceOrder, Roll
from pbem.engine.text import listed, plural

# Canonical text has its keywords in capitals, and none but "dF" in its dice.
_DICE = r"([0-9](?:[^A-Z\n]|(?<=d)F)*?)(?= [A-Z]|$)"
_IN_A_PLAN = re.compile(rf"\b{Roll.verb} {_DICE}", re.MULTILINE)
_AT_ONCE = re.compile(rf"([A-Z ]+) {_DICE}")
_BY_THE_REFEREE = re.compile(rf"{Roll.verb} (?>{_DICE}) BY ")
_LONGEST_NOTATION = 1200


def notation_fault(roll: Rolled) -> str:
    """What is wrong with a roll by its own notation. It has one sound face for each of its dice."""
    if not roll.notation:
        return "it is a repeat, but has no notation" if roll.repeat else ""
    formula = _canonical(roll.notation)
    if formula is None or formula.repeats != 1:
        return f"its notation, {quoted(roll.notation)}, is not as pbem writes it"
    return _misfit(roll, formula)


def check_repeats(rolls: Sequence[Rolled]) -> None:
    """A roll that is made six times must show all six, in order."""
    at = 0
    while at < len(rolls):
        first = rolls[at]
        times = first.repeat[1] if first.repeat else 1
        run = [(roll.stream, roll.notation, roll.repeat) for roll in rolls[at : at + max(times, 1)]]
        due = [(first.stream, first.notation, (nth, times)) for nth in range(1, len(run) + 1)]
        if first.repeat and (run != due or len(run) != times):
            raise Disagreement(f"Roll #{at + 1} is one of {times}, which are not all shown in order.")
        at += len(run)


def check_asked(
    report: Mailed, rolls: Sequence[Rolled], game: Game[Any, Any] | None, verdict: Verdict
) -> None:
    """The reader's faces follow from his input, so the dice that it asks for cannot have been rewritten."""
    carries_plans = game is None or type(game).carried_plan is not Game.carried_plan
    verbs = {Roll.verb, *(each.verb for each in (game.orders if game else ()) if issubclass(each, DiceOrder))}
    own = {stream.id: stream for stream in report.own_streams}
    fitting, unasked = 0, []
    for stream_id, numbered in groupby(enumerate(rolls, 1), lambda each: each[1].stream):
        if not (stream := own.get(stream_id)):
            continue
        if _is_own_throw(stream):
            fitting += _check_thrown(stream, list(numbered))
            continue
        formulas = _asked_in(stream, verbs)
        for number, roll in numbered:
            if not (formulas if stream.between_turns else roll.purpose == ASKED_ROLL):
                continue
            if any(_is_throw_of(roll, formula) for formula in formulas):
                fitting += 1
            elif carries_plans and report.turn > 1 and not stream.between_turns:
                unasked.append(f"#{number}")
            else:
                asked = listed([str(formula) for formula in formulas[:10]]) or "no dice"
                raise Disagreement(
                    f"Roll #{number} ({roll.arithmetic()[:200]}) is not what was ordered: "
                    f"the input of stream {stream.id} asks for {asked}."
                )
    if fitting:
        verdict.checked.append(f"The dice and modifiers of {plural(fitting, 'roll')} are those ordered.")
    if unasked:
        verdict.unchecked.append(
            f"That you ordered {listed(unasked)}. This turn's orders ask for no such dice, so they are "
            "right only if a plan from an earlier turn did."
        )


def _is_own_throw(stream: MailedStream) -> bool:
    text = stream.input or ""
    return stream.between_turns and text.startswith(f"{Roll.verb} ") and not _BY_THE_REFEREE.match(text)


def _check_thrown(stream: MailedStream, numbered: Sequence[tuple[int, Rolled]]) -> int:
    """The `ROLL`s of one mail are made in the order written, with none left out. Return how many."""
    texts = (stream.input or "").removeprefix(f"{Roll.verb} ").split(NEXT_ROLL)
    formulas = [_canonical(text.partition(" FOR ")[0]) for text in texts]
    due = [formula for formula in formulas for _ in range(formula.repeats if formula else 1)]
    if len(due) != len(numbered):
        raise Disagreement(
            f"The input of stream {stream.id} asks for {plural(len(due), 'roll')}, not {len(numbered)}."
        )
    for formula, (number, roll) in zip(due, numbered, strict=True):
        if not (formula and roll.purpose == ASKED_ROLL and _is_throw_of(roll, formula)):
            raise Disagreement(
                f"Roll #{number} ({roll.arithmetic()[:200]}) is not what was ordered: "
                f"the input of stream {stream.id} asks for {formula or 'no dice'} there."
            )
    return len(due)


def _asked_in(stream: MailedStream, verbs: Collection[str]) -> list[Formula]:
    """Between turns an input is one order. In a plan, a `ROLL` may stand inside another."""
    if stream.between_turns:
        found = _AT_ONCE.match(stream.input or "")
        texts = [found[2]] if found and found[1] in verbs else []
    else:
        texts = _IN_A_PLAN.findall(stream.input or "")
    return list(filter(None, map(_canonical, dict.fromkeys(texts))))


def _canonical(text: str) -> Formula | None:
    with suppress(Refused):
        formula = read_notation(text[:_LONGEST_NOTATION], any_game=True).formula
        return formula if str(formula) == text else None
    return None


def _is_throw_of(roll: Rolled, formula: Formula) -> bool:
    times = roll.repeat[1] if roll.repeat else 1
    return (roll.notation, times) == (formula.notation, formula.repeats) and not _misfit(roll, formula)


def _misfit(roll: Rolled, formula: Formula) -> str:
    def logged(sides: Sequence[int], first: int) -> list[int]:
        """A 1, which never explodes, stands in for a die that is missing."""
        return [roll.faces[i] if i < len(roll.faces) else 1 for i in range(first, first + len(sides))]

    due = formula.throw(logged)
    if roll.sides != due.sides:
        return f"its dice are not those that {formula} throws when it shows these faces"
    if roll.modifiers != due.modifiers:
        return f"its modifiers are {_told(roll.modifiers)}, but {formula} gives {_told(due.modifiers)}"
    if (roll.against, roll.under, roll.natural) != (formula.against, formula.under, False):
        return f"it is not judged as {formula} is"
    return ""


def _told(modifiers: Sequence[Modifier]) -> str:
    return listed([f"{each.value:+} {each.why}" for each in modifiers])[:200] or "none"
