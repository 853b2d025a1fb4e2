"""Who travels with whom, and lists of their names."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from pbem.engine.game import Game
from pbem.engine.names import called_by
from pbem.engine.settings import Setting
from pbem.engine.state import Campaign

COMPANIONS = {
    "companions": Setting(
        True, "Whether companions see each other's DO and its answer, unless secret.", before=False
    )
}
"""For the settings of a game whose players are on one side."""
MOST_COMPANIONS = 12
"""More than this are a crowd, who are not shown each other's doings."""
_JOINER = r"(?:,? and |, ?| ?& ?)"


def party_of(game: Game[Any, Any], campaign: Campaign[Any], player: str) -> list[str]:
    """The living characters of a player's party, but for his own."""
    party = game.party(game.view(campaign, player))
    others = (name for name in campaign.living_names() if campaign.characters[name].player != player)
    return [name for name in others if party is None or name in party]


def companions(game: Game[Any, Any], campaign: Campaign[Any], player: str) -> list[str]:
    """Those who see what he does, unless he does it in secret."""
    party = party_of(game, campaign, player) if campaign.settings.get("companions") else []
    return party if len(party) <= MOST_COMPANIONS else []


class NameList(NamedTuple):
    names: list[str]
    joiners: str
    """All that stood between them, in lower case."""
    rest: str

    @property
    def has_and(self) -> bool:
        return "and" in self.joiners or "&" in self.joiners

    @property
    def words(self) -> str:
        return self.rest.lstrip(":,-–— ")


def short_names(names: Collection[str]) -> dict[str, str]:
    """Each name, by itself and by every word of it that no other has, in lower case."""
    firsts = [name.partition(" ")[0].lower() for name in names]
    spellings = {first: name for first, name in zip(firsts, names, strict=True) if firsts.count(first) == 1}
    later = {word.lower(): called_by(word, names) for name in names for word in name.split()[1:]}
    spellings |= {word: name for word, name in later.items() if name}
    return spellings | {name.lower(): name for name in names}


def leading_list(text: str, names: Collection[str], *, or_spaces: bool = False) -> NameList | None:
    """Two or more names at the start of a text, each in full or for short."""
    spellings = short_names(names)
    if "referee" in names:
        spellings["the referee"] = "referee"
    one = f"(?:{'|'.join(map(re.escape, sorted(spellings, key=len, reverse=True)))})(?![\\w'])"
    joiner = f"(?:{_JOINER}| )" if or_spaces else _JOINER
    found = re.match(f"(?>{one})(?:{joiner}(?>{one})){{1,40}}", text, re.IGNORECASE) if names else None
    if not found:
        return None
    chosen = [spellings.get(each.lower(), "") for each in re.findall(one, found[0], re.IGNORECASE)]
    joiners = re.sub(one, "", found[0], flags=re.IGNORECASE).lower()
    return NameList(list(dict.fromkeys(chosen)), joiners, text[found.end() :]) if all(chosen) else None
