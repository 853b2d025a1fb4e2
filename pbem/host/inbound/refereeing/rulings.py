"""Carrying out a referee's mail. Words go at once. The rest waits for `CONFIRM`, in case his key is out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Self

from pbem.engine.acts import WORDS, read_ruling
from pbem.engine.errors import Refused
from pbem.engine.game import Game
from pbem.engine.order import Order, Ruling
from pbem.engine.reading.exact import exact_text
from pbem.engine.reading.findings import Finding, Line, Unsure
from pbem.engine.reading.grammar import Book, ruling_book, unclaimed
from pbem.engine.rulings.undo import Undo
from pbem.engine.story import Suggestion
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.host.campaign.rulings import make_ruling, whom
from pbem.host.inbound.commands import COMMANDS
from pbem.host.inbound.confirming import redeem
from pbem.host.inbound.refereeing import clock, table, talk
from pbem.host.inbound.refereeing.announce import Announce
from pbem.host.inbound.refereeing.control import Control
from pbem.host.inbound.refereeing.status import Overview
from pbem.host.inbound.reply import Command, Reply
from pbem.reports.doings import described
from pbem.reports.receipt import Doubt, Mistake
from pbem.store.seeds import ThrowAwaySeeds
from pbem.store.statuses import ConfirmationKind

_COMMANDS = (
    *(Overview, Announce, clock.Extend, clock.Pause, clock.Resume, clock.Run, clock.Redo),
    *(table.Invite, table.Replace, table.ChangeSetting),
)
HIS_CALL = "WHY the referee's call"
_NO_REASON = "It needs a reason, which those whom it reaches are shown. Reply with WHY and your reason."
_ONLY_STORY = "That went as story, and changed no sheet. To change one, write a ruling. HELP lists them."


class Why(Order, frozen=True):
    reason: str

    verb = "WHY"
    aliases = ("BECAUSE", "REASON")
    syntax = "WHY reason"
    help = "Gives the reason for the rulings above it. Those that come with words of yours need none."
    example = "WHY the trap was misread"
    free_text = True

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        reason = words.text("the reason")
        return cls(f"because {reason}" if reason.startswith("of ") else reason)


class Cancel(Command, frozen=True):
    code: str

    verb = "CANCEL"
    syntax = "CANCEL code"
    help = 'Drops rulings that wait for that code. So does "no", in reply to their receipt.'
    example = "CANCEL K7PQ2XMA"
    for_referee = True

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        return cls(words.word("the code of the rulings").upper())

    def run(self, reply: Reply) -> None:
        asked = redeem(reply.sitting, reply.person, self.code)
        if asked.kind is not ConfirmationKind.RULINGS:
            raise Refused("That code is for a held mail, and not for rulings.")
        reply.note(f"Dropped, and not done: {'; '.join(asked.lines[::2])}")


def referees_book(game: Game[Any, Any]) -> Book:
    shared = [command for command in COMMANDS if command.for_referee]
    own = unclaimed((*_COMMANDS, Cancel), game.rulings)
    return Book(game, [*ruling_book(game).orders.values(), Why, *own, *shared])


def read_rulings(reply: Reply, found: Sequence[Finding], pictures: Sequence[bytes]) -> None:
    explained = _with_reasons(reply, [each for each in found if isinstance(each, Line)])
    words = [(line, why) for line, why in explained if line.order and line.order.verb in WORDS]
    _say(reply, words, pictures)
    held = (way[-1] for each in found if isinstance(each, Unsure) for way in each.choices)
    later, has_story = [], reply.has_told or any(text.startswith(WORDS) for text in held)
    for line, why in (each for each in explained if each not in words):
        if issubclass(line.order or Order, Ruling | Control):
            is_told = has_story and issubclass(line.order or Order, Ruling) and line.order is not Undo
            later.append((line, why or "it follows from the story" * is_told))
        else:
            with _noting_refusal(reply, line.text), reply.attempt():
                command = reply.book.verbatim().parse(line.text, reply.sitting.campaign)
                assert isinstance(command, Command)
                command.run(reply)
    if reply.has_told and not later and any(talk.speaks_of_figures(line.text) for line, _ in words):
        reply.receipt.warnings.append(_ONLY_STORY)
    if later and (good := list(_try_out(reply, later))):
        stored = [part for text, why, _ in good for part in (text, why)]
        reply.ask_to_confirm(ConfirmationKind.RULINGS, stored, [shown for *_, shown in good])


def make_rulings(reply: Reply, stored: Sequence[str]) -> None:
    """If none can be made, refuse, which leaves their code good. No turn is run past one that fails."""
    mistakes: list[Mistake] = []
    for text, why in zip(stored[::2], stored[1::2], strict=True):
        kind = reply.book.kind_of(text) or Order
        try:
            if mistakes and kind in (clock.Run, clock.Redo):
                raise Refused("It was not done, since a line above it failed.")
            with reply.attempt():
                reply.note(" ".join(_carry_out(reply, kind, text, why)))
        except Refused as refusal:
            mistakes.append(Mistake(text, str(refusal)))
    if len(mistakes) == len(stored[::2]):
        raise Refused(" ".join(f'"{each.line}": {each.reason}' for each in mistakes))
    reply.receipt.mistakes += mistakes


def _carry_out(reply: Reply, kind: type[Order], text: str, why: str) -> list[str]:
    if not issubclass(kind, Control):
        return make_ruling(reply.sitting, text, why, by=reply.person)
    control = reply.book.parse(text, reply.sitting.campaign)
    assert isinstance(control, Control)
    return control.carry_out(reply, why)


@contextmanager
def _noting_refusal(reply: Reply, line: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        reply.receipt.mistakes.append(Mistake(line, str(refusal)))


def _with_reasons(reply: Reply, lines: Sequence[Line]) -> list[tuple[Line, str]]:
    """A reason is for the lines above it. One that is written first serves for what is below it."""
    explained: list[tuple[Line, str]] = []
    unexplained: list[Line] = []
    reason = ""
    for line in lines:
        if line.order is not Why:
            unexplained.append(line)
            continue
        with _noting_refusal(reply, line.text):
            why = reply.book.parse(line.text, reply.sitting.campaign)
            assert isinstance(why, Why)
            reason = why.reason
            explained += [(each, reason) for each in unexplained]
            unexplained = []
    return explained + [(each, "" if explained else reason) for each in unexplained]


def _say(reply: Reply, words: Sequence[tuple[Line, str]], pictures: Sequence[bytes]) -> None:
    """Pictures go only where no reader could be the wrong one."""
    sitting, audiences = reply.sitting, set()
    for line, why in words if pictures else ():
        with suppress(Refused):
            audiences.add(frozenset(read_ruling(sitting.table, line.text, why, verbatim=True).seen_by))
    unsent = pictures
    for line, why in words:
        with _noting_refusal(reply, line.text), reply.attempt():
            shown = unsent if len(audiences) == 1 else ()
            told = make_ruling(sitting, line.text, why, verbatim=True, pictures=shown, by=reply.person)
            reply.note(" ".join(told))
            unsent, reply.has_told = () if shown else unsent, True
    if unsent:
        because = (
            "your words are for different readers" if len(audiences) > 1 else "no answer or narration was"
        )
        reply.receipt.warnings.append(
            f"No picture was sent, since {because}. Send it in a mail with only the words that it goes with."
        )


def _try_out(reply: Reply, lines: Sequence[tuple[Line, str]]) -> Iterator[tuple[str, str, str]]:
    """Play them on a copy, so that each is read after those above it. Give each text, reason and proposal."""
    sitting, log = reply.sitting, reply.sitting.log
    sitting.save()
    seeds = ThrowAwaySeeds(sitting.session, sitting.hosting, sitting.now)
    copy = Table(sitting.game, log.state(), seeds, log.state, log.events)
    book, unexplained = reply.book.within(copy.campaign), []
    for line, why in lines:
        with _noting_refusal(reply, line.text):
            order = book.parse(line.text, copy.campaign)
            if isinstance(order, Control):
                order = order.pinned(reply)
                shown = order.proposal(reply)
                if order.needs_reason and not why:
                    unexplained.append(line.text)
                else:
                    yield exact_text(book, order, copy.campaign), why, shown
                continue
            assert isinstance(order, Ruling)
            if not why and order.changes_state and not isinstance(order, Undo):
                unexplained.append(line.text)
                continue
            text, act = exact_text(book, order, copy.campaign), read_ruling(copy, line.text, why)
            copy.play(act)
            yield (
                text,
                act.why,
                f"{described(act)} This and its reason will reach {whom(sitting, act.seen_by)}.",
            )
    if unexplained:
        offer = Suggestion("Say only that it is your call", [*unexplained, HIS_CALL])
        reply.receipt.doubts.append(Doubt("; ".join(unexplained), _NO_REASON, [offer]))
