"""Holding the numbers on a mail's character sheet to `character` in its `report.json`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from pbem.audit.mail_parts import Part
from pbem.audit.verdict import Disagreement
from pbem.engine.text import one_line

_NUMBER = re.compile(r"-?[0-9]{1,18}")


def _plain(keys: str) -> dict[str, tuple[str, ...]]:
    return {key.replace("_", " ").title(): (key,) for key in keys.split()}


_ROWS: dict[str, dict[str, tuple[str, ...]]] = {
    "swords": {"Arms (SWD)": ("swd", "max_swd"), **_plain("armour gold"), "Pack": ("potions", "torches")},
    "swordhands": {"Hit points": ("hp", "max_hp"), "AC": ("ac",)}
    | _plain("strength agility stamina personality intelligence luck gold"),
    "swarm": {"Star": ("star", "max_star")} | _plain("mallet key runes coronet shield boots gold"),
    "backswords": _plain("heart stomach arm tongue mind eye stamina fortune combat_rating bene dots gold"),
}
"""By game, each label that a release has printed, and the keys of the numbers that follow it.

Any other game offers its figures through `Game.printed_tables`.
"""


def check_sheet(part: Part, report: Mapping[str, Any]) -> Iterator[str]:
    """Gives the labels that were compared. A template may leave a row out, but not print it wrong."""
    character = report.get("character")
    if not (isinstance(character, dict) and character.get("alive")):
        return
    rows = _rows_under(str(character.get("name")), part)
    for label, keys in _ROWS.get(report.get("game", ""), {}).items():
        if label in rows and all(key in character for key in keys):
            due = [str(character[key]) for key in keys]
            if _NUMBER.findall(rows[label].replace(",", ""))[: len(due)] != due:
                raise Disagreement(
                    f'The mail\'s {part.name} prints "{label}: {rows[label][:80]}", where report.json has '
                    f"{', '.join(f'{key} {value[:20]}' for key, value in zip(keys, due, strict=True))}."
                )
            yield label


def _rows_under(name: str, part: Part) -> dict[str, str]:
    """The sheet follows the story, in which a player's own words might pass for one."""
    rows: dict[str, str] = {}
    heading, is_inside = one_line(f"== {name} =="), False
    for line in part.text.splitlines():
        if line.startswith("== "):
            if is_inside := one_line(line) == heading:
                rows = {}
        elif is_inside and part.after_label in line:
            label, _, value = line.partition(part.after_label)
            rows.setdefault(one_line(label), one_line(value))
    return rows
