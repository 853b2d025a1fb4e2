"""Whom a `TELL` is for. Words for one must never reach another, so a doubtful list is refused."""

import re
from collections.abc import Mapping
from typing import Any

from pbem.engine.company import leading_list
from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE
from pbem.engine.names import REFEREE_NAMES
from pbem.engine.reading.english import NO_MESSAGE
from pbem.engine.state import Campaign
from pbem.engine.text import fold, listed
from pbem.engine.words import Words
from pbem.host.inbound.reply import Reply

_GROUP = re.compile(
    r"(?:(?:the|my|our) )?(party|group|others)\b[:,]?|(every(?:one|body))\b[:,]?", re.IGNORECASE
)
_AFTER_A_LIST = re.compile(r"[:,]| ?[-–—] | (?:to|that|i|we|i'\w+|we'\w+)\b", re.IGNORECASE)


def read_hearers(text: str, reply: Reply) -> tuple[dict[str, str], Words]:
    """Each hearer's id by his name, and the words that follow. One with no character is "player p3"."""
    campaign = reply.sitting.campaign
    book = reply.book.within(campaign)
    here = {player: seat.character for player, seat in campaign.seats.items() if seat.status != "left"}
    names = {name: player for player, name in here.items() if name} | {"referee": REFEREE}
    labels = {f"player {player}": player for player, name in here.items() if not name}
    aliases = dict.fromkeys(REFEREE_NAMES, "referee") | {label: label for label in labels}
    group = _GROUP.match(text)
    if group and not any(fold(name).startswith(fold(group[0].rstrip(":,"))) for name in names):
        return _members(group[1] or "", labels | names, reply), Words(text[group.end() :].strip(), book)
    if several := _several(text, names):
        return several[0], Words(several[1], book)
    words = Words(text, book)
    name = words.leading_name(names, "character", aliases)
    return {name: (labels | names)[name]}, words


def require_one_audience(text: str, hearers: Mapping[str, str], campaign: Campaign[Any]) -> None:
    """Mail cannot be taken back, so words that turn to someone else halfway are refused."""
    if (first := text.split()[0].lower()) in NO_MESSAGE - {"nothing"} or text.lower().startswith(
        "nothing about"
    ):
        raise Refused(
            f'"{first}" seems to hold something back, so none of this was sent. Write just the message.'
        )
    absent = [seat.character for player, seat in campaign.seats.items() if player not in hearers.values()]
    called = [part for name in filter(None, absent) for part in (name, name.split()[0]) if len(part) > 2]
    called += REFEREE_NAMES if REFEREE not in hearers.values() else ()
    name = f"(?:the )?(?:{'|'.join(map(re.escape, called))})\\b"
    lead = r"(?:\(|(?:ps|oh|and|but|just|also)[,:]? )*"
    turn = rf"[.!?¶] {lead}(?:(?:to|for) {name}|{name}(?: only)?[,:])|\b(?:and|then) tell {name}"
    if called and (found := re.search(turn, text, re.IGNORECASE)):
        raise Refused(
            f'From "{found[0].lstrip(".!?¶ ")}" on, it seems to be for someone else, so none was sent. '
            "Give each person a line of his own that begins with TELL."
        )


def _members(party: str, names: Mapping[str, str], reply: Reply) -> dict[str, str]:
    """Without a party, "the others" are everyone."""
    others = {name: player for name, player in names.items() if player not in (REFEREE, reply.person.player)}
    company = reply.sitting.game.party(reply.view()) if party else None
    members = {name: player for name, player in others.items() if company is None or name in company}
    if not others:
        raise Refused("Nobody else plays in this campaign yet.")
    if not members and party.lower() != "others":
        raise Refused("Nobody is in your party just now. Name whom you mean, or write TELL everyone.")
    return members or others


def _several(text: str, names: Mapping[str, str]) -> tuple[dict[str, str], str] | None:
    """A list of names, and the text after it."""
    found = leading_list(text, names)
    if not (found and (found.rest.startswith(":") or found.has_and)):  # "Ann, Bob is a spy" is for Ann alone.
        return None
    if "," in found.joiners and not _AFTER_A_LIST.match(found.rest):
        raise Refused(
            f"This could be for {listed(found.names)}, or for {found.names[0]} alone. "
            "Put a colon after the names."
        )
    return {name: names[name] for name in found.names}, found.words
