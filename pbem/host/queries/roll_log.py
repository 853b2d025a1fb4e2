"""A hosted campaign's rolls, and the numbers that its mails gave them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pbem.audit.rolls import RollFilter, RollRecord
from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE
from pbem.engine.story import Section
from pbem.engine.text import plural
from pbem.host.core.sitting import Sitting, StoredCampaign
from pbem.host.queries.log_index import LogIndex, index_of
from pbem.host.queries.mailed_rolls import RollMail
from pbem.reports.doings import ASKING_VERBS

_ASKED_PURPOSES = ("asked-roll", "ruling", "test", "confirm", "save", "bene")


class Printing(NamedTuple):
    """A roll as one mail numbered it."""

    mail: RollMail
    number: int
    voided: bool
    """The mail was, whether or not the roll is."""

    @property
    def id(self) -> int:
        return self.mail.ids[self.number - 1]

    def __str__(self) -> str:
        doubt = ", depending on how his orders were mailed" if self.number > self.mail.sure_of else ""
        return f"#{self.number} in {self.mail.title}{doubt}{' (voided)' if self.voided else ''}"


@dataclass(frozen=True)
class Lookup:
    found: Printing | None
    others: list[Printing]
    """Other rolls with that number in his mails of that turn."""
    problem: str = ""
    """Why none is `found`."""


def find_rolls(stored: StoredCampaign, wanted: RollFilter) -> Iterator[RollRecord]:
    index = index_of(stored, wanted)
    return index.records(index.rolls(wanted), stored.log.events)


def asked_rolls(stored: StoredCampaign, player: str, turn: int) -> list[RollRecord]:
    """The rolls and tests that a player or the referee asked of his dice in a turn, less any voided."""
    index = index_of(stored)
    wanted = (RollFilter(turn, purpose=purpose, player=player) for purpose in _ASKED_PURPOSES)
    ids = sorted(seq for each in wanted for seq in index.rolls(each) if not index.at(seq).voided)
    records = index.records(ids, stored.log.events)
    return [record for record in records if record.roll.order.partition(" ")[0] in ASKING_VERBS]


def printings(index: LogIndex, seq: int, player: str | None = None) -> list[Printing]:
    """Wherever one roll was printed, for anyone or for one player."""
    return [
        Printing(mail, mail.ids.index(seq) + 1, voided)
        for mail, voided in _mails(index, index.at(seq).turn, player)
        if seq in mail.ids
    ]


def read_number(text: str) -> int:
    """A roll's number in a mail, with or without its `#`."""
    if not (found := re.fullmatch(r"\s*#?\s*([0-9]{1,9})\s*", text)):
        raise Refused(f'Give the number as the mail prints it, such as 18 for #18, not "{text[:40]}".')
    return int(found[1])


def look_up(index: LogIndex, player: str, turn: int, number: int) -> Lookup:
    """The roll that a player means by `#number`: his report's, or until there is one, another mail's."""
    mails = _mails(index, turn, player)
    numbered = [Printing(mail, number, voided) for mail, voided in mails if 0 < number <= len(mail.ids)]
    report = next((mail for mail, voided in mails if mail.kind == "report" and not voided), None)
    meant = [each for each in numbered if report in (None, each.mail)]
    if len({each.id for each in meant}) == 1:
        return Lookup(meant[0], [each for each in numbered if each.id != meant[0].id])
    if report:
        problem = f"There is no #{number} in {report.title}, which has {plural(len(report.ids), 'roll')}."
    elif meant:
        problem = f"More than one mail to that player in turn {turn} has a #{number}."
    elif mails:
        problem = f"That player has no report of turn {turn}, and no other mail of that turn has a #{number}."
    elif turn >= index.open_turn:
        problem = f"Turn {turn} has not run. Give the turn that the report itself names."
    else:
        problem = f"That player was sent no report of turn {turn}: he was on leave, or not in the campaign."
    return Lookup(None, numbered, problem)


def _mails(index: LogIndex, turn: int, player: str | None) -> list[tuple[RollMail, bool]]:
    """With whether each is void. Those that count come first, and of them the reports."""
    his = (mail for mail in index.mailed.by_turn.get(turn, ()) if player in (None, mail.player))
    mails = [(mail, index.at(mail.seq).voided) for mail in his]
    return sorted(mails, key=lambda each: (each[1], each[0].kind != "report"))


def dice_owners(sitting: Sitting) -> dict[str, str]:
    """Dice are a player's, not a character's, so the name says when he has had others."""
    made = Counter(character.player for character in sitting.campaign.characters.values())
    return {
        player: sitting.label(player) + (f" (and {made[player] - 1} before)" if made[player] > 1 else "")
        for player in sitting.campaign.seats
    }


def fairness(sitting: Sitting) -> list[Section]:
    names = dice_owners(sitting) | {REFEREE: "the referee"}
    return index_of(sitting).dice.statistics().sections(names)
