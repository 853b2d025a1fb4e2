"""Whom a referee's plain words are for. The mail that he answers says so, by its topic."""

from pbem.engine.names import quoted
from pbem.engine.questions import standing, waiting
from pbem.engine.reading.findings import Unsure
from pbem.engine.text import PARAGRAPH
from pbem.host.core.sitting import Sitting
from pbem.host.outbound.forwarding import PLAYER, QUESTION
from pbem.store.mail import find_mails
from pbem.store.tables import OutboxMail, Person

_MAILS_SEARCHED = 200
_MOST_OFFERED = 4


def answered_by_subject(sitting: Sitting, person: Person, subject: str) -> OutboxMail | None:
    """Some servers rewrite the headers by which a reply names its mail."""
    rows = find_mails(sitting.session, OutboxMail, _MAILS_SEARCHED, person_id=person.id)
    same = [row for row in rows if subject.endswith(row.subject)]
    return same[0] if len({row.topic for row in same}) == 1 and same[0].topic else None


def heading_for(sitting: Sitting, answered: OutboxMail | None) -> str:
    """How the ruling begins that a plain reply to this mail is, or nothing."""
    about, _, which = (answered.topic if answered else "").partition(" ")
    if about == QUESTION and int(which) in [each.id for each in standing(sitting.campaign)]:
        return f'ANSWER "{which}"'
    return _telling(sitting, which) if about == PLAYER and which in sitting.campaign.seats else ""


def for_whom(sitting: Sitting, answered: OutboxMail | None, paragraphs: list[str]) -> Unsure:
    """The question to put, of words that name nobody."""
    words, why = PARAGRAPH.join(paragraphs), "This has not been sent, since it does not say whom it is for."
    headings = [f"ANSWER {each.id}" for each in waiting(sitting.campaign)[-_MOST_OFFERED:]]
    headings.append("TELL everyone:")
    about, _, which = (answered.topic if answered else "").partition(" ")
    if about == QUESTION and answered:
        why = f"This has not been sent. Question {which} was withdrawn by its player, or answered long ago."
        asker = sitting.session.get(Person, answered.about_id)
        headings = [_telling(sitting, asker.player)] if asker else []
    return Unsure(words, why, [[f"{heading} {words}"] for heading in headings])


def _telling(sitting: Sitting, player: str) -> str:
    return f"TELL {quoted(sitting.label(player))}:"
