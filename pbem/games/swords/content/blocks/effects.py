"""Poison, a gaze and the like: from a book's words to the abilities of `swords`."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from pbem.engine.text import gist
from pbem.games.swords.content import abilities
from pbem.games.swords.content.abilities import Ability, Affliction, Breath, Moment, Spell, kind_of
from pbem.games.swords.content.blocks.labels import MOST_QUOTED, TRIM, Block, outside_brackets
from pbem.games.swords.content.blocks.pieces import DAMAGE, NUMBERS, words_of
from pbem.games.swords.content.notation import read_amount
from pbem.games.swords.content.parts import NOTHING, Amount
from pbem.games.swords.content.schema import Attack

_WORDS: dict[type[Ability], str] = {
    abilities.Paralysis: r"paraly[sz]\w*",
    abilities.Petrification: r"petrif\w+|(?:turn\w*|flesh) (?:\w+ )?(?:in)?to stone",
    abilities.Poison: r"poison\w*|venom\w*|toxi[cn]",
    abilities.Disease: r"diseas\w+|rot|plague|fever|infection",
    abilities.Drain: r"drain\w*|blood[ -]?suck\w*|sucks? blood",
    abilities.Charm: r"charm\w*(?! person| monster)",
    abilities.Stench: r"stench",
    abilities.Regenerates: r"regenerat\w+",
}
_KINDS = {kind: re.compile(rf"\b(?:{words})\b", re.I) for kind, words in _WORDS.items()}
_SIGHT = re.compile(r"\b(?:gaze|stare|glance|look(?:s|ing)?|song|sing(?:s|ing)?)\b", re.I)
_SEEN = re.compile(r"\b(?:anyone|any|all|those|who) (?:who )?see(?:s|ing)?\b|\b(?:sight of|on sight)\b", re.I)
_BREATH = re.compile(r"(?<!hold )(?<!holds )\bbreath(?:es?)?\b(?! (?:under|water|air))", re.I)
_CLOUD = re.compile(r"\b(?:gas|cloud|spores?)\b", re.I)
_SPELL = re.compile(r"\b(?:spell|lightning bolt|fire ?ball|magic missile)s?\b", re.I)
_PROOF = re.compile(r"immun|resist|unaffected|unharmed|protect|\bcur(?:e|ing)|neutrali|^no |not affect", re.I)
_SAVES_WELL = re.compile(
    r"\+\d (?:bonus )?(?:on |to )?(?:all )?sav\w+ (?:throws? )?(?:vs|versus|against)", re.I
)
_SAVE_NAMED = re.compile(r"sav\w+ (?:throw )?(?:vs\.?|versus|against) \w+", re.I)
_CHANCE = re.compile(r"(\d{1,2}) ?%|(\d{1,2})[ -]in[ -](\d{1,2})")
_SLOW_CURSE = re.compile(r"^infection.*(?:lycanthrop|were-?(?:creature|beast))", re.I)
_NOTHING_SPECIAL = re.compile(r"(?:none|nil|n/a|-*)$", re.I)


def abilities_in(text: str, of: str = "", harm: Amount | None = None) -> list[Ability]:
    """What these words add to the attack called `of`. One that needs no hit does that attack's `harm`."""
    if _PROOF.search(text) or _SAVES_WELL.search(text):
        return []
    kinds = _kinds_in(_SAVE_NAMED.sub("", text)) or _kinds_in(text)
    moment, source = _moment(text) or _moment(of) or ("hit", "")
    if not kinds and _BREATH.search(text):
        kinds = [Breath]
    if dice := DAMAGE.search(text):
        harm = read_amount(dice[0])
    elif moment == "hit":
        harm = None
    return [_ability(kind, text, moment, source, harm) for kind in kinds]


def spell_in(text: str, harm: Amount | None) -> list[Ability]:
    """A spell is played only if the block gives its dice."""
    found = _SPELL.search(text)
    return [Spell(harm=harm, name=found[0].lower())] if found and harm and harm.least >= 0 else []


def needs_no_hit(name: str) -> bool:
    """Whether an attack so called is a gaze, a song or a breath."""
    return bool(_moment(name))


def _kinds_in(text: str) -> list[type[Ability]]:
    return [kind for kind, words in _KINDS.items() if words.search(text)]


def _moment(text: str) -> tuple[Moment, str] | None:
    """When something so described strikes, if it needs no hit, and what to call it."""
    if found := _SIGHT.search(text):
        return "sight", "song" if found[0].lower().startswith(("so", "si")) else "gaze"
    if _BREATH.search(text):
        return "turn", "breath"
    return ("turn", found[0].lower()) if (found := _CLOUD.search(text)) else None


def _ability(kind: type[Ability], text: str, moment: Moment, source: str, harm: Amount | None) -> Ability:
    if kind is abilities.Regenerates:
        return abilities.Regenerates(_regained(text))
    ability = kind()  # type: ignore[call-arg]
    if not isinstance(ability, Affliction):
        return ability
    return replace(
        ability,
        on=moment,
        name=source or ("touch" if ability.on != "hit" else ability.name),
        all=moment == "turn" or source == "song",
        harm=harm if harm and harm.least >= 0 else NOTHING if kind is Breath else ability.harm,
        percent=_percent(text),
    )


def _regained(text: str) -> int:
    """Hit points a round. Of dice it is their mean, rounded down."""
    figure = rf"\b({DAMAGE.pattern}|\d{{1,3}}|{'|'.join(NUMBERS)})"
    rate = rf"{figure} ?(?:hps?\b|h\.p|hits?\b|points?|pts?|damage|/|(?:per|a|each|every) )"
    bare = rf"regenerat\w+[ :(]+{figure} ?(?:\)|$)"
    said = text[max(0, text.lower().find("regenerat")) :]
    found = re.search(rate, said, re.I) or re.search(bare, said, re.I) or re.search(rate, text, re.I)
    if not found:
        return 1
    written = found[1].lower()
    amount = Amount(plus=NUMBERS[written]) if written in NUMBERS else read_amount(written)
    return min(20, max(1, amount.count * (amount.sides + 1) // 2 + amount.plus))


def _percent(text: str) -> int:
    if not (chance := _CHANCE.search(text)):
        return 100
    return min(100, max(1, int(chance[1] or 100 * int(chance[2]) // max(1, int(chance[3])))))


def with_its_chance(ability: Ability, block: Block) -> Ability:
    """Some books give the chance of catching a disease in a note of its own."""
    notes = (special for special in block.specials if special.lower().startswith("disease"))
    is_certain = isinstance(ability, abilities.Disease) and ability.percent == 100
    return replace(ability, percent=_percent(next(notes, "").partition(". ")[0])) if is_certain else ability


def without_repeats(found: Iterable[Ability]) -> list[Ability]:
    """A block may name one thing in its attacks, its damage and its notes. The fullest telling stands."""
    kept: dict[tuple[str, str], Ability] = {}
    for each in found:
        key = kind_of(each), getattr(each, "on", "")
        if key not in kept or _has_dice(each):
            kept[key] = each
    breaths = [each for each in kept.values() if getattr(each, "name", "") == "breath"]
    return [each for each in kept.values() if not (each == Breath(harm=NOTHING) and len(breaths) > 1)]


def _has_dice(ability: Ability) -> bool:
    if not (isinstance(ability, Affliction) and ability.harm):
        return False
    return isinstance(ability, Breath) or ability.harm != type(ability)().harm


def in_earnest(ability: Ability, attacks: Sequence[Attack], hit_dice: Amount) -> Ability:
    """A breath with no dice does the foe's Hit Dice. Paralysis wounds, if the foe has no other way to."""
    if not isinstance(ability, Affliction) or ability.harm:
        return ability
    if isinstance(ability, Breath):
        return replace(ability, harm=replace(hit_dice, plus=0))
    return ability if any(attack.wounds for attack in attacks) else replace(ability, harm=Amount(1, 4))


def read_specials(block: Block, attacks: Sequence[Attack], known: Sequence[Ability]) -> list[Ability]:
    """The further abilities that a block lists apart from its attacks. The rest of them are left out."""
    found: list[Ability] = []
    for item, detail, negated in (each for special in block.specials for each in _items(special)):
        meant = [] if negated else abilities_in(item)
        if not (meant or _NOTHING_SPECIAL.match(item) or set() < words_of(item) <= words_of(block.name)):
            block.notes.left_out.append(gist(item, MOST_QUOTED))
        for ability in meant:
            held = [*known, *found]
            is_told = type(ability) is Breath and any(getattr(each, "name", "") == "breath" for each in held)
            if not (is_told or type(ability) in map(type, held)):
                found.append(_placed(ability, f"{item} {detail}", attacks))
    return found


def _items(special: str) -> list[tuple[str, str, bool]]:
    """Each thing listed, what more is said of it, and whether it is one of a list of immunities."""
    if headed := re.match(r"([^:;,(]{1,40}):(?!(?<=\d:)\d) ?(.*)", special):
        return [(headed[1], headed[2], bool(_SLOW_CURSE.search(special)))]
    items, start, negated = [], 0, False
    for gap in re.finditer(r"[,;]|(?<!\bvs)\.(?!\w)|$", outside_brackets(special)):
        item, start = special[start : gap.start()].strip(TRIM), gap.end()
        negated = negated and (len(item.split()) == 1 or item.startswith(("and ", "or ")))
        items.append((item, "", negated))
        negated = gap[0] == "," and (negated or bool(re.search(r"immune to|unaffected by", item, re.I)))
    return items


def _placed(ability: Ability, told: str, attacks: Sequence[Attack]) -> Ability:
    """When a listed ability strikes, by what is said of it."""
    if isinstance(ability, abilities.Regenerates):
        return _ability(abilities.Regenerates, told, "hit", "", None)
    if not isinstance(ability, Affliction) or ability.on != "hit":
        return ability
    names = {"touch", "hit", *(word for attack in attacks for word in words_of(attack.name))}
    usual = type(ability)()
    if (usual.on == "sight" or _SEEN.search(told)) and not names & words_of(told):
        return replace(ability, on="sight", name=usual.name if usual.on == "sight" else "presence")
    return ability if attacks else replace(ability, on="turn")


def note_the_unread(block: Block, found: Sequence[Ability]) -> None:
    """Prose is never made into rules, but the referee is told what it speaks of."""
    sentences = re.split(r"(?<!\bvs)[.!?] (?=[A-Z])", " ".join([*block.prose, *block.ignored]))
    text = " ".join(_SAVE_NAMED.sub("", each) for each in sentences if not _PROOF.search(each))
    for kind in _kinds_in(text):
        if kind not in map(type, found):
            word = "regeneration" if kind is abilities.Regenerates else kind.__struct_config__.tag
            block.notes.left_out.append(f"any {word} that its description speaks of")
    if "*" in block.fields.get("hit_dice", "") and not (found or block.notes.left_out):
        block.notes.left_out.append("whatever the star on its Hit Dice stands for")
