"""The answer to ODDS, by mail and on the command line."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from pbem.engine.errors import Refused
from pbem.engine.state import SettingValue
from pbem.engine.story import Block, Facts, Grid, Prose, Section
from pbem.engine.text import fold, plural
from pbem.engine.words import match_name
from pbem.games.swords.combat.attacks import FLAT_DIE, strikes_flat
from pbem.games.swords.combat.gear import attack_bonus, guard_of, swords_free
from pbem.games.swords.combat.judging import armour_on_guard, chance_to_save, judge
from pbem.games.swords.combat.simulation import simulate
from pbem.games.swords.combat.tactics import swords_in_hand
from pbem.games.swords.content.abilities import Affliction, Guarded
from pbem.games.swords.content.parts import MOST_ARMS
from pbem.games.swords.content.schema import Adventure, Foe
from pbem.games.swords.content.statblock import read_stat_block
from pbem.games.swords.goods import Goods, counted
from pbem.games.swords.odds import Target, best_split, chance_foe_hits, odds_table
from pbem.games.swords.settings import SETTINGS
from pbem.games.swords.state import Band, Fighter, Spot, Tally, bands_text

MOST_FOES = 20
MOST_FIGHTERS = 12
# A bigger fight is tried fewer times, so that any answer comes in well under a second.
_FIGHTS_TIMES_SIZE = 2000


def chances(
    adventure: Adventure, fighters: Sequence[Fighter], band: Band, settings: Mapping[str, SettingValue]
) -> list[Section]:
    """The first fighter's exact odds, and simulated fights for them all."""
    fighter, kind = fighters[0], adventure.foes[band.foe]
    swords = swords_in_hand(adventure, fighter.wielded, swords_free(adventure, fighter, settings, [kind]))
    target = Target(armour_on_guard(kind), kind.hit_points)
    guard = guard_of(adventure, fighter, settings, kind)
    if strikes_flat(fighter, kind):
        swords = tuple(sword._replace(die=FLAT_DIE) for sword in swords)
    blocks: list[Block] = [
        Prose(foe_numbers(kind), lead=kind.name),
        Grid(
            ("Swords", "Hit", "Kill"),
            [(o.swords, _percent(o.hit), _percent(o.kill)) for o in odds_table(swords, target)],
        ),
        Prose("These are exact, for one attack on one unhurt foe, giving your best swords first."),
    ]
    hits = f"{_percent(chance_foe_hits(attack_bonus(kind, settings), guard.armour))} at armour {guard.armour}"
    facts = [("It hits you", f"always, less your Block of {guard.block}" if guard.style == "block" else hits)]
    if kind.has(Affliction):
        facts.append(("You save", f"{_percent(chance_to_save(adventure, fighter))} at SWD {fighter.swd}"))
    if band.count > 1 and swords:
        split = best_split(swords, (target,) * min(band.count, len(swords)))
        facts.append(("Best split", " + ".join(str(len(share)) for share in split if share)))
    fights = max(100, _FIGHTS_TIMES_SIZE // (band.count + len(fighters)) // 100 * 100)
    trials = simulate(adventure, fighters, (band,), settings, fights)
    lives = fights * len(fighters)
    facts += [
        ("Win", _percent(Fraction(trials.won, fights))),
        ("Die", _percent(Fraction(trials.deaths, lives))),
        ("Arms lost", f"{trials.severed / lives:.1f} on average"),
        ("STANCE careful", "would fight" if judge(adventure, fighters, (band,)).good else "would not fight"),
    ]
    side = (
        f"a party of {len(fighters)}" if len(fighters) > 1 else "you and any hirelings, with no other fighter"
    )
    note = f"Winning and dying are from {fights:,} simulated fights for {side}, on your standing orders."
    title = f"{plural(fighter.swd, 'arm')} against {bands_text(adventure, (band,))}"
    return [Section(title, [*blocks, Facts(facts), Prose(note)])]


def odds_sections(
    adventure: Adventure, foe: str, swd: int, tags: Sequence[str] = (), count: int = 1, party: int = 1
) -> list[Section]:
    """The odds for `party` alike fighters against `count` of a foe, given by name or as a stat block."""
    limits = {
        "SWD": (swd, MOST_ARMS),
        "The number of foes": (count, MOST_FOES),
        "A party": (party, MOST_FIGHTERS),
    }
    for what, (number, most) in limits.items():
        if not 1 <= number <= most:
            raise Refused(f"{what} must be from 1 to {most}, not {number}.")
    if any(letter.isdigit() for letter in foe) and fold(foe) not in map(fold, adventure.foes):
        kind = read_stat_block(foe)
        adventure = replace(adventure, foes=adventure.foes | {kind.name: kind})
    else:
        kind = adventure.foes[match_name(foe, adventure.foes, "foe")]
    goods = Goods(swords=tuple(match_name(tag, adventure.tags, "tag") for tag in tags))
    fighters = [Fighter(f"{n}", "", swd, swd, Spot(""), Tally(swd), goods) for n in range(party)]
    return chances(
        adventure, fighters, Band(kind.name, count), {name: s.default for name, s in SETTINGS.items()}
    )


def _percent(chance: Fraction) -> str:
    """Only a certainty is shown as 0% or 100%."""
    rounded = round(100 * chance)
    return "<1%" if rounded == 0 < chance else ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def attacks_text(kind: Foe) -> str:
    return ", ".join(counted(list(map(str, kind.attacks)))) or "none"


def foe_numbers(kind: Foe) -> str:
    hit_points = f"{kind.hp} hit points" if kind.hp else f"hit points {kind.hit_dice}"
    blows = attacks_text(kind)
    notes = ["slower than you"] * (kind.move < 12) + ["never flees"] * (kind.morale >= 12)
    notes += ["does not talk"] * (kind.mindless or not kind.talks)
    notes += [ability.warning for ability in kind.abilities if ability.warning]
    on_guard = f" ({armour_on_guard(kind)} on guard)" if kind.has(Guarded) else ""
    numbers = [f"armour {kind.armour}{on_guard}", hit_points, f"attack {kind.attack_bonus:+}: {blows}"]
    return "; ".join(numbers + notes) + "."
