"""For the referee: what players did of their own accord, and what he has ruled."""

from collections.abc import Iterable, Sequence

from pbem.engine.acts import WORDS, OrderPerformed, RulingMade
from pbem.engine.dice import Rolled
from pbem.engine.events import EVERYONE, Act, Event
from pbem.engine.names import shown
from pbem.engine.orders.roll import RollAnnounced
from pbem.engine.rulings.undo import RulingUndone, Undo
from pbem.engine.text import gist, paragraphs, plural

ASKING_VERBS = ("ROLL", "TEST", "SAVE", "BENE")
MOST_LISTED = 100


def players_doings(events: Iterable[Event]) -> list[str]:
    """The rolls that they asked for, and what their instant orders did that is not in the news."""
    told, act, was_roll = [], Act(), False
    for event in events:
        if isinstance(event, Act):
            act, was_roll = event, False
        elif isinstance(act, RulingMade):
            continue
        elif type(event) is Rolled:
            if was_roll := event.order.partition(" ")[0] in ASKING_VERBS:
                dice, _, sum_ = event.arithmetic().partition(": ")
                result = sum_ if dice in event.order.split() else event.arithmetic()
                told.append(f"{shown(event.actor)}, {event.order}: {result}")
        elif isinstance(act, OrderPerformed) and not (was_roll or type(event) is RollAnnounced):
            told += [event.tell()] if EVERYONE not in event.seen_by else []
    return _shortened([line for line in told if line])


def rulings_made(events: Sequence[Event]) -> list[str]:
    undone = {event.number for event in events if type(event) is RulingUndone}
    return _shortened(
        [
            f"{numbered(act)}: {described(act)}" + " It is undone." * (act.number in undone)
            for act in events
            if type(act) is RulingMade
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
