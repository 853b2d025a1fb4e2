"""What a referee's plain words are for. The mail that he answers says so, by its topic or its buttons."""

import re
from collections.abc import Sequence

from pbem.engine.names import quoted
from pbem.engine.questions import standing, waiting
from pbem.engine.reading.findings import Finding, Line, Remark, Unsure
from pbem.engine.reading.offers import Offers
from pbem.engine.reading.reader import Reader
from pbem.engine.reading.recogniser import Recogniser
from pbem.engine.text import PARAGRAPH
from pbem.host.core.sitting import Sitting
from pbem.host.inbound.refereeing.reading import Letter
from pbem.host.outbound.forwarding import PLAYER, QUESTION
from pbem.store.mail import find_mails
from pbem.store.tables import OutboxMail, Person

_MAILS_SEARCHED = 200
_MOST_OFFERED = 4
_FEWEST_OF_STORY, _MOST_OF_CHAT, _MOST_OF_A_PICK = 3, 4, 12
"""Words."""
_YES = re.compile(
    r"(?:(?:yes|yep|yeah|ok(?:ay)?|sure|confirm(?:ed)?|go ahead|do it)[, ]*)+"
    r"(?P<all>(?:to )?(?:both|all)(?: of them)?[, ]*)?(?:please|thanks?(?: you)?)?(?:[.!]+ ?|$)",
    re.IGNORECASE,
)
_UNDO = re.compile(
    r"(?:^|(?<=[.!?,;-] )|(?<=you )|(?<=please ))(?:undo|unsend|take back|scratch|cancel) "
    r"(?:that|it|(?:the|my) last(?: \w+)?|(?:ruling |answer |number |#)?(\d{1,9}))(?:,? please)?(?:[.!?]|$)",
    re.IGNORECASE,
)
_REGRET = re.compile(r"\b(?:undo|unsend|by mistake|by accident)|(?:not|n't) mean", re.IGNORECASE)
_LONGEST_REGRET = 200
ASKS = "?"
"""Ends the topic of a receipt that asks or complains of something. Words in reply to it may be for pbem."""
_INVITE = re.compile(r"\binvite\b(?=.*@)", re.IGNORECASE)


def answered_by_subject(sitting: Sitting, person: Person, subject: str) -> OutboxMail | None:
    """Some servers rewrite the headers by which a reply names its mail."""
    rows = find_mails(sitting.session, OutboxMail, _MAILS_SEARCHED, person_id=person.id)
    same = [row for row in rows if subject.endswith(row.subject)]
    return same[0] if len({row.topic for row in same}) == 1 and same[0].topic else None


class Answering:
    """A referee's reply to one mail of ours, or to none."""

    def __init__(self, sitting: Sitting, answered: OutboxMail | None) -> None:
        self._sitting, self._answered = sitting, answered
        self._about, _, self._which = (answered.topic if answered else "").removesuffix(ASKS).partition(" ")
        asked = standing(sitting.campaign) if self._about == QUESTION else ()
        self._question = next((each for each in asked if str(each.id) == self._which), None)
        self._heading = f'ANSWER "{self._which}"' if self._question else ""
        if self._about == PLAYER and self._which in sitting.campaign.seats:
            self._heading = self._telling(self._which)

    @property
    def topic(self) -> str:
        """Of the answered mail, if plain words in reply to it have a reader."""
        return f"{self._about} {self._which}" if self._heading else ""

    def read(
        self, own: Sequence[str], sees: Recogniser, offers: Offers, *, has_pictures: bool
    ) -> list[Finding]:
        is_shared = bool(self._question and self._question.companions)
        letter = Letter(own, sees, "", is_shared=is_shared)
        words = " ".join(letter.loose)
        if self._heading and not self._may_be_for_pbem(words):
            is_bare = has_pictures and not (words or any(isinstance(x, Line) for x in letter.findings()))
            letter = Letter(
                ["See the picture."] if is_bare else own, sees, self._heading, is_shared=is_shared
            )
        return [*self._confirming(letter, offers, sees), *self._loose(letter.loose, sees, offers)]

    def _may_be_for_pbem(self, words: str) -> bool:
        """As are "Undo that", and a few words in reply to a receipt, such as "Yes, thanks"."""
        assert self._answered
        if self._answered.topic.endswith(ASKS) or _undo_in(words):
            return True
        is_regret = len(words) < _LONGEST_REGRET and _REGRET.search(words)
        return self._answered.kind == "receipt" and bool(0 < len(words.split()) <= _MOST_OF_CHAT or is_regret)

    def _confirming(self, letter: Letter, offers: Offers, sees: Recogniser) -> list[Finding]:
        """With the code that he was just given in place of a yes, or of a `CONFIRM` that has none."""
        found = letter.findings()
        codes = [line for each in offers.offered()[0] for line in each.orders if line.startswith("CONFIRM ")]
        bare = [each for each in found if isinstance(each, Line) and _YES.fullmatch(each.text)]
        yes = _YES.match(letter.loose[0]) if letter.loose else None
        if (
            not (len(codes) == 1 or (codes and yes and yes["all"]))
            or not (self._answered and self._answered.kind == "receipt")
            or offers.offered()[1]
            or not (bare or yes)
        ):
            return found
        if yes:
            letter.loose[:1] = filter(None, [letter.loose[0][yes.end() :]])
        confirmed = (Line(code, sees.book.kind_of(code)) for code in codes)
        return [*confirmed, *(each for each in found if each not in bare)]

    def _loose(self, paragraphs: list[str], sees: Recogniser, offers: Offers) -> list[Finding]:
        """Words that name no reader may pick a button, or be a greeting. Otherwise he is asked."""
        words = " ".join(paragraphs)
        count = len(words.split())
        if invite := _INVITE.search(words):
            return [Line(f"INVITE {words[invite.end() :]}", sees.book.kind_of("INVITE"), words)]
        if undo := _undo_in(words):
            return [Line(undo, sees.book.kind_of(undo), words)]
        if count > _MOST_OF_A_PICK:
            return [self._for_whom(paragraphs)]
        named = [
            each for each in offers.offered()[0] if f" {words.lower().strip('.!')}:" in each.label.lower()
        ]
        if count == len(named) == 1 and not offers.offered()[1]:
            return [Line(line, sees.book.kind_of(line), words, offered=True) for line in named[0].orders]
        read = Reader(sees, offers).read(paragraphs)
        if found := [each for each in read if _is_sure(each)]:
            return found
        if all(len(each.split()) < _FEWEST_OF_STORY for each in paragraphs) and not self._heading:
            return list(map(Remark, paragraphs))
        return [self._for_whom(paragraphs)] if paragraphs else []

    def _for_whom(self, paragraphs: list[str]) -> Unsure:
        sitting, words = self._sitting, PARAGRAPH.join(paragraphs)
        why = "This has not been sent, since it does not say whom it is for."
        headings = [
            *(f"ANSWER {each.id}" for each in waiting(sitting.campaign)[-_MOST_OFFERED:]),
            "TELL everyone:",
        ]
        if self._heading:
            why, headings = "This has not been sent, since it may be meant for pbem.", [self._heading]
        elif self._about == QUESTION and self._answered:
            why = f"This has not been sent. Question {self._which} was withdrawn, or answered long ago."
            asker = sitting.session.get(Person, self._answered.about_id or 0)
            headings = [self._telling(asker.player)] if asker else []
        return Unsure(words, why, [[f"{heading} {words}"] for heading in headings])

    def _telling(self, player: str) -> str:
        return f"TELL {quoted(self._sitting.label(player))}:"


def _undo_in(words: str) -> str:
    found = _UNDO.search(words) if len(words) < _LONGEST_REGRET else None
    return f"UNDO {found[1] or ''}".strip() if found else ""


def _is_sure(found: Finding) -> bool:
    """Of what the players' reader finds in a sentence, only a button or a request for help counts here."""
    if isinstance(found, Line):
        return found.offered or bool(found.order and found.order.informs)
    return isinstance(found, Unsure)
