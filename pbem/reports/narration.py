"""The referee's words as story: paragraphs and pictures, under the action that they answer."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from pbem.engine.acts import RulingMade
from pbem.engine.events import EVERYONE, Act, Event
from pbem.engine.names import shown
from pbem.engine.questions import QuestionAnswered
from pbem.engine.rulings.narrate import Narrated
from pbem.engine.rulings.undo import RulingUndone
from pbem.engine.story import Block, Picture, Prose
from pbem.engine.text import gist, paragraphs

STORY = (QuestionAnswered, Narrated)
MOST_SHOWN = 8
"""Pictures in one mail. The latest are kept."""


def without_unsaid(events: Sequence[Event]) -> Sequence[Event]:
    """Less the words that the referee has taken back."""
    if not (undone := {event.number for event in events if type(event) is RulingUndone}):
        return events
    kept, is_unsaid = [], False
    for event in events:
        if isinstance(event, Act):
            is_unsaid = type(event) is RulingMade and event.is_words and event.number in undone
        if not is_unsaid:
            kept.append(event)
    return kept


def narration(events: Iterable[Event], reader: str, pictures: Mapping[str, bytes]) -> list[Block]:
    """`events` are those that this reader sees."""
    blocks: list[Block] = []
    going_with: Sequence[str] = ()
    last_asked = 0
    for event in events:
        if type(event) is RulingMade:
            going_with = event.pictures
        elif isinstance(event, STORY):
            asked = event.id if isinstance(event, QuestionAnswered) else 0
            if isinstance(event, QuestionAnswered) and asked != last_asked:
                who = "You" if reader == event.seen_by[0] else shown(event.character)
                blocks.append(action(who, gist(event.question) if event.added else event.question))
            first, *rest = paragraphs(words_of(event))
            blocks += [Prose(first, _lead(event, follows=bool(blocks))), *map(Prose, rest)]
            last_asked = asked
            blocks += (_picture(pictures.get(name)) for name in going_with)
    surplus = [at for at, block in enumerate(blocks) if isinstance(block, Picture)][:-MOST_SHOWN]
    return [_picture(None) if at in surplus else block for at, block in enumerate(blocks)]


def words_of(event: QuestionAnswered | Narrated) -> str:
    return event.answer if isinstance(event, QuestionAnswered) else event.words


def _lead(event: QuestionAnswered | Narrated, *, follows: bool) -> str:
    """A reader must know what his companions do not, and where one piece ends."""
    if isinstance(event, QuestionAnswered):
        return "To you alone" if event.secret else ""
    if EVERYONE in event.seen_by:
        return "To everyone" if follows else ""
    return "To you alone" if len(event.seen_by) == 1 else "To you and others"


def action(who: str, text: str, note: str = "") -> Prose:
    return Prose(f'"{text}"{note}', lead=who, quoted=True)


def _picture(data: bytes | None) -> Block:
    if data is None:
        return Prose("(A picture came with this.)")
    return Picture("The referee's picture", (), partial(bytes, data))
