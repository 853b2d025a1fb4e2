"""The foes' attacks. Every blow at a fighter passes through `strike_fighter`."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.engine.dice import Modifier
from pbem.engine.phrases import Phrase, phrase
from pbem.games.swords.combat.defence import grounds, roll_defence, soften
from pbem.games.swords.combat.gear import attack_bonus, guard_of
from pbem.games.swords.combat.holds import Holds
from pbem.games.swords.combat.monsters import Monster
from pbem.games.swords.content.abilities import Electric
from pbem.games.swords.content.schema import Attack
from pbem.games.swords.events.fights import HirelingStruck
from pbem.games.swords.rules.arms import wound
from pbem.games.swords.rules.hirelings import lose
from pbem.games.swords.rules.party import Ally, Party
from pbem.games.swords.rules.rolling import SwordsTable, hidden_pick, roll_amount, roll_to_hit
from pbem.games.swords.state import Fighter

Bonuses = tuple[Modifier, ...]
FREE_ATTACK: Bonuses = (Modifier("free attack", -4),)


class Blow(NamedTuple):
    landed: bool = False
    opening: Bonuses | None = None
    """The modifiers of any free attack that its target has earned."""


def at_most_half(fighter: Fighter, harm: int) -> int:
    """What comes of a save never takes more than half of the arms that he has, so it cannot kill."""
    return min(harm, fighter.swd // 2)


def pick_target(party: Party, foe: Monster, among: Sequence[Fighter] = ()) -> Fighter | Ally:
    targets: list[Fighter | Ally] = [*among] or [*party.members, *party.allies]
    return hidden_pick(party.table, "foe-target", targets, foe.label)


def foe_attacks(
    party: Party, foe: Monster, holds: Holds, *, parting: bool = False
) -> list[tuple[Fighter, Bonuses]]:
    """All of a foe's attacks go at one target. A parting blow is only its first, and never kills.

    Returns the free attacks that it has left itself open to.
    """
    attacks = foe.kind.blows[:1] if parting else foe.kind.attacks
    if not attacks:
        return []
    rearguard = party.posted("rearguard") if parting else []
    with party.table.because():
        target, blows = pick_target(party, foe, rearguard), []
        for blow in attacks:
            helpless = isinstance(target, Fighter) and holds.helpless(target)
            blows.append(strike(party, foe, blow, target, can_kill=not parting, helpless=helpless))
    hits = [attack for attack, blow in zip(attacks, blows, strict=True) if blow.landed]
    for trait in foe.traits if hits and not parting else ():
        trait.landed(target, hits)
    if not isinstance(target, Fighter):
        return []
    return [(target, each.opening) for each in blows if each.opening is not None]


def strike(
    party: Party,
    foe: Monster,
    blow: Attack,
    target: Fighter | Ally,
    *,
    can_kill: bool = True,
    helpless: bool = False,
    bonuses: Bonuses = (),
) -> Blow:
    """One blow, if its target still stands. Whatever causes events just now is what called for it."""
    table = party.table
    if bonus := attack_bonus(foe.kind, table.campaign.settings):
        bonuses = (Modifier("bonus", bonus), *bonuses)
    if isinstance(target, Fighter):
        if target.name not in table.world.fighters:
            return Blow()
        return strike_fighter(party, foe, blow, target, bonuses, can_kill=can_kill, helpless=helpless)
    owner, name = target.employer.player, target.hireling.name
    if target.hit_points <= 0:
        return Blow()
    with table.then():
        roll = roll_to_hit(table, owner, "foe-attack", foe.label, bonuses, name, target.kind.armour)
    if roll.success and blow.wounds:
        with table.because(roll):
            hurt_ally(party, target, _damage(table, owner, foe, blow, name), foe.cause, can_kill=can_kill)
    return Blow(landed=bool(roll.success))


def strike_fighter(
    party: Party,
    foe: Monster,
    blow: Attack,
    fighter: Fighter,
    bonuses: Bonuses,
    *,
    can_kill: bool,
    helpless: bool,
) -> Blow:
    table, settings = party.table, party.table.campaign.settings
    guard = guard_of(party.adventure, fighter, settings, foe.kind)
    with table.then() as rolls:
        if helpless or guard.style == "block":
            lands, critical = True, False
        elif settings.get("players_roll"):
            lands, critical = roll_defence(table, fighter, guard.armour, foe.label, bonuses)
        else:
            roll = roll_to_hit(
                table, fighter.player, "foe-attack", foe.label, bonuses, fighter.name, guard.armour
            )
            lands, critical = bool(roll.success), roll.faces[0] == 20
    if not lands:
        return Blow(opening=FREE_ATTACK if fighter.marks.ripostes and foe.kind.armed else None)
    if not blow.wounds:
        return Blow(landed=True)
    hit = rolls[:1]  # For a blow that cannot miss, it is the roll that picked him, if any.
    with table.because(*hit):
        if foe.kind.has(Electric) and grounds(party, fighter, foe.cause):
            return Blow(opening=())
        damage = _damage(table, fighter.player, foe, blow, fighter.name)
        if critical and guard.style == "dodge":
            with table.because(*hit):
                party.witness(phrase("dodged-into-blow", name=fighter.name))
            damage *= 2
        damage = soften(party, fighter, guard, at_most_half(fighter, damage) if helpless else damage)
        wound(party, fighter, damage, foe.cause, can_kill=can_kill)
    return Blow(landed=True)


def hurt_ally(party: Party, ally: Ally, damage: int, cause: Phrase, *, can_kill: bool = True) -> None:
    party.emit(HirelingStruck(ally.hireling.name, damage))
    ally.hit_points = max(0 if can_kill else 1, ally.hit_points - damage)
    if not ally.hit_points:
        party.shaken = True
        party.fallen += ally.kind.armed
        lose(party, ally, phrase("killed", cause=cause))


def _damage(table: SwordsTable, owner: str, foe: Monster, blow: Attack, target: str) -> int:
    return max(1, roll_amount(table, owner, "foe-damage", blow.damage, foe.label, target))
