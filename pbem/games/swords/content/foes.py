"""A `[[foe]]` entry: a stat block, keys, or a stat block amended by keys."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from pbem.engine.errors import Refused
from pbem.games.swords.content.abilities import Ability, Varies
from pbem.games.swords.content.blocks.attacks import MOST_ATTACKS, NO_DAMAGE, Attacks, read_attacks
from pbem.games.swords.content.blocks.effects import in_earnest
from pbem.games.swords.content.blocks.figures import ArmourStyle
from pbem.games.swords.content.blocks.labels import Notes
from pbem.games.swords.content.fields import AdventureReader
from pbem.games.swords.content.files import Entry
from pbem.games.swords.content.notation import attack_bonus_for, plural_of, read_hit_dice
from pbem.games.swords.content.parts import Amount, FoeName
from pbem.games.swords.content.schema import Foe
from pbem.games.swords.content.statblock import LONGEST, as_played, read_stat_block


def read_foe(
    reader: AdventureReader, entry: Entry, foes: Mapping[str, Foe], armour: ArmourStyle
) -> Foe | None:
    """Without a stat block, an entry amends the foe that it is `like`, or else the one of its name."""
    table, where, known = dict(entry.table), entry.where, foes.get(entry.name)
    ready: dict[str, Any] = {"name": entry.name}

    def attempt(key: str, read: Callable[[str], Any], written: object) -> Any:
        try:
            return read(str(written)[: LONGEST + 1])
        except Refused as refusal:
            reader.mistakes.add(where.at(key), str(refusal))
            return None

    if "like" in table:
        known = _model(reader, entry, foes)
    implied: list[Ability] = []
    if "stats" in table:
        known = attempt("stats", lambda text: read_stat_block(text, armour), table["stats"]) or _STAND_IN
        known, implied = replace(known, abilities=()), list(known.abilities)
    if "plural" not in table and ("stats" in table or "like" in table or not known):
        ready["plural"] = plural_of(entry.name)
    if "hit_dice" in table:
        ready["hit_dice"] = attempt("hit_dice", _hit_dice, table["hit_dice"]) or _STAND_IN.hit_dice
        table = {"attack_bonus": attack_bonus_for(ready["hit_dice"]), "hp": 0, **table}
    phrases, notes = reader.entries(table.get("attacks", []), where), Notes()
    if phrases and all(isinstance(phrase, str) for phrase in phrases):
        made = attempt("attacks", lambda text: _attacks(text, notes), ", ".join(phrases))
        ready["attacks"], implied = (made.attacks, implied + made.abilities) if made else ((), implied)
    foe = reader.fill(Foe, table, where, known, **ready)
    if not foe:
        return None
    if len(foe.attacks) > MOST_ATTACKS:
        reader.mistakes.add(where.at("attacks"), f"Give it {MOST_ATTACKS} attacks at most.")
    implied = [in_earnest(each, foe.attacks, foe.hit_dice) for each in implied]
    if "attacks" in table and "attacks" not in ready:
        implied += [reader.value(Ability, each.effect, where) for each in foe.attacks if each.effect]
    more = reader.value(tuple[Ability, ...], table.get("also", []), where.at("also"))
    return _with_abilities(foe, more, implied, notes)


def _with_abilities(foe: Foe, more: tuple[Ability, ...], implied: list[Ability], notes: Notes) -> Foe:
    """What its attacks imply is added, but for the kinds that the referee has written out."""
    written = (*foe.abilities, *(each for each in more if each not in foe.abilities))
    added = [each for each in dict.fromkeys(implied) if type(each) not in map(type, written)]
    replaced = [as_played(each) for each in implied if each not in (*written, *added)]
    return replace(
        foe,
        abilities=(*written, *added),
        assumed=tuple(note for note in (*foe.assumed, *notes.assumed) if note not in replaced),
        left_out=(*foe.left_out, *notes.left_out),
    )


def _model(reader: AdventureReader, entry: Entry, foes: Mapping[str, Foe]) -> Foe:
    """The foe that this one is like. It is one variety, so it does not vary again."""
    where = entry.where.at("like")
    name = reader.value(FoeName, entry.table["like"], where)
    if name and name not in foes:
        reader.mistakes.add(where, f'"{name}" is defined further on. Put it before this foe.')
    model = foes.get(name, _STAND_IN)
    return replace(model, abilities=tuple(each for each in model.abilities if not isinstance(each, Varies)))


# Takes the place of numbers that could not be read, so that the entry's other keys are still checked.
_STAND_IN = Foe("foe", "foes", 10, Amount(1, 8), ())


def _hit_dice(text: str) -> Amount:
    dice, rest = read_hit_dice(text)
    if rest.strip("* "):
        raise Refused(f'"{rest}" is no part of Hit Dice. Write them like 2, "3+1", "1-1" or "1/2".')
    return dice


def _attacks(text: str, notes: Notes) -> Attacks:
    read = read_attacks(text, "", Amount(1, 8), notes)
    if NO_DAMAGE in notes.assumed or read.bonus is not None:
        raise Refused('Give each attack a name and its damage, and no more, like "2 claws 1d3, bite 1d6".')
    return read
