"""What a referee says to pbem itself, in his own words: yes, no, "only her", "take that back"."""

import re
from collections.abc import Collection
from typing import NamedTuple

from pbem.engine.reading.english import set_of

_YES = set_of("yes yep yeah yup y aye ok okay sure confirm confirmed go do agreed approved proceed 👍 👌 ✅")
_PRAISE = set_of("good right fine correct perfect great please")
"""A yes only if he says no more, since "Right." may begin anything."""
_ALL, _ALONE = set_of("both all"), set_of("secret secretly private privately only alone just")
_EVERYONE = set_of("everyone everybody all both party public openly")
_PADDING = set_of("""
    ahead on then it it's is that that's this those looks sounds of them to for her him a the in by me
    keep send please thanks thank you obviously course yes two three four
""")
_NO = re.compile(
    r"(?:(?:oh|argh|sorry|oops|actually|wait)\W+)*"
    r"(?:(?:no|nope|stop|neither)(?: ?[,.!;:–—-]|$| wait| don| thanks| sorry)"
    r"|(?:don'?t|do not)(?:[,.!]|$| do| send)"
    r"|cancel|never ?mind|none of|(?:scrap|scratch|forget|drop) (?:that|it))",
    re.IGNORECASE,
)
_DOUBT = re.compile(
    r"n't\b|'ll|[0-9?]|\b(?:dont|cant|wont|not|never|before|later|if|will|but|make|change|instead|rather|only"
    r"|just|except|and|also)\b",
    re.IGNORECASE,
)
_MOST_WORDS = 8
_LONGEST = 200
_UNDO = re.compile(
    r"(?:^|(?<=[.!?,;-] )|(?<=you )|(?<=please ))(?:take (?:that|it|this) back|(?:undo|unsend|take back|"
    r"scratch|cancel) (?:that|it|this|(?:the|my) last(?: \w+)?|(?:ruling |answer |number |#)?(\d{1,9})))"
    r"(?:,? please)?(?:[.!?]|$)",
    re.IGNORECASE,
)
_REGRET = re.compile(r"\b(?:undo|unsend|by mistake|by accident)|(?:not|n't) mean", re.IGNORECASE)
_DEADLINE = re.compile(r"\bdeadline (?:back |out )?((?:to|until|till|by) [\w :]+)", re.IGNORECASE)
_SIGNS = {
    "PAUSE": r"\bpaus(?:e|ing)\b|\btake a break\b",
    "RESUME": r"\b(?:resume|unpause)\b",
    "RUN": r"\brun (?:the|this) turn\b",
    "UNDO": r"\bundo\b",
    "REDO": r"\b(?:redo|re-?run)\b",
    "STATUS": r"\bstatus\b|\bwhere are we\b|\bwho(?:'s| is| has| hasn't) (?:still|yet|written|replied)",
}
_DIRECTS = re.compile(
    r"(?:please |just )?(?:send|split|give) (?:the|it|that|this|only)\b.* to\b", re.IGNORECASE
)
_FIGURES = re.compile(
    r"\b(?:takes?|loses?|gains?|gets?|heals?|give \w+) (?:[0-9]+|a|one|two|three) (?:points? of )?"
    r"(?:damage|hp|hit points?|gold|gp|xp)\b|\w [+-][0-9]+ [a-z]|(?-i:\b(?:Give|Hurt|Heal) [A-Z])",
    re.IGNORECASE,
)
_END = re.compile(
    r"^end\W*$|\b(?:end|close|finish|stop) (?:the|this|my|our) (?:campaign|game)\b", re.IGNORECASE
)


class Yes(NamedTuple):
    typed: str
    to_all: bool
    rest: str
    """What he goes on to say."""


def _words(text: str) -> list[str]:
    return re.findall(r"[\w']+|[👍👌✅?]", text[:_LONGEST].lower())


def yes_in(paragraph: str) -> Yes | None:
    first, rest = (*re.split(r"(?<=[.!]) ", paragraph, maxsplit=1), "")[:2]
    said, signs = set(_words(first)), _YES if rest else _YES | _PRAISE
    is_plain = said & signs and said <= _YES | _PRAISE | _ALL | _PADDING
    agrees = "confirm" in said or re.match(r"ye(?:s|p|ah)\b", first, re.IGNORECASE)
    insists = agrees and len(said) <= _MOST_WORDS and not _DOUBT.search(first)
    return Yes(first, bool(said & _ALL), rest) if is_plain or insists else None


def is_no(words: str) -> bool:
    return len(words) < _LONGEST and bool(_NO.match(words))


def privacy_in(words: str, names: Collection[str]) -> bool | None:
    """True for "just to her" or one of these names, False for "everyone", and None for any other words."""
    said = set(_words(words))
    is_private, is_open = bool(said & {*_ALONE, *names}), bool(said & _EVERYONE)
    return is_private if is_private != is_open and said <= {*_ALONE, *_EVERYONE, *_PADDING, *names} else None


def undo_in(words: str) -> str:
    found = _UNDO.search(words) if len(words) < _LONGEST else None
    return f"UNDO {found[1] or ''}".strip() if found else ""


def regrets(words: str) -> bool:
    return len(words) < _LONGEST and bool(_REGRET.search(words))


def orders_hinted(words: str) -> list[str]:
    words = words[:_LONGEST]
    later = [f"EXTEND {found[1]}" for found in _DEADLINE.finditer(words)]
    return [*later, *(order for order, sign in _SIGNS.items() if re.search(sign, words, re.IGNORECASE))]


def directs(words: str) -> bool:
    """As "Send the first part to everyone" does."""
    return len(words) < _LONGEST and bool(_DIRECTS.match(words))


def speaks_of_figures(words: str) -> bool:
    """As "Maud takes 2 damage" does."""
    return bool(_FIGURES.search(words))


def would_end(words: str) -> bool:
    return bool(_END.search(words[:_LONGEST]))
