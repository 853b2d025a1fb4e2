"""Which names a new character may have, and how an old one that breaks those rules is shown."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, count
from typing import Any

from pbem.engine.state import Campaign
from pbem.engine.text import fold, one_line

MAX_NAME = 40
THE_REFEREE = "The referee"
"""The actor of his own rolls."""
REFEREE_NAMES = ("referee", "the referee", "ref", "the ref", "gm", "the gm")
_HIS_TITLES = ("game master", "dungeon master", "dm", "pbem")
RESERVED = (*REFEREE_NAMES, "none", "nobody", "all", "everyone")
_PLAYER_ID = re.compile(r"(?:player)?p[0-9]+")
# Cyrillic, then Greek. Each is taken for the Latin letter that it, or its capital, looks like.
_LOOK_ALIKES = str.maketrans("авекмнорстухѕіјһԁԛԝӏαβεζηικμνορτυχ", "abekmhopctyxsijhdqwlabezhikmnoptyx")
_EPITHETS = ("Young", "Old", "Red", "Black", "Wild", "Long")
_SPARE_NAMES = ("Gudrun", "Leofric", "Hawise", "Odo", "Thyra", "Piers")
_FIRST_HALVES = (
    "Ald Ed Cuth Dun Ing Frith Os God Thur Leof Rand Sig Bert Ulf Wil Ael Cyn Gar Hun Wulf Hro Tor Ethel"
)
_LAST_HALVES = "a win mund red gyth stan ric wyn helm run bald frid wald hild noth burg mar trud ward lind"
_SEATS_TO_A_BAND = 8


@lru_cache(maxsize=2**15)
def _beginnings(name: str) -> tuple[str, ...]:
    """A name's first word, its first two, and so on to the whole, less all that a reader forgives."""
    plain = fold(name).translate(_LOOK_ALIKES)
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split() or [plain]
    while words[0] == "the" and words[1:]:
        del words[0]
    return tuple(accumulate(words))


def _with_plurals(words: Iterable[str]) -> set[str]:
    return {
        form for word in words for end in ("s", "es") for form in (word, word + end, word.removesuffix(end))
    }


_REFEREES = _with_plurals(name.replace(" ", "") for name in (*REFEREE_NAMES, *_HIS_TITLES))
_RESERVED = _with_plurals(name.replace(" ", "") for name in RESERVED)


def poses_as_referee(name: str) -> bool:
    beginnings = _beginnings(name)
    return not _REFEREES.isdisjoint(beginnings) or beginnings[-1].endswith("thereferee")


def _is_reserved(name: str) -> bool:
    return poses_as_referee(name) or not _RESERVED.isdisjoint(_beginnings(name))


def fault_in(name: str, campaign: Campaign[Any], player: str) -> str:
    """Why a line for someone else could be read as for this player's character, or his words as another's."""
    beginnings = _beginnings(name)
    if ":" in name or fold(name).startswith('"'):
        return "A name cannot hold a colon or begin with a quote, since those show where a name ends."
    if poses_as_referee(name):
        return f"The name {name} could be taken for the referee."
    if _is_reserved(name) or beginnings[-1] == "the":
        return f"The name {name} begins with a word that has a meaning of its own in orders."
    if any(map(_PLAYER_ID.fullmatch, beginnings)) or beginnings[-1] == "player":
        return f"The name {name} could be taken for a player's id."
    first_words, whole = _with_plurals(beginnings), _with_plurals(beginnings[-1:])
    for other in campaign.characters.values():
        theirs = _beginnings(other.name)
        if (theirs[-1] in first_words or not whole.isdisjoint(theirs)) and other.player != player:
            return f"The name {name} could be taken for {other.name}, another player's character."
    return ""


def alternatives(name: str) -> Iterator[str]:
    """Names to offer in place of one that is refused, the most like it first. There is no end to them."""
    if not _is_reserved(name):
        plain = one_line(re.sub('[:#@"“”]', " ", name)).strip(" '.!,;")
        if any(map(str.isalpha, plain)) and len(plain) <= MAX_NAME:
            yield plain
            yield from (f"{plain} {numeral}" for numeral in ("II", "III", "IV", "V"))
            yield from (f"{epithet} {plain}" for epithet in _EPITHETS)
    yield from _SPARE_NAMES
    yield from (f"Wanderer{number}" for number in count(1))


def names_for_seat(seat: int) -> Iterator[str]:
    """Names without end, of which no other seat is given any."""
    firsts, lasts = _FIRST_HALVES.split(), _LAST_HALVES.split()
    band, place = divmod(seat, _SEATS_TO_A_BAND)
    for tried in count():
        # Cantor's pairing gives each band and try a number of its own.
        number = ((band + tried) * (band + tried + 1) // 2 + band) * _SEATS_TO_A_BAND + place
        # The lists' lengths have no common factor, so every pair of halves comes before any comes again.
        name = firsts[number % len(firsts)] + lasts[number % len(lasts)]
        lap = number // (len(firsts) * len(lasts))
        yield f"Stranger{number}" if lap > len(_EPITHETS) else f"{_EPITHETS[lap - 1]} {name}" if lap else name


def quoted(name: str) -> str:
    """The way to write a name that can be read as no other. A quote within it is doubled."""
    return '"' + name.replace('"', '""') + '"'


def shown(name: str) -> str:
    """A character's name, marked as one if it could pass for the referee, or for everyone or nobody."""
    return f"{quoted(name)} (a player's character)" if _is_reserved(name) else name


def called_by(word: str, names: Collection[str]) -> str:
    """Dr Edith Crane, for "Edith": the only name that has this among its later words, and begins none."""
    key = fold(word)
    having = [name for name in names if key in (fold(each) for each in name.split()[1:] if each[0].isupper())]
    is_sure = len(having) == 1 and len(key) > 2 and not any(fold(name).startswith(key) for name in names)
    return having[0] if is_sure else ""
