"""One round's attacks, and the saves that come with them."""

import re
from typing import NamedTuple, cast

from msgspec.structs import replace

from pbem.engine.errors import Refused
from pbem.engine.text import plural
from pbem.games.swords.content.abilities import Ability, Affliction, Effect, Petrification, kind_of
from pbem.games.swords.content.blocks.effects import abilities_in, needs_no_hit, spell_in, without_repeats
from pbem.games.swords.content.blocks.labels import Notes, outside_brackets
from pbem.games.swords.content.blocks.pairing import paired
from pbem.games.swords.content.blocks.pieces import DAMAGE, WEAPONS, Choice, Piece, words_of
from pbem.games.swords.content.notation import attack_bonus_for, plain_signs, singular_of
from pbem.games.swords.content.parts import NOTHING, Amount
from pbem.games.swords.content.schema import Attack

MOST_ATTACKS = 12
WEAPON = Amount(1, 6)
NO_DAMAGE = f"damage {WEAPON}, as none is given"

_NONE = re.compile(r"(?:none|nil)\b|(?:n/a|0|-+)$", re.I)
_BY_WEAPON = re.compile(r"(?:by |as |per )?weapon(?: type)?(?: ?([+-]) ?(\d))?$", re.I)
_NO_BLOW = re.compile(r"special|see below|spell|magic|gaze|song|touch|tongue|none|nil", re.I)


class Attacks(NamedTuple):
    attacks: tuple[Attack, ...]
    abilities: list[Ability]
    bonus: int | None


class _Deed(NamedTuple):
    """What one piece comes to."""

    piece: Piece
    blow: Attack | None
    abilities: list[Ability]
    notes: Notes


def read_attacks(attacks: str, damage: str, hit_dice: Amount, notes: Notes) -> Attacks:
    attacks, damage = plain_signs(attacks), plain_signs(damage)
    if _NONE.match(attacks) and not DAMAGE.search(damage):
        notes.left_out += [text for text in (attacks, damage) if text and not _NONE.fullmatch(text)]
        return Attacks((), [], None)
    if damage and not attacks:
        notes.assumed.append("one attack for each figure of damage, as no number is given")
    choices = paired(attacks, damage, notes)
    names = {word for choice in choices for way in choice for piece in way for word in words_of(piece.name)}
    made: list[_Deed] = []
    abilities: list[Ability] = []
    for choice in choices:
        wounds = any(deed.blow and deed.blow.damage for deed in made)
        taken, instead = _choose(choice, names, hit_dice, wounds, notes)
        made += taken
        abilities += [ability for deed in taken for ability in deed.abilities]
        abilities += [each for each in instead if type(each) not in map(type, abilities)]
    for deed in made:
        if deed is not made[0] and deed.blow and made[0].piece.times and not deed.piece.times and damage:
            notes.assumed.append(f"{deed.piece.name}, which has no number, is one more attack")
        notes.assumed += deed.notes.assumed
        notes.left_out += deed.notes.left_out
    _check_count(attacks, made, notes)
    blows = tuple(deed.blow for deed in made if deed.blow for _ in range(deed.piece.times or 1))
    abilities = _with_gaze(abilities, blows, notes)
    if len(blows) > MOST_ATTACKS:
        raise Refused(f"That is {len(blows)} attacks a round. Give it {MOST_ATTACKS} at most.")
    return Attacks(blows, without_repeats(abilities), _bonus([deed.piece for deed in made], hit_dice, notes))


def _check_count(attacks: str, made: list[_Deed], notes: Notes) -> None:
    """Counts again, by the block's own numbers and with none of the grammar, and tells of a difference."""
    text = outside_brackets(attacks)
    if total := re.match(r"(\d+) ?(?:$|[(,;:])", text):
        stated, unnumbered = int(total[1]), 0
    elif re.match(r"\d", text) and not re.search(r"\b(?:or|to)\b|\d[-d]\d", text):
        stated = sum(map(int, re.findall(r"(?<![\w-])(?<![^)]\+)(\d+) ?[a-z]", text, re.I)))
        unnumbered = sum(bool(deed.piece.damage and not deed.piece.times) for deed in made)
    else:
        return
    blows = sum(deed.piece.times or 1 for deed in made if deed.blow)
    # A gaze, or an attack that is left out, may or may not be in the block's number.
    if stated and not blows - unnumbered <= stated <= sum(deed.piece.times or 1 for deed in made):
        notes.assumed.append(f"{plural(blows, 'attack')} a round, though the block counts {stated}")


def _choose(
    choice: Choice, names: set[str], hit_dice: Amount, after_a_blow: bool, notes: Notes
) -> tuple[list[_Deed], list[Ability]]:
    """The first way that strikes a blow. A save that another way calls for takes the place of its attacks."""
    ways = [
        [
            _deed(piece, names, hit_dice, after_a_blow or bool(n and way[0].damage))
            for n, piece in enumerate(way)
        ]
        for way in choice
    ]
    taken = next((way for way in ways if not way or any(deed.blow for deed in way)), ways[0])
    instead: list[Ability] = []
    for deed in (deed for way in ways if way is not taken for deed in way):
        found = deed.abilities or spell_in(deed.piece.name, deed.piece.damage)
        instead += [replace(each, on="turn") if _is_on_hit(each) else each for each in found]
        if not found or (deed.blow and deed.blow.damage and deed.abilities):
            notes.left_out.append(f"or {deed.piece.written}")
    return taken, instead


def _with_gaze(abilities: list[Ability], blows: tuple[Attack, ...], notes: Notes) -> list[Ability]:
    """In `1 bite + gaze` with damage of `1d10 + petrification`, the gaze petrifies."""
    gazes = [note for note in notes.left_out if re.match(r"(?:1 )?gaze(?:$|, which)", note)]
    stone = Petrification(on="hit", name="touch")
    if not (gazes and stone in abilities):
        return abilities
    notes.left_out[:] = [note for note in notes.left_out if note not in gazes]
    by_touch = any(blow.effect == "petrification" for blow in blows)
    return [*(each for each in abilities if by_touch or each != stone), Petrification()]


def _is_on_hit(ability: Ability) -> bool:
    return isinstance(ability, Affliction) and ability.on == "hit"


def _deed(piece: Piece, names: set[str], hit_dice: Amount, after_a_blow: bool) -> _Deed:
    notes, damage = Notes(), piece.damage
    if after_a_blow and "hug" in piece.name.split():  # It follows only from other hits.
        return _Deed(piece, None, [], Notes(left_out=[piece.written]))
    if damage and damage.count and any(re.match(r"per (?:hd|hit di)", each, re.I) for each in piece.riders):
        damage = replace(damage, count=min(50, damage.count * hit_dice.count))
    found = abilities_in(piece.name, piece.name, damage)
    is_ranged, by_weapon, said = needs_no_hit(piece.name), None, False
    for rider in piece.riders:
        meant = abilities_in(rider, piece.name, damage if is_ranged else None)
        found += meant
        if damage is None:
            rider = re.sub(r"^([+-]\d) (?:to )?(?:damage|dmg)$", r"weapon \1", rider)
        by_weapon = by_weapon if by_weapon and by_weapon[1] else _BY_WEAPON.match(rider) or by_weapon
        is_name = damage and words_of(rider) <= names and not DAMAGE.search(rider) and words_of(rider)
        if not (meant or is_name or _BY_WEAPON.match(rider)):
            notes.left_out.append(rider)
            said = True
    if piece.varies:
        notes.assumed.append(f"{piece.times}, the least of {piece.written}")
    if piece.muddled:
        notes.assumed.append(f"{piece.written} is one kind of attack, whatever its other figures mean")
    name = (singular_of(piece.name) if piece.times > 1 or piece.varies else piece.name)[
        :60
    ].strip() or "attack"
    effect = cast(Effect, next((kind_of(each) for each in found if _is_on_hit(each)), ""))
    if is_ranged and any(isinstance(each, Affliction) for each in found):
        return _Deed(piece, None, found, notes)
    is_armed = by_weapon or WEAPONS.search(name)
    if damage is None and (is_armed or not (found or said or after_a_blow or _NO_BLOW.search(name))):
        damage = (
            replace(WEAPON, plus=int(by_weapon[1] + by_weapon[2])) if by_weapon and by_weapon[1] else WEAPON
        )
        notes.assumed.append(NO_DAMAGE)
    if not (damage or effect):
        notes.left_out += [] if found else [f"{piece.written}, which does no damage"]
        return _Deed(piece, None, found, notes)
    return _Deed(piece, Attack(name, damage or NOTHING, effect), found, notes)


def _bonus(pieces: list[Piece], hit_dice: Amount, notes: Notes) -> int | None:
    """`bite +5` gives the attack bonus. `+1 lance (2d4+2)` is a magic weapon, and does not."""
    for piece in pieces:
        if piece.bonus is None:
            continue
        in_damage = piece.damage and piece.damage.plus >= piece.bonus > 0
        if piece.to_hit or not WEAPONS.search(piece.name):
            if piece.bonus < attack_bonus_for(hit_dice):
                notes.assumed.append(f"{piece.bonus:+} is its whole attack bonus")
            if any(other.bonus not in (None, piece.bonus) for other in pieces):
                notes.assumed.append(f"all its attacks are at {piece.bonus:+}")
            return piece.bonus
        if not (in_damage or piece.bonus < attack_bonus_for(hit_dice)):
            notes.assumed.append(f"{piece.bonus:+} is its attack bonus, and not a magic weapon's")
            return piece.bonus
        notes.left_out.append(f"the {piece.name}'s {piece.bonus:+} to hit")
    return None
