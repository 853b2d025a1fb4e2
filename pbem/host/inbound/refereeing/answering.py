"""What a referee's plain words are for. The mail that he answers says so, by its topic or its buttons."""

import re
from collections.abc import Sequence
from functools import cached_property

from pbem.engine.names import quoted
from pbem.engine.questions import standing, waiting
from pbem.engine.reading.findings import Finding, Line, Remark, Unsure
from pbem.engine.reading.offers import Offers
from pbem.engine.reading.reader import Reader
from pbem.engine.reading.recogniser import Recogniser
from pbem.engine.text import PARAGRAPH
from pbem.host.core.keys import CODE
from pbem.host.core.sitting import Sitting
from pbem.host.inbound.commands import Confirm
from pbem.host.inbound.refereeing import talk
from pbem.host.inbound.refereeing.readers import Readers
from pbem.host.inbound.refereeing.reading import Letter
from pbem.host.outbound.forwarding import ASKS, PLAYER, QUESTION
from pbem.host.outbound.outbox import as_sent
from pbem.reports.receipt import ToConfirm
from pbem.store.mail import find_mails
from pbem.store.tables import Confirmation, OutboxMail, Person

_MAILS_SEARCHED = 200
_MOST_OFFERED = 4
_FEWEST_OF_STORY, _MOST_OF_CHAT, _MOST_OF_A_PICK = 3, 4, 12
"""Words."""
_INVITE = re.compile(r"\binvite\b(?=.*@)", re.IGNORECASE)
_RULING_MADE = re.compile(r"^- Ruling ([0-9]{1,9}): ", re.MULTILINE)
_NOT_BY_MAIL = "A campaign cannot be ended by mail. That takes the desk (`pbem campaign end`)."


def answered_by_subject(sitting: Sitting, person: Person, subject: str) -> OutboxMail | None:
    """Some servers rewrite the headers by which a reply names its mail."""
    rows = find_mails(sitting.session, OutboxMail, _MAILS_SEARCHED, person_id=person.id)
    same = [row for row in rows if subject.endswith(row.subject)]
    return same[0] if len({row.topic for row in same}) == 1 and same[0].topic else None


class Answering:
    """A referee's reply to one mail of ours, or to none."""

    def __init__(
        self, sitting: Sitting, answered: OutboxMail | None, sees: Recogniser, offers: Offers
    ) -> None:
        self._sitting, self._answered, self._sees, self._offers = sitting, answered, sees, offers
        self.readers = Readers(sitting, sees.book)
        self._receipt = answered if answered and answered.kind == "receipt" else None
        self._about, _, self._which = (answered.topic if answered else "").removesuffix(ASKS).partition(" ")
        asked = standing(sitting.campaign) if self._about == QUESTION else ()
        self._question = next((each for each in asked if str(each.id) == self._which), None)
        self._heading = f'ANSWER "{self._which}"' if self._question else ""
        if self._about == PLAYER and self._which in sitting.campaign.seats:
            self._heading = self._telling(self._which)

    def read(self, own: Sequence[str], *, has_pictures: bool) -> list[Finding]:
        letter = Letter(own, self._sees, "")
        words = " ".join(letter.loose)  # What he has written beside his rulings decides how it is read.
        if self._heading and not self._may_be_for_pbem(words):
            is_bare = has_pictures and not (words or any(isinstance(x, Line) for x in letter.findings()))
            letter = Letter(["See the picture."] if is_bare else own, self._sees, self._heading)
        found = [*self._confirming(letter), *self._loose(letter.loose)]
        return [self._checked(each) if isinstance(each, Line) else each for each in found]

    def topic(self, found: Sequence[Finding]) -> str:
        """For the receipt, if plain words have a reader. After an aside, they could be more of it."""
        if not self._heading:
            return ""
        said = [self.readers.speech(each.text) for each in found if isinstance(each, Line)]
        plain, last = self.readers.speech(f"{self._heading} more"), next(filter(None, reversed(said)), None)
        return f"{self._about} {self._which}" + ASKS * bool(plain and last and plain.readers != last.readers)

    def still_to_confirm(self) -> list[ToConfirm]:
        """What the answered receipt asked him to confirm, and he has not."""
        asked = (self._sitting.session.get(Confirmation, line.split()[1]) for line in self._codes)
        return [ToConfirm(x.code, x.lines[::2]) for x in asked if x and x.expires_at >= self._sitting.now]

    @cached_property
    def _buttons(self) -> list[Sequence[str]]:
        """The orders of each in the answered receipt, if they still count."""
        buttons, doubt = self._offers.offered() if self._receipt else ((), "")
        return [] if doubt else [each.orders for each in buttons]

    @cached_property
    def _codes(self) -> list[str]:
        return [orders[0] for orders in self._buttons if orders[0].startswith("CONFIRM ")]

    @cached_property
    def _held(self) -> list[Sequence[str]]:
        """The ways that it offered to send words of his."""
        return [orders for orders in self._buttons if self.readers.speech(orders[-1])]

    def _line(self, text: str, typed: str = "", *, offered: bool = False) -> Line:
        return Line(text, self._sees.book.kind_of(text), typed, offered=offered)

    def _checked(self, line: Line) -> Finding:
        if line.text.upper() == "UNDO" and self._receipt:
            made = [f"UNDO {number}" for number in _RULING_MADE.findall(as_sent(self._receipt).text)]
            if made[1:]:
                ways = [*([each] for each in made[-_MOST_OFFERED:]), made[::-1]]
                return Unsure(line.typed or line.text, "That mail tells of several rulings.", ways)
            return self._line(made[0], line.typed) if made else line
        doubt = None if line.offered else self.readers.doubt(line.text)
        is_tapped = doubt and any(line.text in each.orders for each in self._offers.offered()[0])
        return doubt if doubt and not is_tapped else line

    def _may_be_for_pbem(self, words: str) -> bool:
        """As are "Undo that", and a few words in reply to a receipt, such as "Yes, thanks"."""
        assert self._answered
        if self._answered.topic.endswith(ASKS) or talk.undo_in(words):
            return True
        return bool(self._receipt and (0 < len(words.split()) <= _MOST_OF_CHAT or talk.regrets(words)))

    def _confirming(self, letter: Letter) -> list[Finding]:
        """With the code that he was just given in place of a yes, or of a `CONFIRM` that has none."""
        found = letter.findings()
        lines = (each for each in found if isinstance(each, Line) and each.order is Confirm)
        bare = [each for each in lines if not CODE.search(each.text)]
        yes = next(filter(None, map(talk.yes_in, [*letter.loose[:1], *(each.text for each in bare)])), None)
        if not (yes and self._codes and (yes.to_all or len(self._codes) == 1)):
            return found
        if letter.loose and talk.yes_in(letter.loose[0]):
            letter.loose[:1] = filter(None, [yes.rest])
        unsaid = [Unsure(yes.typed, "That does not say who is to read your words.", self._held)]
        rest = (each for each in found if each not in bare)
        return [*map(self._line, self._codes), *rest, *unsaid * bool(self._held and not letter.loose)]

    def _loose(self, paragraphs: list[str]) -> list[Finding]:
        """Words that name no reader may pick a button, or be a greeting. Otherwise he is asked."""
        words = " ".join(paragraphs)
        if invite := _INVITE.search(words):
            return [self._line(f"INVITE {words[invite.end() :]}", words)]
        if undo := talk.undo_in(words):
            return [self._line(undo, words)]
        if len(words.split()) > _MOST_OF_A_PICK:
            return [self._for_whom(paragraphs)]
        if ways := self._picked(words):
            lines = [self._line(text, words, offered=True) for text in ways[0]]
            return [Unsure(words, "That fits more than one way.", ways)] if ways[1:] else [*lines]
        if found := [each for each in Reader(self._sees, self._offers).read(paragraphs) if _is_sure(each)]:
            return found
        is_chat = all(len(each.split()) < _FEWEST_OF_STORY for each in paragraphs)
        if (is_chat and not (self._heading or self._held)) or (self._receipt and talk.is_no(words)):
            return list(map(Remark, paragraphs))
        return [self._for_whom(paragraphs)] if paragraphs else []

    def _picked(self, words: str) -> list[Sequence[str]]:
        """The ways that fit "just to her", "Wren" or "everyone"."""
        named = self.readers.named_in(words) if self._held else []
        names = [word for player in named for word in self._sitting.label(player).lower().split()]
        if not self._held or (is_private := talk.privacy_in(words, names)) is None:
            return []
        fitting = []
        for way in self._held:
            alone = [x.readers[0] for x in map(self.readers.speech, way) if x and x.is_private]
            if bool(alone) is is_private and set(named) <= set(alone):
                fitting.append(way)
        return [way for way in fitting if way[0].startswith("TELL everyone:") and not is_private] or fitting

    def _for_whom(self, paragraphs: list[str]) -> Unsure:
        """Any words that the answered receipt held are offered again, under the same numbers."""
        sitting, words = self._sitting, PARAGRAPH.join(paragraphs)
        why = "This has not been sent, since it does not say whom it is for."
        headings = [
            *(f"ANSWER {each.id}" for each in waiting(sitting.campaign)[-_MOST_OFFERED:]),
            "TELL everyone:",
        ]
        if self._heading:
            is_shared = bool(self._question and self._question.companions)
            headings = [f"{self._heading} SECRET"] * is_shared + [self._heading]
        elif self._about == QUESTION and self._answered:
            why = f"This has not been sent. Question {self._which} was withdrawn, or answered long ago."
            asker = sitting.session.get(Person, self._answered.about_id or 0)
            headings = [self._telling(asker.player)] if asker else []
        elif talk.would_end(words):
            why = f"This has not been sent. {_NOT_BY_MAIL}"
        earlier = self._held[: 2 * _MOST_OFFERED] if len(words.split()) <= _MOST_OF_A_PICK else []
        orders = [] if self._heading else [[order] for order in talk.orders_hinted(words)]
        return Unsure(words, why, [*earlier, *orders, *([f"{heading} {words}"] for heading in headings)])

    def _telling(self, player: str) -> str:
        return f"TELL {quoted(self._sitting.label(player))}:"


def _is_sure(found: Finding) -> bool:
    """Of what the players' reader finds in a sentence, only a button or a request for help counts here."""
    if isinstance(found, Line):
        return found.offered or bool(found.order and found.order.informs)
    return isinstance(found, Unsure)
