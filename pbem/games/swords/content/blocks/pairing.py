"""Gives each attack its damage, whether that stands beside it or in a list of its own."""

import re
from copy import copy
from itertools import pairwise

from msgspec.structs import replace

from pbem.games.swords.content.blocks.effects import abilities_in, needs_no_hit
from pbem.games.swords.content.blocks.labels import Notes, outside_brackets
from pbem.games.swords.content.blocks.pieces import (
    DAMAGE,
    WEAPONS,
    Choice,
    Piece,
    name_in,
    read_choices,
    words_of,
)
from pbem.games.swords.content.notation import singular_of

_LIST_OF_DAMAGE = re.compile(
    rf"{DAMAGE.pattern}[^()/]*/ ?{DAMAGE.pattern}|{DAMAGE.pattern}, {DAMAGE.pattern}(?! ?[a-z])"
    rf"|(?<=[,;] ){DAMAGE.pattern}(?! ?x? ?[a-z ]+\(|[^()]*\))",
    re.I,
)
_STRENGTH = re.compile(r",? ?\(?([+-]\d) (?:to |on )?(?:damage|dmg)\b[^,;/]*", re.I)
_FOR_ALL = re.compile(r"^(?:\+|plus\b)|\b(?:all|each|both)\b", re.I)


def paired(attacks: str, damage: str, notes: Notes) -> list[Choice]:
    """The attacks, each with its own damage and riders."""
    attacks = attacks if damage else _after_total(attacks)
    listed = None if damage else _LIST_OF_DAMAGE.search(attacks)
    if listed and not DAMAGE.search(attacks[: listed.start()]):
        # "claw/claw/bite 1d2/1d2/1d4", "3 (1d2/1d2/1d4)" or "2 claws, 1d4".
        attacks, damage = attacks[: listed.start()], attacks[listed.start() :]
        if attacks.endswith("("):
            attacks, damage = attacks[:-1], damage.replace(")", "", 1)
    if damage:
        attacks = _named_in_brackets(attacks.strip(), notes)
    if strength := None if DAMAGE.search(damage) else _STRENGTH.search(damage):
        damage = damage.replace(strength[0], "") or "by weapon"
    choices = read_choices(attacks, beside_damage=bool(damage)) or [[[Piece("")]]]
    _fold_riders(choices, keep_slashed=bool(damage))
    if damage:
        _pair(choices, read_choices(damage, of_damage=True), notes)
    else:
        _share(choices, notes)
    for piece in _all(choices):
        _settle_factor(piece, notes)
        piece.riders += [f"weapon {strength[1]}"] if strength else []
    return choices


def _after_total(attacks: str) -> str:
    """`3, 2 claws (1d3), bite (1d6)` is its list, and `2, claws (1d3)` is `2 claws (1d3)`."""
    total = re.fullmatch(r"(\d+) ?[,;:] ?((?:\d+ |\+\d )?(?!d\d)[A-Za-z].*)", attacks)
    if not (total and (DAMAGE.search(total[2]) or WEAPONS.search(total[2].lower()))):
        return attacks
    is_list = re.search(r"^\d+ |[,/]| and ", outside_brackets(total[2]))
    return total[2] if is_list else f"{total[1]} {total[2]}"


def _named_in_brackets(attacks: str, notes: Notes) -> str:
    """`3 (2 claws, bite)` is its brackets, and `2 (claws)` is `2 claws`."""
    if re.fullmatch(r"[35]/2", attacks):
        notes.assumed.append(f"{int(attacks[0]) // 2} a round, for {attacks} attacks")
        return str(int(attacks[0]) // 2)
    named = re.fullmatch(r"(\d+)(?: or \d+)* ?\((?!see|special)([^()]*[a-z][^()]*)\)", attacks, re.I)
    if not named:
        return attacks
    return named[2] if re.search(r"^\d|[,/]| and ", named[2]) else f"{named[1]} {named[2]}"


def _all(choices: list[Choice]) -> list[Piece]:
    return [piece for choice in choices for way in choice for piece in way]


def _first(choices: list[Choice]) -> list[Piece]:
    return [piece for choice in choices for way in choice[:1] for piece in way]


def _is_rider(piece: Piece) -> bool:
    """Whether it only says more of what went before: `poison`, `see below`, `each + blood drain`."""
    if piece.times or piece.damage:
        return False
    is_remark = not piece.name or re.match(r"see\b|save\b|special$", piece.name)
    is_effect = len(piece.name.split()) == 1 or piece.name.endswith("drain") or "chance" in piece.name
    return bool(is_remark or (is_effect and abilities_in(piece.name) and not needs_no_hit(piece.name)))


def _fold_riders(choices: list[Choice], *, keep_slashed: bool) -> None:
    earlier: list[Piece] = []
    for way in (choice[0] for choice in choices):
        for piece in list(way):
            if earlier and _is_rider(piece) and not (keep_slashed and piece.slashed):
                way.remove(piece)
                for each in earlier if _FOR_ALL.search(piece.written) else earlier[-1:]:
                    each.riders += [piece.written] if piece.name else piece.riders
            else:
                earlier.append(piece)


def _share(choices: list[Choice], notes: Notes) -> None:
    """In `tusk/bite (2d6)`, `sword or axe (1d8)` and `claw, bite (1d6)`, one figure serves two names."""
    for way in (way for choice in choices for way in choice):
        _join_slashed(way, notes)
    figures = sum(piece.damage is not None for piece in _all(choices))
    for piece, after in reversed(list(pairwise(_all(choices)))):
        if after.slashed and piece.damage and piece.name != after.name and not after.times:
            notes.assumed.append(f"{piece.name}/{after.name} is two attacks, and not a choice")
        stands_alone = piece.riders or piece.to_hit or _is_special(piece) or _is_special(after)
        is_apart = piece.times and after.times
        if piece.damage is None and after.damage and not stands_alone and not (is_apart and figures > 1):
            piece.damage = after.damage
            notes.assumed += [f"the damage of {after.name} is also for {piece.name}"] * bool(is_apart)


def _is_special(piece: Piece) -> bool:
    return needs_no_hit(piece.name) or bool(abilities_in(piece.name))


def _join_slashed(way: list[Piece], notes: Notes) -> None:
    if len({piece.name for piece in way}) < len(way):
        return  # "claw/claw/bite"
    for piece, before in reversed(list(zip(way[1:], way, strict=False))):
        if piece.slashed and not piece.times and before.damage is None and not _is_special(piece):
            notes.assumed.append(f"{before.name}/{piece.name} is one attack")
            way.remove(piece)
            before.damage, before.factor = piece.damage, piece.factor
            before.riders += piece.riders
            before.written += f"/{piece.written}"


def _pair(choices: list[Choice], listed: list[Choice], notes: Notes) -> None:
    """By name where the damage is named, and then in order."""
    if len(_first(listed)) != len(_first(choices)):
        _fold_riders(listed, keep_slashed=True)
    harms = _first(listed)
    if len({harm.damage for harm in harms}) == 1 and not any(harm.name for harm in harms):
        for harm in harms:  # In "1-3/1-3/1-3 + paralysis" each blow paralyses.
            harm.riders = harms[-1].riders
    others = [harm for harm in _all(listed) if harm not in harms]
    taken = {way[0]: _namesakes(way[0], _all(listed)) for choice in choices for way in choice[1:]}
    if sum(harm not in [found for each in taken.values() for found in each] for harm in harms) < len(
        _first(choices)
    ):
        for choice in choices:
            _join_slashed(choice[0], notes)
    shares = {piece: _namesakes(piece, _all(listed)) for piece in _all(choices)}
    named = [harm for found in shares.values() for harm in found]
    waiting = [piece for piece in _first(choices) if not shares[piece]]
    spare = _deal(waiting, [harm for harm in harms if harm not in named], shares, notes)
    spare += [harm for harm in others if harm not in named]
    for piece in (piece for piece in _all(choices) if not shares[piece] and piece not in waiting):
        shares[piece], spare = spare[:1], spare[1:]
    for way in (way for choice in choices for way in choice):
        way[:] = [made for piece in way for made in _with_damage(piece, shares[piece], notes)]
    for piece in _first(choices)[-1:]:
        piece.riders += [f"or {harm.written}" if harm in others else harm.written for harm in spare]


def _namesakes(piece: Piece, harms: list[Piece]) -> list[Piece]:
    """The figures that share most words with an attack's name."""
    words = words_of(piece.name)
    shared = [len(words & words_of(harm.written)) for harm in harms]
    best = [harm for harm, count in zip(harms, shared, strict=True) if count == max(shared) > 0]
    # "Giant weapon" is not the damage of a giant rock, nor "1d4 + poison sting" that of poison.
    return best if piece.times > 1 else best[:1]


def _deal(
    pieces: list[Piece], harms: list[Piece], shares: dict[Piece, list[Piece]], notes: Notes
) -> list[Piece]:
    """Shares figures among attacks in order, and returns those left over."""
    if len(harms) < len(pieces):
        pieces = [piece for piece in pieces if not _is_special(piece)]
    counts = [piece.times or 1 for piece in pieces]
    blows = [
        harm for harm in harms for _ in range(harm.times or (harm.factor if harm.factor < 10 else 0) or 1)
    ]
    if len(pieces) == 1 and not pieces[0].times and not (pieces[0].name and any(harm.name for harm in harms)):
        counts = [len(blows)]
    if len(blows) == sum(counts):
        for harm in harms:
            harm.factor *= harm.factor >= 10
    elif len(pieces) == 1 < len(harms) < sum(counts):
        counts = [len(blows := harms)]
    elif len(harms) > sum(counts):
        blows = harms
    else:
        if 1 < len(harms) != len(pieces):
            notes.assumed.append("its damage is given in the order of its attacks")
        blows, counts = harms + harms[-1:] * (len(pieces) - len(harms)), [1] * len(pieces)
    for piece, count in zip(pieces, counts, strict=True):
        shares[piece], blows = blows[:count], blows[count:]
    return blows


def _with_damage(piece: Piece, harms: list[Piece], notes: Notes) -> list[Piece]:
    """An attack for each of its figures. If it has more blows than figures, the first figure repeats."""
    made = []
    for harm in harms:
        made.append(each := copy(piece))
        each.damage = piece.damage if harm.damage is None else harm.damage
        each.muddled |= harm.muddled
        each.factor, each.times = harm.factor, 1 if harms[1:] else piece.times
        is_blow = harm.damage or (not harm.name.startswith("weapon") and WEAPONS.search(harm.name))
        each.name = (singular_of(piece.name) if harms[1:] else piece.name) or (
            harm.name if is_blow or needs_no_hit(harm.name) else ""
        )
        is_its_name = is_blow and words_of(harm.name) & words_of(f"{each.name} {piece.written}")
        is_told = harm.name and (abilities_in(harm.name) or not is_its_name)
        said = harm.written if harm.damage is None and not harm.riders else harm.name
        each.riders = [*piece.riders, *[said] * bool(is_told and name_in(said)), *harm.riders]
    if 1 < len(made) < piece.times:
        made[0].times += piece.times - len(made)
        notes.assumed.append(f"{made[0].times} of its {piece.times} attacks do the first damage given")
    return made or [piece]


def _settle_factor(piece: Piece, notes: Notes) -> None:
    if not (piece.factor and piece.damage) or piece.factor == piece.times:
        return
    if piece.factor >= 10 or piece.times:
        piece.damage = replace(piece.damage, times=min(piece.factor, 1000))
    else:
        piece.times = piece.factor
        notes.assumed.append(f"x{piece.factor} is a number of attacks")
