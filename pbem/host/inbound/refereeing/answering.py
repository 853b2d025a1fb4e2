"""What a referee's plain words are for. The mail that he answers says so, by its topic or its buttons."""

import re
from collections.abc import Sequence

from pbem.engine.acts import WORDS
from pbem.engine.company import NameList, leading_list
from pbem.engine.names import quoted
from pbem.engine.order import Ruling
from pbem.engine.questions import standing, waiting
from pbem.engine.reading.draft import MAX_LINES
from pbem.engine.reading.findings import Finding, Line, Remark, Unsure
from pbem.engine.reading.offers import Offers
from pbem.engine.reading.reader import Reader
from pbem.engine.reading.recogniser import Recogniser
from pbem.engine.text import PARAGRAPH
from pbem.host.core.sitting import Sitting
from pbem.host.inbound.refereeing import talk
from pbem.host.inbound.refereeing.following_up import FollowUp
from pbem.host.inbound.refereeing.readers import TO_ALL, Readers
from pbem.host.inbound.refereeing.reading import Letter
from pbem.host.inbound.refereeing.table import by_role
from pbem.host.outbound.forwarding import ASKS, PLAYER, QUESTION
from pbem.store.mail import find_mails
from pbem.store.tables import OutboxMail, Person

_MAILS_SEARCHED = 200
_MOST_OFFERED, _MOST_OFFERED_AGAIN = 4, 8
_FEWEST_OF_STORY, _MOST_OF_CHAT, _MOST_OF_A_PICK = 3, 4, 12
"""Words."""
_EVERYONE = re.compile(r"(?:every(?:one|body)|the party)\b", re.IGNORECASE)
_INVITE = re.compile(r"\binvite\b(?=.*@)", re.IGNORECASE)
_NOT_BY_MAIL = "A campaign cannot be ended by mail. Do that at the desk (`pbem campaign end`)."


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
        self.follow_up = FollowUp(sitting, self._receipt, sees.book, offers, self.readers)
        self._about, _, self._which = (answered.topic if answered else "").removesuffix(ASKS).partition(" ")
        asked = standing(sitting.campaign) if self._about == QUESTION else ()
        self._question = next((each for each in asked if str(each.id) == self._which), None)
        self._heading = f'ANSWER "{self._which}"' if self._question else ""
        if self._about == PLAYER and self._which in sitting.campaign.seats:
            self._heading = self.readers.telling(self._which)

    def read(self, own: Sequence[str], *, has_pictures: bool) -> list[Finding]:
        letter = Letter(own, self._sees, "")
        words = " ".join(letter.loose)  # What he has written beside his rulings decides how it is read.
        if self._heading and not self._may_be_for_pbem(words):
            is_bare = has_pictures and not (words or any(isinstance(x, Line) for x in letter.findings()))
            letter = Letter(["See the picture."] if is_bare else own, self._sees, self._heading)
        found, loose = self.follow_up.settled(letter.findings(), letter.loose)
        found = [each for x in (*found, *self._loose(loose)) for each in self._for_each(x)]
        return [self._checked(each) if isinstance(each, Line) else each for each in found]

    def topic(self, found: Sequence[Finding]) -> str:
        """For the receipt, if plain words have a reader. After an aside, they could be more of it."""
        if not self._heading:
            return ""
        said = [self.readers.speech(each.text) for each in found if isinstance(each, Line)]
        plain, last = self.readers.speech(f"{self._heading} more"), next(filter(None, reversed(said)), None)
        return f"{self._about} {self._which}" + ASKS * bool(plain and last and plain.readers != last.readers)

    def _line(self, text: str, typed: str = "", *, offered: bool = False) -> Line:
        return Line(text, self._sees.book.kind_of(text), typed, offered=offered)

    def _for_each(self, found: Finding) -> list[Finding]:
        """A ruling on "everyone", or on several characters, is one on each."""
        if not (isinstance(found, Line) and issubclass(found.order or object, Ruling)):
            return [found]
        verb, _, rest = found.text.partition(" ")
        if verb.upper().rstrip(":") in WORDS:
            return [found]
        living, everyone = self._sitting.campaign.living_names(), _EVERYONE.match(rest)
        several = NameList(living, "", rest[everyone.end() :]) if everyone else leading_list(rest, living)
        if not several or several.names[MAX_LINES:]:
            return [found]
        what = several.words.rstrip(".").removeprefix("each ").removesuffix(" each")
        return [self._line(f"{verb} {quoted(name)} {what}") for name in several.names] or [found]

    def _checked(self, line: Line) -> Finding:
        if line.text.upper() == "UNDO":
            return self.follow_up.undoing(line)
        doubt = None if line.offered else self.readers.doubt(line.text)
        is_tapped = doubt and any(line.text in each.orders for each in self._offers.offered()[0])
        return doubt if doubt and not is_tapped else line

    def _may_be_for_pbem(self, words: str) -> bool:
        """As are "Undo that", and a few words in reply to a receipt, such as "Yes, thanks"."""
        assert self._answered
        if self._answered.topic.endswith(ASKS) or talk.undo_in(words):
            return True
        return bool(self._receipt and (0 < len(words.split()) <= _MOST_OF_CHAT or talk.regrets(words)))

    def _loose(self, paragraphs: list[str]) -> list[Finding]:
        """Words that name no reader may pick a button, or be a greeting. Otherwise he is asked."""
        words = " ".join(paragraphs)
        if invite := _INVITE.search(words):
            return [self._line(f"INVITE {each}", words) for each in by_role(words[invite.end() :])]
        if undo := talk.undo_in(words):
            return [self._line(undo, words)]
        if len(words.split()) > _MOST_OF_A_PICK:
            return [self._for_whom(paragraphs)]
        if ways := self.follow_up.picked(words):
            lines = [self._line(text, words, offered=True) for text in ways[0]]
            return [Unsure(words, "That fits more than one way.", ways)] if ways[1:] else [*lines]
        if found := [each for each in Reader(self._sees, self._offers).read(paragraphs) if _is_sure(each)]:
            return found
        is_chat = all(len(each.split()) < _FEWEST_OF_STORY for each in paragraphs)
        if is_chat and not (self._heading or self.follow_up.held or talk.would_end(words)):
            return list(map(Remark, paragraphs))
        return [self._for_whom(paragraphs)] if paragraphs else []

    def _for_whom(self, paragraphs: list[str]) -> Unsure:
        """Any words that the answered receipt held are offered again, under the same numbers."""
        sitting, words = self._sitting, PARAGRAPH.join(paragraphs)
        why = "This has not been sent, since it does not say whom it is for."
        headings = [
            *(f"ANSWER {each.id}" for each in waiting(sitting.campaign)[-_MOST_OFFERED:]),
            TO_ALL,
        ]
        if self._heading:
            is_shared = bool(self._question and self._question.companions)
            headings = [f"{self._heading} SECRET"] * is_shared + [self._heading]
        elif self._about == QUESTION and self._answered:
            why = f"This has not been sent. Question {self._which} was withdrawn, or answered long ago."
            asker = sitting.session.get(Person, self._answered.about_id or 0)
            headings = [self.readers.telling(asker.player)] if asker else []
        elif talk.would_end(words):
            why = f"This has not been sent. {_NOT_BY_MAIL}"
        elif talk.speaks_of_figures(words):
            why += " To change a sheet, write a ruling. HELP lists them."
        earlier = self.follow_up.held[:_MOST_OFFERED_AGAIN]
        orders = [[order] for order in talk.orders_hinted(words)]
        is_about_earlier = earlier and (len(words.split()) <= _MOST_OF_A_PICK or talk.directs(words))
        own = [] if is_about_earlier else [[f"{heading} {words}"] for heading in headings]
        why = "That picks none of the ways to send your earlier words." if is_about_earlier else why
        return Unsure(words, why, [*earlier, *orders, *own])


def _is_sure(found: Finding) -> bool:
    """Of what the players' reader finds in a sentence, only a button or a request for help counts here."""
    if isinstance(found, Line):
        return found.offered or bool(found.order and found.order.informs)
    return isinstance(found, Unsure)
