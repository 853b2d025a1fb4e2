"""For the referee: what players did of their own accord, and what he has ruled."""

from collections.abc import Iterable, Sequence

from pbem.engine.acts import WORDS, ContentAdded, OrderPerformed, RulingMade
from pbem.engine.dice import Rolled
from pbem.engine.events import EVERYONE, Act, Event
from pbem.engine.names import shown
from pbem.engine.orders.roll import NEXT_ROLL, RollAnnounced
from pbem.engine.rulings.undo import RulingUndone, Undo
from pbem.engine.text import gist, paragraphs, plural

ASKING_VERBS = ("ROLL", "TEST", "SAVE", "BENE")
MOST_LISTED = 100


def players_doings(events: Iterable[Event]) -> list[str]:
    """The rolls that they asked for, and what their instant orders did that is not in the news."""
    told, act, was_roll, announced = [], Act(), False, 0
    for event in events:
        if isinstance(event, Act):
            act, was_roll, announced = event, False, 0
        elif isinstance(act, RulingMade):
            continue
        elif type(event) is Rolled:
            if was_roll := event.order.partition(" ")[0] in ASKING_VERBS:
                told.append(_roll_line(event, announced if isinstance(act, OrderPerformed) else None))
        elif type(event) is RollAnnounced:
            announced += 1
        elif isinstance(act, OrderPerformed) and not (was_roll or EVERYONE in event.seen_by):
            told.append(event.tell())
    return _shortened([line for line in told if line])


def _roll_line(roll: Rolled, nth: int | None) -> str:
    """`nth` picks its own part of an order that joins all the rolls of a mail."""
    parts = roll.order.split(NEXT_ROLL)
    order = f"ROLL {parts[nth]}" if nth and parts[nth:] else roll.order if nth is None else parts[0]
    dice, _, faces = roll.arithmetic().partition(": ")
    return f"{shown(roll.actor)}, {order}: {faces if f' {dice}' in order else roll.arithmetic()}"


def rulings_made(events: Sequence[Event]) -> list[str]:
    undone = {event.number for event in events if type(event) is RulingUndone}
    return _shortened(
        [
            f"{numbered(act)}: {described(act)}" + " It is undone." * (act.number in undone)
            for act in events
            if type(act) is RulingMade
        ]
        + [
            f"Content was added. Every player reads the reason: {act.why}"
            for act in events
            if type(act) is ContentAdded
        ]
    )


def described(act: RulingMade) -> str:
    """Of long words it has the beginning and the end, by which their writer sees that all went."""
    verb, args = act.ruling.verb, act.ruling.args
    if verb in WORDS:
        words = " ".join(paragraphs(args.get("answer") or args.get("words", "")))
        short = words if len(words) < 130 else f"{gist(words, 70)} {words[-50:].partition(' ')[2]}"
        what = (
            f"{'secret ' * args.get('secret', 0)}answer to question {args['question']}"
            if "question" in args
            else "narration"
        )
        pictures = f", with {plural(len(act.pictures), 'picture')}" * bool(act.pictures)
        return f'{what}{pictures}: "{short}"'
    undone = args.get("ruling") or args.get("words") if verb == Undo.verb else ""
    return act.ruling.text + f', which takes back "{undone}"' * bool(undone) + f" (reason: {act.why})."


def numbered(act: RulingMade) -> str:
    return (f"Ruling {act.number}" if act.number else "Ruling") + f", by co-referee {act.by}" * bool(act.by)


def _shortened(lines: list[str]) -> list[str]:
    more = len(lines) - MOST_LISTED
    return [*lines[:MOST_LISTED], f"And {more:,} more, which the desk shows."] if more > 0 else lines
