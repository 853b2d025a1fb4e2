"""What all rulings on one character have in common."""

from collections.abc import Iterable
from typing import Any, Self

from pbem.engine.order import Plain, Ruling
from pbem.engine.state import Campaign
from pbem.engine.words import Words, match_name
from pbem.games.refereed.rulings.undoing import reversal
from pbem.games.refereed.sheets import Sheet, player_of, sheet_of


class PersonalRuling(Plain, Ruling, frozen=True):
    name: str

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        return cls(read_sheet(words, view).name)

    def audience(self, campaign: Campaign[Any]) -> tuple[str, ...]:
        return (player_of(campaign, self.name),)

    def opposite(self, before: Campaign[Any], after: Campaign[Any], now: Campaign[Any]) -> list[str]:
        return reversal(self.name, before, after, now)


def read_sheet(words: Words, campaign: Campaign[Any]) -> Sheet:
    """The sheet of the living character who is named next."""
    return sheet_of(campaign, words.leading_name(campaign.living_names(), "character"))


def read_key(words: Words, keys: Iterable[str]) -> str:
    return match_name(words.word("which part of the sheet"), keys, "part of the sheet")


def read_list(words: Words, sheet: Sheet) -> str:
    """The list that the next word names, in the singular or plural, or else gear."""
    named = (key for key in sheet.lists if words.take(key.upper(), key.upper().removesuffix("S")))
    return next(named, "gear")
