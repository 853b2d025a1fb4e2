"""What the referee has ruled and answered, to be read again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pbem.engine.acts import ContentAdded, RulingMade
from pbem.engine.events import Event
from pbem.engine.questions import QuestionAnswered, QuestionAsked
from pbem.engine.rulings.answer import Answer
from pbem.engine.rulings.undo import RulingUndone
from pbem.host.core.sitting import StoredCampaign
from pbem.host.queries.log_index import Found, index_of
from pbem.reports.doings import numbered


@dataclass(frozen=True)
class Ruled:
    at: Found
    voided: bool
    text: str
    why: str = ""
    asked: QuestionAsked | None = None
    """What the text answers."""
    title: str = ""
    """With its number."""
    undone: bool = False


def find_rulings(stored: StoredCampaign) -> list[Found]:
    """The latest first."""
    return index_of(stored).events(RulingMade, ContentAdded)[::-1]


def read_rulings(stored: StoredCampaign, found: Iterable[Found]) -> list[Ruled]:
    questions = [each.seq for each in index_of(stored).events(QuestionAsked)]
    undone = (_event(stored, each.seq) for each in index_of(stored).events(RulingUndone))
    numbers = {each.number for each in undone if isinstance(each, RulingUndone)}
    return [_read(stored, at, questions, numbers) for at in found]


def _read(stored: StoredCampaign, at: Found, questions: list[int], undone: set[int]) -> Ruled:
    act = _event(stored, at.seq)
    if not isinstance(act, RulingMade):
        assert isinstance(act, ContentAdded)
        return Ruled(at, at.voided, "Content was added", act.why)
    why = "" if act.is_words else act.why
    ruled = Ruled(
        at, at.voided and not act.is_words, act.ruling.text, why, None, numbered(act), act.number in undone
    )
    if act.ruling.verb == Answer.verb and isinstance(answer := _event(stored, at.seq + 1), QuestionAnswered):
        earlier = (_event(stored, seq) for seq in reversed(questions) if seq < at.seq)
        asked = next(each for each in earlier if isinstance(each, QuestionAsked) and each.id == answer.id)
        return replace(ruled, text=answer.answer, asked=asked)
    return ruled


def _event(stored: StoredCampaign, seq: int) -> Event:
    return next(stored.log.events(seq - 1, seq))
