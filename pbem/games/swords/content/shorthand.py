"""The short forms of entries. Each turns a phrase into the table that a referee could have written."""

import re
from collections.abc import Callable

from pbem.content.syntax import TomlTable
from pbem.engine.text import fold
from pbem.games.swords.content.notation import plain_signs
from pbem.games.swords.content.parts import Group, Outcome, Reveal, Rumour, Treasure
from pbem.games.swords.content.scenes import Consequence, Costs, Sequel, Span
from pbem.games.swords.content.schema import Chamber, Exit, Level, Road

EXIT_PHRASES = {
    "open": ("passage", "open", "arch", "tunnel"),
    "door": ("door",),
    "stairs": ("stairs", "stair", "steps"),
    "stuck": ("stuck door", "stuck"),
    "climb": ("climb", "shaft", "chimney"),
    "secret": ("secret door", "secret"),
    "locked": ("locked door", "locked", "locked gate"),
    "barred": ("barred door", "barred", "portcullis", "one-way door"),
}
_EXIT_KINDS = {phrase: kind for kind, phrases in EXIT_PHRASES.items() for phrase in phrases}
AMOUNT = r"((?:\(?\d*d\d|\d)(?:[^ ]| ?[-+x*] ?(?=\d))*?)"


def count_and_name(text: str) -> tuple[str, str]:
    """Of `goblin`, `3 gems` or `1d4+1 goblins`. The first has no count."""
    found = re.fullmatch(rf"{AMOUNT} (?:x )?(?![-+x*] ?\d)(.+)", text, re.I)
    return (found[1], found[2]) if found else ("", text)


def _group(text: str) -> TomlTable:
    count, foe = count_and_name(text)
    return {"count": count, "foe": foe} if count else {"foe": foe}


def _exit(text: str) -> TomlTable:
    """`Hall`, `7`, `stuck door to Hall`."""
    found = re.fullmatch(r"(.+?)(?: up| down)? to (.+)", text, re.I)
    return {"kind": _EXIT_KINDS.get(fold(found[1]), found[1]), "to": found[2]} if found else {"to": text}


def _road(text: str) -> TomlTable:
    """`Hilt`, `2 days to Hilt`."""
    found = re.fullmatch(r"(\d+) days? (?:to|from) (.+)", text, re.I)
    return {"days": found[1], "to": found[2]} if found else {"to": text}


def treasure_table(text: str) -> TomlTable:
    """`2d6x10 gold, 2 potions, flame sword, silver idol`."""
    table: TomlTable = {"swords": [], "things": []}
    for item in filter(None, map(str.strip, re.split(r";|,(?!\d{3})", text))):
        goods = re.fullmatch(rf"(?:an? |{AMOUNT} ?)?(?:(gold|gp)|(potion)s?|(torch)(?:es)?)", item, re.I)
        key = goods and ("gold" if goods[2] else "potions" if goods[3] else "torches")
        if goods and key and key not in table:
            table[key] = goods[1] or 1
        elif re.fullmatch(r"[\d,]+", item) and "gold" not in table:
            table["gold"] = item
        else:
            table["things"].append(item)
    return table


def _span(text: str) -> TomlTable:
    """`5`, `3-6`, `9+`."""
    found = re.fullmatch(r"(.+?) ?(?:(\+|or more)|(?:-|to) ?(.+))?", text.replace(",", ""))
    if not found:
        return {"low": text}
    return {"low": found[1]} if found[2] else {"low": found[1], "high": found[3] or found[1]}


def _costs(text: str) -> TomlTable:
    """`3 arms, 2 days, 50 gold, 1 potion, rope`."""
    table: TomlTable = {"things": []}
    for item in filter(None, map(str.strip, re.split(r";|,(?!\d{3})| and (?=\d)", text))):
        found = re.fullmatch(r"(?:an?|([\d,]+)) ?(?:(gold|gp)|(arm|day|potion)s?)", item, re.I)
        key = found and ("gold" if found[2] else f"{found[3].lower()}s")
        if found and key and key not in table:
            table[key] = (found[1] or "1").replace(",", "")
        else:
            table["things"].append(item)
    return table


def _sequel(text: str) -> TomlTable:
    """`The Reckoning`, `The Reckoning in 3 turns`."""
    found = re.fullmatch(r"(.+) in (\d+) (?:turn|week)s?", text, re.I)
    return {"scene": found[1], "turns": found[2]} if found else {"scene": text}


_FORMS: dict[type, Callable[[str], TomlTable]] = {
    Group: _group,
    Exit: _exit,
    Road: _road,
    Treasure: treasure_table,
    Span: _span,
    Costs: _costs,
    Sequel: _sequel,
}
_ONE_FIELD: dict[type, str] = {
    Rumour: "text",
    Outcome: "text",
    Consequence: "text",
    Chamber: "name",
    Level: "name",
    Reveal: "place",
}


def expanded(kind: type, written: object) -> object:
    """The table that a phrase stands for; anything else, as it was."""
    if (
        kind in (Treasure, Costs)
        and isinstance(written, list)
        and all(isinstance(item, str) for item in written)
    ):
        written = "; ".join(written)
    if not isinstance(written, str | int) or isinstance(written, bool):
        return written
    if kind in _ONE_FIELD:
        return {_ONE_FIELD[kind]: written}
    return _FORMS[kind](plain_signs(str(written)[:2000])) if kind in _FORMS else written
