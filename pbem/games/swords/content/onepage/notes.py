"""What a note means: what players see at a glance, what they can take, and whether a door is locked.

The whole note goes to the referee. Players get only what is known to give nothing away.
"""

import re
from dataclasses import dataclass, field

from pbem.engine.text import one_line, sentence, straight_quotes
from pbem.engine.words import NUMBER_WORDS
from pbem.games.swords.content.onepage.export import Cell

COMPASS: dict[str, Cell] = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}

_HIDDEN = r"hidden|hiding|hides|concealed|tucked|buried|stashed|secret|under(neath)?|beneath|behind"
_TELLING = rf"""\b({_HIDDEN}|ambush|lurk\w*|invisible(?!\sfriend)|trap\w*|pit|mimic|illus\w+|false|fake
    |disguis\w+|poison\w*|cursed|actually|really|secretly|pretend\w*|traitor|spy|turns\sout|if|when|unless)\b"""
_HOLDER = r"""(?:crate|chest|box|locker|trunk|basket|coffer|casket|sack|bag|barrel|urn|safe|cabinet|case
    |strongbox|sarcophagus|coffin|backpack|pouch)"""
_A = r"(?:an?|the)\s(?:[\w'-]+\s){0,3}"
_FINDS = [
    re.compile(form, re.I | re.X)
    for form in (
        rf"(?P<seen>{_A}{_HOLDER})\s(?:holds|contains|containing|with)\s(?P<items>.+?)(?:\sin(?:side)?(?:\sit)?)?",
        r"(?P<seen>an?\sstuffed\s.+?)\swith\s(?P<items>.+)\sin\s\w+\shands",
        r"""(?P<seen>.+?),\s(?P<items>.+?)\s(?:(?:clutched\s)?in\s\w+\shands|among\s\w+\sbelongings|nearby
            |(?:close|next)\sto\s\w+|in\s\w+\s(?:pockets?|bag))""",
        r"(?P<items>.+?)\s(?P<hidden>hidden|concealed|tucked|buried|stashed)\s.+",
        rf"(?P<items>.+?)\s(?:locked\s)?in(?:side)?\s(?P<seen>{_A}{_HOLDER})",
        r"(?P<items>.+?)\s(?:at\sthe\sbottom|in\sthe\s(?:middle|cent\w+))\sof\s(?P<seen>an?\s.*(?:pool|pentagram).*)",
        r"(?P<items>.+?)\s(?:hovering|floating)\sin\s.+",
        r"(?P<items>[^,]+?)\son\s(?P<seen>an?\s(?:[\w-]+\s)?(?:pedestal|altar|shelf|table))",
    )
]
_CREATURE = re.compile(
    r"\b(?:ambush|lurk\w*|wait\w*|hiding|hides|sleep\w*|guard\w*|trap\w*|pit|door|passage|lever|switch|stairs)\b",
    re.I,
)
_KEY = re.compile(r"\b(?:an?|the) ((?:(?!an? |the |and |with |holds )[\w'-]+ ){0,2}key)\b(?!-)", re.I)
_LOCK = re.compile(r"\b(\w+) keyholes?\b", re.I)
_DOOR = re.compile(r"an? [^,:]*\b(?:doors?|gates?|entrance)\b[^,:]*", re.I)
_SIGN = re.compile(r"an? [^,:]*\b(?:sign|writing|inscription|graffiti|message)\b[^,:]*:.*", re.I)
_GLANCE = re.compile(
    r"((?:an?|the|some|remains of) (?:\w+, (?=\w+ \w+[,.]))?[^,:;]{1,70}?)(?:[,:;].*)?", re.I
)
_POSTURE = re.compile(r"an? [^,]+, (?:sleeping|resting|lying|sitting|locked in|chained|talking)\b[^,]*", re.I)
_ITEM = re.compile(r"(?=.{2,50}$)[^\W\d_]+(?:[ '-]{1,2}[^\W\d_]+)*")


@dataclass
class Meaning:
    seen: list[str] = field(default_factory=list)
    """Sentences for the room's description."""
    items: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    """Items that take a search."""
    keyholes: int = 0
    facing: Cell | None = None
    """The wall that has the keyholes."""
    is_whole: bool = True
    """False if the note says more than players see or find, which is then the referee's to play."""


def is_key(item: str) -> bool:
    return item.split()[-1] == "key"


def read_note(text: str) -> Meaning:
    meaning, text = Meaning(), straight_quotes(one_line(text))
    sentences = [text] if _SIGN.fullmatch(text) else re.split(r"(?<=[.!?]) +", text)
    for said in filter(None, (each.rstrip(". ") for each in sentences)):
        if lock := _LOCK.search(said):
            count = lock[1].lower()
            meaning.keyholes = int(count) if re.fullmatch("[1-9]", count) else NUMBER_WORDS.get(count) or 1
            meaning.facing = next((to for wind, to in COMPASS.items() if wind in said.lower()), None)
        if lock or not _read_find(said, meaning):
            seen = _at_a_glance(said, is_first=said == sentences[0].rstrip(". ") or meaning.is_whole)
            meaning.seen += [sentence(seen)] * bool(seen)
            meaning.is_whole &= seen == said
            if not (lock or _SIGN.fullmatch(said)) and (key := _KEY.search(said)):
                (meaning.items if key[1] in seen else meaning.hidden).append(key[1].lower())
    return meaning


def _read_find(said: str, meaning: Meaning) -> bool:
    """Whether it tells of things to be had, and where."""
    if _SIGN.fullmatch(said) or re.search(r"\b(?:when|if)\b", said, re.I):
        return False
    for found in filter(None, (form.fullmatch(said) for form in _FINDS)):
        parts, items = found.groupdict(), _items(found["items"])
        if not items or _CREATURE.search(found["items"]) or (parts.get("hidden") and _CREATURE.search(said)):
            continue
        is_hidden = bool(re.search(rf"\b(?:{_HIDDEN})\b", said, re.I))
        (meaning.hidden if is_hidden else meaning.items).extend(items)
        if (seen := parts.get("seen")) and not _gives_away(seen):
            meaning.seen.append(sentence(seen[0].upper() + seen[1:]))
        return True
    return False


def _items(written: str) -> list[str]:
    """`gold` and `flail`, of "Some gold and a cursed flail". None, unless all read as things."""
    items = []
    for item in re.split(r",? and |, (?=(?:an?|some|\d+) |\w+(?:,| and|$))", written):
        item = re.sub(r"^(?:an?|the|some) |\bcursed,? |[,;]", "", item[:1].lower() + item[1:], flags=re.I)
        if not _ITEM.fullmatch(item) or item.split()[0] in NUMBER_WORDS:
            return []
        items.append(item)
    return items


def _at_a_glance(said: str, *, is_first: bool) -> str:
    """The sentence, or as much of it as anyone would see from the door."""
    if _SIGN.fullmatch(said) and not _gives_away(said.partition(":")[0]):
        return said
    if (_DOOR.fullmatch(said) or _POSTURE.fullmatch(said)) and not _gives_away(said):
        return said
    glance = _GLANCE.fullmatch(
        re.sub(rf"({_HOLDER})\s(?:with|holding|containing|full|of)\s.*", r"\1", said, flags=re.X)
    )
    is_unseen = re.search(r"\b(?:ambush|lurk|hid(?:es|ing|den)|conceal|invisible(?! friend))", said, re.I)
    is_a_statement = glance and re.search(
        r"\b(?:is|are|was|will|can|has|opens|leads|holds|contains)\b", glance[1]
    )
    if not (glance and is_first) or is_unseen or is_a_statement or _gives_away(glance[1]):
        return ""
    return glance[1] if not glance[1].lower().startswith("the ") else ""


def _gives_away(words: str) -> bool:
    return bool(re.search(_TELLING, words, re.I | re.X))
