"""Foes from stat blocks in the styles of B/X, its retro-clones, the GLOG and old modules."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from pbem.engine.errors import Refused
from pbem.games.swords.content.abilities import Ability, Affliction, Breath, Spell, kind_of
from pbem.games.swords.content.blocks.attacks import read_attacks
from pbem.games.swords.content.blocks.effects import (
    in_earnest,
    note_the_unread,
    read_specials,
    with_its_chance,
)
from pbem.games.swords.content.blocks.figures import (
    ArmourStyle,
    bare_armour,
    class_level,
    has_bare_speed,
    note_choice,
    read_armour,
    read_bonus,
    read_dice,
    read_morale,
    read_move,
    within,
)
from pbem.games.swords.content.blocks.labels import TRIM, Block
from pbem.games.swords.content.blocks.layout import block_on_one_line, find_blocks
from pbem.games.swords.content.blocks.lines import plain
from pbem.games.swords.content.blocks.naming import LONGEST_NAME, parted
from pbem.games.swords.content.blocks.pieces import DAMAGE
from pbem.games.swords.content.notation import plain_signs, plural_of, written_hit_dice
from pbem.games.swords.content.schema import Attack, Foe

LONGEST_LINE = 1000
LONGEST = 20_000
"""With its description."""
_UNLABELLED = re.compile(rf"{DAMAGE.pattern}|[a-z]{{3}} ?\(\d+ ?hp", re.I)
EXAMPLE = "Ash Hound: AC 7 [12], HD 2, Att bite (1d6), MV 120', ML 8"


def read_stat_blocks(text: str, armour: ArmourStyle | None = None) -> list[Foe]:
    """The foe in a stat block, or one for each column. `armour` says how to take an AC given only one way."""
    return [read_block(block, armour or _evident_style(block)) for block in _blocks_in(text)]


def read_stat_block(text: str, armour: ArmourStyle | None = None) -> Foe:
    """The first foe in a stat block."""
    first, *others = _blocks_in(text)
    first.notes.left_out += [f"the figures of {other.name or 'another foe'}" for other in others]
    return read_block(first, armour or _evident_style(first))


def name_in(text: str) -> str:
    """The name that a stat block starts with, however wrong the rest of it is.

    It is not tidied, since the rest of an adventure calls the foe by it.
    """
    name = parted(plain_signs(text[:LONGEST_LINE]))[0]
    if "|" in text or not 0 < len(name) <= LONGEST_NAME:
        return next((block.name for block in find_blocks(text[:LONGEST])), name)
    return name


def _blocks_in(text: str) -> list[Block]:
    is_one_line = len(text.strip().splitlines()) < 2
    if len(text) > (limit := LONGEST_LINE if is_one_line else LONGEST):
        raise Refused(f"The stat block is over {limit:,} characters long. Paste one foe's numbers only.")
    flat = block_on_one_line(plain_signs(text) if not is_one_line else plain(text))
    blocks = [] if is_one_line else find_blocks(text)
    # Lines may also be broken just anywhere.
    return blocks if blocks and (not _lacking(blocks[0]) or _lacking(flat)) else [flat]


def _evident_style(block: Block) -> ArmourStyle:
    """An AC over 10 beside a move in feet is Basic Fantasy's. Any other may be a slip, and is refused."""
    in_feet = re.search(r"\d ?(?:'|ft|feet)|^0$", block.fields.get("move", ""))
    if has_bare_speed(block) or ((bare_armour(block) or 0) > 10 and in_feet):
        block.notes.assumed.append("AC is ascending")
        return "ascending"
    return "descending"


def read_block(block: Block, style: ArmourStyle) -> Foe:
    _require_basics(block)
    notes, fields = block.notes, block.fields
    armour, hit_dice = read_armour(block, style), read_dice(block)
    # The GLOG gives attacks no label: they follow the armour.
    rests = () if "attacks" in fields else (armour.rest, hit_dice.rest)
    unlabelled = next((rest for rest in rests if _UNLABELLED.search(rest)), "")
    if not unlabelled:
        note_choice(block, f"armour {armour.ascending}", fields.get("armour", ""), armour.rest)
        note_choice(block, f"HD {written_hit_dice(hit_dice.dice)}", fields.get("hit_dice", ""), hit_dice.rest)
    made = read_attacks(
        fields.get("attacks", unlabelled.strip(TRIM + "*")), fields.get("damage", ""), hit_dice.dice, notes
    )
    move, morale = within(read_move(block, armour), 0, 99, "move"), read_morale(block)
    found = [*made.abilities, *read_specials(block, made.attacks, made.abilities)]
    found = [in_earnest(with_its_chance(each, block), made.attacks, hit_dice.dice) for each in found]
    note_the_unread(block, found)
    notes.assumed += [as_played(each) for each in found]
    return Foe(
        name=block.name,
        plural=plural_of(block.name),
        armour=within(armour.ascending, 0, 40, "ascending armour"),
        hit_dice=hit_dice.dice,
        hp=within(hit_dice.points, 0, 1000, "hit points"),
        attacks=_carrying(made.attacks, found),
        attack_bonus=within(read_bonus(block, hit_dice, made.bonus), -20, 20, "attack bonus"),
        move=move,
        morale=morale,
        abilities=tuple(found),
        assumed=tuple(dict.fromkeys(notes.assumed)),
        left_out=_fullest(notes.left_out),
        ignored=tuple(block.ignored),
    )


def _lacking(block: Block) -> list[str]:
    has = {
        "name": block.name,
        "armour (AC)": block.fields.keys() & {"armour", "ascending"},
        "Hit Dice (HD)": block.fields.keys() & {"hit_dice", "hp"} or class_level(block),
    }
    return [what for what, found in has.items() if not found]


def _require_basics(block: Block) -> None:
    if block.fault:
        raise Refused(block.fault)
    if missing := _lacking(block):
        raise Refused(f"The stat block gives no {' and no '.join(missing)}. Write it like: {EXAMPLE}")
    if len(block.name) > LONGEST_NAME:
        raise Refused(
            f"The stat block's name is over {LONGEST_NAME} characters long. Put a colon after the name."
        )
    if any(len(value) > LONGEST_LINE for value in block.fields.values()):
        raise Refused(
            f"One of its fields is over {LONGEST_LINE:,} characters long. Put prose on its own line."
        )


def as_played(ability: Ability) -> str:
    return f"{kind_of(ability)} is played as: {ability.warning}"


def _carrying(attacks: tuple[Attack, ...], found: Sequence[Ability]) -> tuple[Attack, ...]:
    """An affliction that the block ties to no attack comes with those that have no other."""
    loose = [kind_of(each) for each in found if isinstance(each, Affliction) and each.on == "hit"]
    if len(loose) != 1 or any(attack.effect for attack in attacks):
        return attacks
    return tuple(replace(attack, effect=loose[0]) for attack in attacks)


def _fullest(notes: list[str]) -> tuple[str, ...]:
    """Without `hug`, where there is `2d6 hug`."""
    kept = list(dict.fromkeys(notes))[:50]
    return tuple(
        note for note in kept if not any(note != other and f" {note} " in f" {other} " for other in kept)
    )


def describe(foe: Foe) -> dict[str, object]:
    """A foe as plain values, with its armour ascending. A gaze or a song is an attack that does no damage."""
    attacks = [
        (each.name, str(each.damage) if each.wounds else None, each.effect or None) for each in foe.attacks
    ]
    unrolled = [
        (each.name, None, kind_of(each))
        for each in foe.abilities
        if isinstance(each, Affliction) and each.on != "hit" and not isinstance(each, Breath | Spell)
    ]
    return {
        "name": foe.name,
        "armour": foe.armour,
        "hit_dice": written_hit_dice(foe.hit_dice),
        "hp": foe.hp or None,
        "attacks": [
            dict(zip(("name", "damage", "effect"), each, strict=True)) for each in (*attacks, *unrolled)
        ],
        "attack_bonus": foe.attack_bonus,
        "move": foe.move,
        "morale": foe.morale,
        "abilities": list(dict.fromkeys(map(kind_of, foe.abilities))),
        "assumed": list(foe.assumed),
        "left_out": list(foe.left_out),
        "ignored": [*foe.left_out, *foe.ignored],
    }
