"""Finding mail, by whose it is among other things, and a page of it at a time."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from pbem.engine.errors import Refused
from pbem.engine.text import fold, one_line
from pbem.engine.words import match_name
from pbem.host.core.sitting import StoredCampaign
from pbem.store import people
from pbem.store.campaigns import all_hostings, find_hosting
from pbem.store.database import Session
from pbem.store.mail_search import Place, Wanted, people_at, place_of, search
from pbem.store.statuses import InboxStatus, OutboxStatus
from pbem.store.tables import Hosting, InboxMail, OutboxMail

_TIME = "%Y%m%dT%H%M%S.%f"
_LONGEST_WORDS = 320


@dataclass(frozen=True)
class Filters:
    """As typed. Incoming mail is of the kind `incoming`."""

    campaign: str | None = None
    status: str | None = None
    kind: str | None = None
    player: str | None = None
    """Any address or character that he has had, or a part of one."""


class Paging(NamedTuple):
    """The page of this `number`, or else the one that another page's `older` or `newer` gives."""

    size: int
    number: int = 1
    older: str = ""
    newer: str = ""


class Found(NamedTuple):
    rows: Sequence[InboxMail | OutboxMail]
    """The latest first."""
    newer: str = ""
    older: str = ""
    """Where the pages on either side begin, if there are any. Unlike numbers, these hold as mail arrives."""


def find_rows(session: Session, filters: Filters, paging: Paging) -> Found:
    size, onwards, edge = paging.size, bool(paging.newer), paging.newer or paging.older
    beyond, skip = (_read_place(edge), 0) if edge else (None, (paging.number - 1) * size)
    found = search(session, _wanted(session, filters), size + 1, skip=skip, beyond=beyond, newer=onwards)
    rows, more = found[:size], len(found) > size
    if not rows:
        return Found([])
    behind = _written(place_of(rows[0])) if edge or skip else ""
    ahead = _written(place_of(rows[-1])) if more else ""
    return Found(rows[::-1], newer=ahead, older=behind) if onwards else Found(rows, newer=behind, older=ahead)


def _wanted(session: Session, filters: Filters) -> Wanted:
    status = filters.status and match_name(filters.status, sorted({*InboxStatus, *OutboxStatus}), "status")
    hosting = find_hosting(session, filters.campaign) if filters.campaign else None
    words = one_line(filters.player or "").lower()
    if len(words) > _LONGEST_WORDS:
        raise Refused(
            f"No address or name is longer than {_LONGEST_WORDS} characters. Search for a part of it."
        )
    if pasted := re.search(
        r"<([^<>\s]+@[^<>\s]+)>", words
    ):  # As a mail program gives it: Ann <ann@example.org>.
        words = pasted[1]
    found: set[int] = set()
    if words:
        found = people_at(session, words)
        for each in [hosting] if hosting else all_hostings(session):
            with suppress(Refused):  # A campaign that cannot be loaded must not hide anybody's mail.
                found |= _players_of(session, each, fold(words))
    return Wanted(hosting.id if hosting else None, status, filters.kind, words, found)


def _players_of(session: Session, hosting: Hosting, part_of_name: str) -> set[int]:
    characters = StoredCampaign(session, hosting, hosting.opened_at).log.state().characters
    players = {character.player for name, character in characters.items() if part_of_name in fold(name)}
    return {
        person.id for person in people.matching(session, campaign_id=hosting.id) if person.player in players
    }


def _written(place: Place) -> str:
    return f"{place.time.astimezone(UTC):{_TIME}}-{'out' if place.outgoing else 'in'}-{place.id}"


def _read_place(text: str) -> Place:
    if found := re.fullmatch(r"(.{22})-(in|out)-([0-9]{1,15})", text):
        with suppress(ValueError):
            return Place(
                datetime.strptime(found[1], _TIME).replace(tzinfo=UTC), found[2] == "out", int(found[3])
            )
    raise Refused("That is no place in the list of mail. Go to its first page, and use Older and Newer.")
