"""A referee's reply to what a receipt left open: rulings to confirm or give a reason for, and held words."""

import re
from collections.abc import Sequence
from functools import cached_property

from pbem.engine.reading.findings import Finding, Line, Remark, Unsure
from pbem.engine.reading.grammar import Book
from pbem.engine.reading.offers import Offers
from pbem.host.core.keys import CODE
from pbem.host.core.sitting import Sitting
from pbem.host.inbound.commands import Confirm
from pbem.host.inbound.refereeing import talk
from pbem.host.inbound.refereeing.readers import TO_ALL, Readers
from pbem.host.inbound.refereeing.rulings import HIS_CALL, Cancel, Why
from pbem.host.outbound.outbox import as_sent
from pbem.reports.receipt import ToConfirm
from pbem.store.tables import Confirmation, OutboxMail

_RULING_MADE = re.compile(r"^- Ruling ([0-9]{1,9}): ", re.MULTILINE)
_MOST_UNDONE = 4


class FollowUp:
    def __init__(
        self, sitting: Sitting, receipt: OutboxMail | None, book: Book, offers: Offers, readers: Readers
    ) -> None:
        self._sitting, self._receipt, self._book = sitting, receipt, book
        self._offers, self._readers = offers, readers

    @cached_property
    def held(self) -> list[Sequence[str]]:
        """The ways that it offered to send words of his."""
        return [orders for orders in self._buttons if self._readers.speech(orders[-1])]

    def still_to_confirm(self) -> list[ToConfirm]:
        asked = (self._sitting.session.get(Confirmation, code) for code in self._codes)
        return [ToConfirm(x.code, x.lines[::2]) for x in asked if x and x.expires_at >= self._sitting.now]

    def settled(self, found: list[Finding], loose: list[str]) -> tuple[list[Finding], list[str]]:
        """With its code in place of a yes or a no, and its rulings above a bare reason. Then what is left."""
        lines = [each for each in found if isinstance(each, Line)]
        if lines and all(each.order is Why for each in lines):
            waiting = (text for way in self._buttons if way[-1] == HIS_CALL for text in way[:-1])
            return [*map(self._line, waiting), *found], loose
        bare = [each for each in lines if each.order in (Confirm, Cancel) and not CODE.search(each.text)]
        said, rest = [*loose[:1], *(each.text for each in bare)], [x for x in found if x not in bare]
        yes = next(filter(None, map(talk.yes_in, said)), None)
        if yes and self._codes and (yes.to_all or len(self._codes) == 1):
            loose = [*filter(None, [yes.rest]), *loose[1:]] if loose and talk.yes_in(loose[0]) else loose
            unsaid = [Unsure(yes.typed, "That does not say who is to read your words.", self.held)]
            confirmed = (self._line(f"{Confirm.verb} {code}") for code in self._codes)
            return [*confirmed, *rest, *unsaid * bool(self.held and not loose)], loose
        if not yes and any(map(talk.is_no, said)) and (self._codes or self.held):
            dropped = (self._line(f"{Cancel.verb} {code}") for code in self._codes)
            return [*dropped, *rest, *map(Remark, loose)], []
        for line in bare:  # With nothing to drop, "Cancel that" is for a ruling that has been made.
            if undo := talk.undo_in(line.text):
                found[found.index(line)] = self._line(undo)
        return found, loose

    def undoing(self, line: Line) -> Finding:
        """A bare `UNDO` is for what the receipt told of."""
        told = _RULING_MADE.findall(as_sent(self._receipt).text) if self._receipt else []
        made = [f"UNDO {number}" for number in told]
        if made[1:]:
            ways = [*([each] for each in made[-_MOST_UNDONE:]), made[::-1]]
            return Unsure(line.typed or line.text, "That mail tells of several rulings.", ways)
        return self._line(made[0], line.typed) if made else line

    def picked(self, words: str) -> list[Sequence[str]]:
        """The ways to send held words that fit "just to her", "Wren" or "everyone"."""
        named = self._readers.named_in(words.title()) if self.held else []
        names = [word for player in named for word in self._sitting.label(player).lower().split()]
        if not self.held or (is_private := talk.privacy_in(words, names)) is None:
            return []
        fitting = []
        for way in self.held:
            alone = [x.readers[0] for x in map(self._readers.speech, way) if x and x.is_private]
            if bool(alone) is is_private and set(named) <= set(alone):
                fitting.append(way)
        return [way for way in fitting if way[0].startswith(TO_ALL) and not is_private] or fitting

    @cached_property
    def _buttons(self) -> list[Sequence[str]]:
        """The orders of each, if they still count."""
        buttons, doubt = self._offers.offered() if self._receipt else ((), "")
        return [] if doubt else [each.orders for each in buttons]

    @cached_property
    def _codes(self) -> list[str]:
        return [way[0].split()[1] for way in self._buttons if way[0].startswith(f"{Confirm.verb} ")]

    def _line(self, text: str, typed: str = "") -> Line:
        return Line(text, self._book.kind_of(text), typed)
