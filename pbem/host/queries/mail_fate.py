"""What became of an incoming mail, and what the referee can do about it, in plain words."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from pbem.engine.state import Filed, Letter
from pbem.engine.text import listed, plural, sentence
from pbem.host.core.schedule import spoken
from pbem.host.inbound.readings import PointKind, Reading, reading_of
from pbem.store import inbox
from pbem.store.database import Session
from pbem.store.statuses import CampaignStatus, InboxStatus
from pbem.store.tables import Hosting, InboxMail, Person

_HEADINGS: dict[PointKind, str] = {
    "refusal": "Why none of it counts",
    "mistake": "These lines were refused",
    "doubt": "These were unclear, so nothing was done and the receipt asked",
    "not read": "These were not understood as orders",
    "quoted": "These stood inside the quoted text, where no order runs",
    "warning": "Not all of it could be read",
    "to confirm": "These needed a CONFIRM of their own",
}
_UNREAD_LINES: tuple[PointKind, ...] = "mistake", "doubt", "not read", "quoted"
_NOT_COUNTED = {
    InboxStatus.HELD: "It is held, and does not count yet.",
    InboxStatus.WAITING: "It waits for you, and does not count yet.",
    InboxStatus.FAILED: "It tripped a fault in pbem or the game, so none of it counts.",
    InboxStatus.IGNORED: "It was ignored.",
    InboxStatus.MALFORMED: "It cannot be read, so none of it counts.",
}
_IF_HELD = (
    "It counts once it is confirmed with the code that pbem mails for it. "
    "If you know that it is genuine, take it anyway (`pbem mail take {id}`)."
)
_ADVICE = {
    InboxStatus.HELD: _IF_HELD,
    InboxStatus.WAITING: "Read it, and if it has not been played, take it anyway (`pbem mail take {id}`).",
    InboxStatus.FAILED: "Once the fault is mended, take it anyway (`pbem mail take {id}`).",
    InboxStatus.MALFORMED: "Ask its sender to write again, in plain text with nothing attached.",
}
_ADVICE_BY_RULE = {
    "no-key": f"Only a reply to one of the game's mails has the key that shows who wrote it. {_IF_HELD}",
    "unknown-address": f"It answers a player's mail, but not from an address of his. {_IF_HELD}",
    "robot": "If a player wrote it himself, take it anyway (`pbem mail take {id}`).",
    "stranger": "If it is a player's, change his address to this one "
    "(`pbem player set CAMPAIGN NAME --email ADDRESS`) and then take it. "
    "Or give his orders yourself, in a ruling that begins with ORDERS and his character's name.",
}


@dataclass(frozen=True)
class Listing:
    heading: str
    lines: list[tuple[str, str]]
    """The sender's words, and what pbem said of them. Either may be empty."""


@dataclass(frozen=True)
class Fate:
    gist: str
    advice: str = ""
    listings: Sequence[Listing] = ()
    replaced_by: Sequence[str] = ()
    """The ids of the mails that took the place of some of its orders."""


class _Filed(NamedTuple):
    """In the order that decides which letter stands."""

    written: int
    seq: int
    mail_id: str
    letter: Letter


def is_amiss(row: InboxMail) -> bool:
    """Whether some of a mail does not count, or not for the turn that its sender may have meant."""
    if row.status is not InboxStatus.DONE or not (reading := reading_of(row)):
        return row.status is not InboxStatus.DONE
    pointed_out = any(point.kind != "to confirm" for point in reading.points)
    return bool(reading.took_nothing or reading.missed or pointed_out)


def fates_of(session: Session, rows: Iterable[InboxMail]) -> dict[int, Fate]:
    """By id."""
    letters = cache(partial(_letters_in_turn, session))
    return {row.id: _fate_of(session, row, letters) for row in rows}


def fate_of(session: Session, row: InboxMail) -> Fate:
    return fates_of(session, [row])[row.id]


def why_unanswered(row: InboxMail) -> str:
    """For a mail to which no answer is stored."""
    if row.answer:
        return "Its answer is no longer stored."
    if row.reading:
        return "None, since its sender had had all the receipts that one day allows."
    if row.status is InboxStatus.HELD:
        return "No request to confirm it is on record. One person is sent only so many a day."
    if row.status is InboxStatus.DONE:
        return "None is on record. It may be among the mail to the same player."
    return "None is on record. Only mail that has been read gets a receipt."


def _fate_of(session: Session, row: InboxMail, letters: Callable[..., list[_Filed]]) -> Fate:
    if row.status is InboxStatus.NEW:
        return _not_yet_read(session, row)
    if row.status is not InboxStatus.DONE:
        advice = _ADVICE_BY_RULE.get(row.rule) or _ADVICE.get(row.status, "")
        return Fate(f"{_NOT_COUNTED[row.status]} {sentence(row.note)}", advice.format(id=f"in-{row.id}"))
    if reading := reading_of(row):
        return _as_read(session, row, reading, dict(_replacements(reading, letters(row.person_id, row.turn))))
    gist = f"It was read for turn {row.turn}." if row.turn else "It was read."
    return Fate(
        f"{gist} {row.note}".strip(), "Only a receipt can show what was made of each line of this one."
    )


def _not_yet_read(session: Session, row: InboxMail) -> Fate:
    hosting = session.get(Hosting, row.campaign_id) if row.campaign_id else None
    if hosting and hosting.status is CampaignStatus.RESTORED:
        advice = f"It is judged once you resume the campaign (`pbem campaign resume {hosting.name}`)."
        return Fate(f"It has not been read, since {hosting.name} was restored.", advice=advice)
    if hosting and _waits_for_turn(session, row, hosting):
        deadline = spoken(hosting.deadline, hosting.timezone)
        return Fate(
            f"It came after the deadline of turn {hosting.turn}, {deadline}, "
            f"so it waits to be read for turn {hosting.turn + 1}.",
            advice=f"To let it count for turn {hosting.turn}, extend that turn before it runs "
            f"(`pbem turn extend {hosting.name}`).",
        )
    return Fate("It is stored, but not yet read.", advice="That is done when the mailbox is next read.")


def _waits_for_turn(session: Session, row: InboxMail, hosting: Hosting) -> bool:
    is_referees = row.person_id and session.get_one(Person, row.person_id).referees
    return hosting.status is CampaignStatus.RUNNING and row.arrived_at > hosting.deadline and not is_referees


def _as_read(session: Session, row: InboxMail, reading: Reading, replaced: dict[str, list[int]]) -> Fate:
    said = [
        f"It was read for turn {row.turn}" + (", but nothing in it counts." if reading.took_nothing else ".")
    ]
    if reading.missed:
        closed = spoken(reading.missed, session.get_one(Hosting, row.campaign_id).timezone)
        how = "It came" if row.arrived_at > reading.missed else "It came earlier, but could be read only"
        said.insert(0, f"{how} after turn {row.turn - 1} had closed, on {closed}.")
    kinds = Counter(point.kind for point in reading.points)
    if unread := sum(kinds[kind] for kind in _UNREAD_LINES) + reading.unlisted:
        said.append(f"{plural(unread, 'line was', 'lines were')} not taken.")
    if kinds["warning"]:
        said.append("Part of it could not be read.")
    if replaced:
        whole = reading.letter and sum(map(len, replaced.values())) == len(reading.letter.orders)
        by = listed(list(replaced))
        said.append(f"{'Its' if whole else 'Some of its'} orders were replaced by {by}, written later.")
    listings = list(_listings(row, reading, replaced))
    return Fate(" ".join([*said, row.note]).strip(), listings=listings, replaced_by=list(replaced))


def _listings(row: InboxMail, reading: Reading, replaced: dict[str, list[int]]) -> Iterator[Listing]:
    if reading.letter:
        lost = {place: f"Replaced by {by}." for by, places in replaced.items() for place in places}
        lines = [("CANCEL", "")] * (reading.letter.effect == "cancel")
        lines += [(order.text, lost.get(place, "")) for place, order in enumerate(reading.letter.orders)]
        yield Listing(f"Its orders for turn {row.turn}", lines)
    for kind, heading in _HEADINGS.items():
        if lines := [(point.line, point.why) for point in reading.points if point.kind == kind]:
            yield Listing(heading, lines)


def _letters_in_turn(session: Session, person_id: int, turn: int) -> list[_Filed]:
    readings = ((f"in-{row.id}", reading_of(row)) for row in inbox.read_in_turn(session, person_id, turn))
    return sorted(_Filed(r.letter.written, r.seq, name, r.letter) for name, r in readings if r and r.letter)


def _replacements(reading: Reading, letters: Sequence[_Filed]) -> Iterator[tuple[str, list[int]]]:
    """Each later mail of the turn that undid some of this one's orders, and their places in it."""
    if not (own := reading.letter):
        return
    standing = dict(enumerate(own.orders))
    for later in (each for each in letters if (each.written, each.seq) > (own.written, reading.seq)):
        if undone := [place for place, order in standing.items() if _undoes(later.letter, order)]:
            standing = {place: order for place, order in standing.items() if place not in undone}
            yield later.mail_id, undone


def _undoes(later: Letter, order: Filed) -> bool:
    if order.standing and later.effect != "cancel":
        return any(new.standing and new.verb == order.verb for new in later.orders)
    return later.effect != "add"
