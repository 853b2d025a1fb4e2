"""`INVITE`, `REPLACE` and `SETTING`: who sits at the table, and on what terms."""

import re
from itertools import pairwise
from typing import Any, Self

from pbem.engine.errors import Refused
from pbem.engine.state import Campaign
from pbem.engine.text import listed
from pbem.engine.words import Words, match_name
from pbem.host.campaign.guests import add_guests
from pbem.host.campaign.players import Recruit, add_players
from pbem.host.campaign.replacing import replace_player
from pbem.host.campaign.settings import change_settings, settings_of
from pbem.host.inbound.refereeing.control import Control
from pbem.host.inbound.reply import Reply
from pbem.mail.addresses import parse_address
from pbem.store.statuses import Role

_ROLE = re.compile(r" (?:as (?:an? |my )?(player|watcher|co-? ?ref(?:eree)?)s?|to (watch))\b", re.IGNORECASE)
_ADDRESS = re.compile(r"[^\s<>,;:()\"]+@[^\s<>,;:()\"]+")


def _addresses(text: str) -> tuple[str, ...]:
    """Names beside them are passed over, as is the link that some clients add."""
    if not (found := _ADDRESS.findall(text)):
        raise Refused("Give a mail address, such as ann@example.org.")
    return tuple(dict.fromkeys(parse_address(each.rstrip(".")) for each in found))


def by_role(text: str) -> list[str]:
    """A list of addresses, cut after each role that it names."""
    ends = [0, *(role.end() for role in _ROLE.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(ends) if "@" in text[start:end]] or [text]


class Invite(Control, frozen=True):
    addresses: tuple[str, ...]
    role: Role = Role.PLAYER

    verb = "INVITE"
    syntax = "INVITE addresses [AS WATCHER|AS CO-REFEREE]"
    help = "Invites players, or adds watchers, who get only the gazette, or co-referees."
    example = "INVITE cy@example.org, di@example.org"
    has_addresses = True

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        text = words.text("whom to invite, by mail address")
        if by_role(text)[1:]:
            raise Refused("Write one INVITE for each role, with the role at its end.")
        said = (found[1] or found[2]).lower() if (found := _ROLE.search(text)) else "player"
        return cls(_addresses(text), next(role for role in Role if role.startswith(said[:2])))

    def text(self) -> str:
        return f"INVITE {', '.join(self.addresses)} AS {self.role.upper()}"

    def proposal(self, reply: Reply) -> str:
        sees = ", who will see every secret and can make any ruling" * (self.role is Role.CO_REFEREE)
        return f"Invite {listed([*self.addresses])} as {self.role}{'s' * (len(self.addresses) > 1)}{sees}."

    def carry_out(self, reply: Reply, why: str) -> list[str]:
        host, sitting, now = reply.sitting.host, reply.sitting, reply.sitting.now
        if self.role is Role.PLAYER:
            return add_players(host, sitting, list(map(Recruit, self.addresses)), now)
        return add_guests(host, sitting, self.addresses, self.role, now)


class Replace(Control, frozen=True):
    character: str
    address: str

    verb = "REPLACE"
    syntax = "REPLACE character WITH address"
    help = "Gives a character to someone else, who gets the sheet and a recap. The old player is told."
    example = "REPLACE Brunhild WITH cy@example.org"
    form = "{character} WITH {address}"
    has_addresses = True

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        character = words.leading_name(view.characters, "character")
        return cls(character, _addresses(words.text("the newcomer's address"))[0])

    def proposal(self, reply: Reply) -> str:
        return f"Give {self.character} to {self.address}. The present player is told, and gets no more mail."

    def carry_out(self, reply: Reply, why: str) -> list[str]:
        sitting = reply.sitting
        player = sitting.campaign.characters[self.character].player
        return [replace_player(sitting.host, sitting, f"player {player}", self.address, sitting.now)]


class ChangeSetting(Control, frozen=True):
    name: str
    value: str

    verb = "SETTING"
    syntax = "SETTING name value"
    help = "Changes one of the settings that STATUS SETTINGS lists, such as the usual deadline."
    example = "SETTING hold_hours 24"

    @classmethod
    def parse(cls, words: Words, view: Any) -> Self:
        name = words.word("which setting. STATUS SETTINGS lists them")
        words.take("TO", "=")
        return cls(name.rstrip(":"), words.text("its new value"))

    def pinned(self, reply: Reply) -> Self:
        name = match_name(self.name, [row[0] for row in settings_of(reply.sitting)], "setting")
        if name == "referee":
            raise Refused("The referee cannot be changed by mail. INVITE adds a co-referee.")
        return type(self)(name, self.value)

    def proposal(self, reply: Reply) -> str:
        return f"Set {self.name} to {self.value}."

    def carry_out(self, reply: Reply, why: str) -> list[str]:
        sitting, why = reply.sitting, why or "the referee's choice"
        return change_settings(sitting.host, sitting, {self.name: self.value}, why, sitting.now)
