"""A file of stat blocks, turned into `[[foe]]` entries that a referee can go on to edit."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count, groupby
from typing import NamedTuple

import tomli_w
from msgspec.structs import asdict, replace

from pbem.content.mistakes import quoted
from pbem.content.reader import LONGEST_LIST
from pbem.content.syntax import LONGEST_FILE, TomlTable
from pbem.engine.errors import Refused
from pbem.engine.markup import without_markup
from pbem.engine.text import fold
from pbem.games.swords.content.abilities import Ability, kind_of
from pbem.games.swords.content.blocks.figures import ArmourStyle, bare_armour, has_bare_speed
from pbem.games.swords.content.blocks.labels import Block
from pbem.games.swords.content.blocks.layout import find_blocks
from pbem.games.swords.content.blocks.naming import LONGEST_NAME
from pbem.games.swords.content.notation import plural_of, written_hit_dice
from pbem.games.swords.content.parts import Amount
from pbem.games.swords.content.schema import Foe
from pbem.games.swords.content.statblock import EXAMPLE, read_block

MOST_LINES = 50_000
_ARMOUR = re.compile(r"\b(?:AC|Armou?r Class:)[ :*]*-?\d")  # Counts the blocks without reading them.


class Bestiary(NamedTuple):
    foes: list[Foe]
    text: str
    """The TOML."""
    unread: list[str]
    """Each entry that could not be read, with its mend."""


def import_foes(
    text: str, source: str, armour: ArmourStyle | None = None, known: Collection[str] = ()
) -> Bestiary:
    """`known` holds the names of the rulebook's foes. With no `armour`, the file shows which kind it has."""
    if len(text) > LONGEST_FILE or text.count("\n") > MOST_LINES or _ARMOUR.findall(text)[LONGEST_LIST:]:
        raise _too_much(source)
    blocks = find_blocks(text)
    if not blocks:
        raise Refused(
            f"{source} is no One Page Dungeon export in JSON, and holds no stat block. "
            f"Write one like: {EXAMPLE}"
        )
    if len(blocks) > LONGEST_LIST:
        raise _too_much(source)
    read, unread, usual = [], [], _usual_style(blocks)
    for block in blocks:
        place = f"line {block.line}" + f", {quoted(block.name)}" * bool(block.name)
        try:
            read.append((place, read_block(block, armour or _style_of(block, usual))))
        except Refused as refusal:
            unread.append(f"{source}: {place}: {refusal}")
    if not read:
        raise Refused("\n".join(unread))
    read = _once_each(read)
    foes = _named([foe for _, foe in read], set(map(fold, known)))
    entries = [f"# From {place}\n{_entry(foe)}" for (place, _), foe in zip(read, foes, strict=True)]
    toml = "\n".join([*(f"# Not read: {line.removeprefix(f'{source}: ')}\n" for line in unread), *entries])
    if len(toml) > LONGEST_FILE:
        raise Refused(f"{source} makes more than an adventure can hold. Import it in parts.")
    return Bestiary(foes, toml, unread)


def _too_much(source: str) -> Refused:
    limits = f"{LONGEST_FILE:,} characters, {MOST_LINES:,} lines or {LONGEST_LIST:,} stat blocks"
    return Refused(f"{source} has more than {limits}. Import it in parts.")


def _usual_style(blocks: list[Block]) -> ArmourStyle:
    bare = [armour for armour in map(bare_armour, blocks) if armour is not None]
    return "ascending" if 2 * sum(armour > 10 for armour in bare) > len(bare) else "descending"


def _style_of(block: Block, usual: ArmourStyle) -> ArmourStyle:
    """No descending AC is over 10, and hardly an ascending one is under 8."""
    armour, usual = bare_armour(block), "ascending" if has_bare_speed(block) else usual
    style = usual if armour is None or 8 <= armour <= 10 else "ascending" if armour > 10 else "descending"
    if armour is not None and style == "ascending":
        block.notes.assumed.append("AC is ascending")
    return style


def _once_each(read: list[tuple[str, Foe]]) -> list[tuple[str, Foe]]:
    """A module may give the same foe in room after room."""
    kept: dict[Foe, tuple[str, Foe]] = {}
    for place, foe in read:
        same = replace(foe, name=_as_spoken(foe.name), plural="", assumed=(), ignored=())
        if same in kept:
            place, foe = kept[same]
            note = "its repeats in the file are the same foe"
            foe = replace(foe, assumed=tuple(dict.fromkeys((*foe.assumed, note))))
        kept[same] = place, foe
    return list(kept.values())


def _named(foes: list[Foe], known: set[str]) -> list[Foe]:
    """Each with a name of its own."""
    kinds = [_as_spoken(foe.name) for foe in foes]
    dice = defaultdict[str, set[Amount]](set)
    for foe, kind in zip(foes, kinds, strict=True):
        dice[fold(kind)].add(foe.hit_dice)
    named, taken, firsts = [], set(map(fold, kinds)), dict[str, Foe]()
    for foe, kind in zip(foes, kinds, strict=True):
        name = kind
        if len(dice[fold(kind)]) > 1:
            name = f"{kind[: LONGEST_NAME - 20].strip()} of {written_hit_dice(foe.hit_dice)} HD"
        notes = []
        if (first := firsts.setdefault(fold(name), foe)) is not foe:
            notes.append(f"its name, as the file has another {name}")
            name = next(each for each in _told_apart(kind, foe, first) if fold(each) not in taken)
            firsts[fold(name)] = foe
        taken.add(fold(name))
        notes += ["it takes the place of the rulebook's foe of that name"] * (fold(name) in known)
        named.append(replace(foe, name=name, plural=plural_of(name), assumed=(*foe.assumed, *notes)))
    return named


def _told_apart(kind: str, foe: Foe, first: Foe) -> Iterator[str]:
    """Names for a foe, by how it differs from the first that has its name and Hit Dice."""
    stem = kind[: LONGEST_NAME - 20].strip()
    usual = {"attack", "weapon", *(attack.name for attack in first.attacks)}
    yield from (
        f"{each.name} {stem}" for each in foe.attacks if each.name not in usual and len(each.name) < 20
    )
    if foe.armour != first.armour:
        yield f"{'armoured' if foe.armour > first.armour else 'lightly armoured'} {stem}"
    for more, less, own, other in (
        ("tough", "frail", foe.hp, first.hp) if foe.hp and first.hp else ("", "", 0, 0),
        ("bold", "timid", foe.morale, first.morale),
        ("swift", "slow", foe.move, first.move),
    ):
        if own != other:
            yield f"{more if own > other else less} {stem}"
    yield f"other {stem}"
    yield from (f"{stem} of kind {number}" for number in count(3))


def _as_spoken(name: str) -> str:
    """`Ant, Giant` is a giant ant, and `Hydra, 5 Heads` a hydra of 5 heads."""
    bare = re.sub(r" ?[(\[][^()]*[)\]]|[*†‡]", "", without_markup(name)).lower() or name.lower()
    parts = [part.strip() for part in bare.split(",") if part.strip()] or ["foe"]
    sizes = [part for part in parts[1:] if part[0].isdigit()]
    words = [part for part in reversed(parts) if part not in sizes]
    words = [part for n, part in enumerate(words) if not any(part in other.split() for other in words[:n])]
    return " of ".join([" ".join(words), *sizes])[: LONGEST_NAME - 3].strip()


def _entry(foe: Foe) -> str:
    blows = [(blow, len(list(same))) for blow, same in groupby(foe.attacks)]
    table: TomlTable = {
        "name": foe.name,
        "armour": foe.armour,
        "hit_dice": written_hit_dice(foe.hit_dice) if foe.hit_dice.plus >= 0 else str(foe.hit_dice),
        **({"hp": foe.hp} if foe.hp else {}),
        "attacks": ", ".join(f"{times} x {blow.name} ({blow.outcome})" for blow, times in blows) or [],
        "attack_bonus": foe.attack_bonus,
        "move": foe.move,
        "morale": foe.morale,
    }
    notes = {key: list(getattr(foe, key)) for key in ("assumed", "left_out") if getattr(foe, key)}
    abilities = ", ".join(map(_ability, foe.abilities))
    return f"[[foe]]\n{tomli_w.dumps(table)}abilities = [{abilities}]\n{tomli_w.dumps(notes)}"


def _ability(ability: Ability) -> str:
    """As a table on one line, with only what is not the default."""
    usual = asdict(type(ability)())  # type: ignore[call-arg]
    keys = {
        key: str(value) if isinstance(value, Amount) else value
        for key, value in asdict(ability).items()
        if value != usual[key]
    }
    pairs = tomli_w.dumps({"kind": kind_of(ability), **keys}).strip().split("\n")
    return f"{{ {', '.join(pairs)} }}" if keys else f'"{kind_of(ability)}"'
