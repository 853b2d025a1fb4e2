"""The foes' attacks. Every blow at a fighter passes through `strike_fighter`."""

from pbem.engine.dice import Modifier
from pbem.engine.phrases import Phrase, phrase
from pbem.games.swords.combat.defence import grounds, roll_defence, soften
from pbem.games.swords.combat.gear import attack_bonus, guard_of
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


def pick_target(party: Party, foe: Monster) -> Fighter | Ally:
    targets: list[Fighter | Ally] = [*party.members, *party.allies]
    return hidden_pick(party.table, "foe-target", targets, foe.label)


def foe_attacks(party: Party, foe: Monster, *, parting: bool = False) -> list[tuple[Fighter, Bonuses]]:
    """All of a foe's attacks go at one target. A parting blow is only its first, and never kills.

    Returns the free attacks that it has left itself open to.
    """
    if not foe.kind.attacks:
        return []
    target, openings = pick_target(party, foe), []
    for blow in foe.kind.attacks[:1] if parting else foe.kind.attacks:
        opening = strike(party, foe, blow, target, can_kill=not parting)
        if opening is not None and isinstance(target, Fighter):
            openings.append((target, opening))
    return openings


def strike(
    party: Party,
    foe: Monster,
    blow: Attack,
    target: Fighter | Ally,
    *,
    can_kill: bool = True,
    bonuses: Bonuses = (),
) -> Bonuses | None:
    """One blow, if its target still stands. Returns the modifiers of any free attack that he earns."""
    table = party.table
    if bonus := attack_bonus(foe.kind, table.campaign.settings):
        bonuses = (Modifier("bonus", bonus), *bonuses)
    if isinstance(target, Fighter):
        alive = target.name in table.world.fighters
        return strike_fighter(party, foe, blow, target, bonuses, can_kill=can_kill) if alive else None
    owner, name = target.employer.player, target.hireling.name
    if (
        target.hit_points > 0
        and roll_to_hit(table, owner, "foe-attack", foe.label, bonuses, name, target.kind.armour).success
    ):
        hurt_ally(party, target, _damage(table, owner, foe, blow, name), foe.cause, can_kill=can_kill)
    return None


def strike_fighter(
    party: Party, foe: Monster, blow: Attack, fighter: Fighter, bonuses: Bonuses, *, can_kill: bool
) -> Bonuses | None:
    table, settings = party.table, party.table.campaign.settings
    guard = guard_of(party.adventure, fighter, settings, foe.kind)
    if guard.style == "block":
        lands, critical = True, False
    elif settings.get("players_roll"):
        lands, critical = roll_defence(table, fighter, guard.armour, foe.label, bonuses)
    else:
        roll = roll_to_hit(
            table, fighter.player, "foe-attack", foe.label, bonuses, fighter.name, guard.armour
        )
        lands, critical = bool(roll.success), roll.faces[0] == 20
    if not lands:
        return FREE_ATTACK if fighter.marks.ripostes and foe.kind.armed else None
    if foe.kind.has(Electric) and grounds(party, fighter, foe.cause):
        return ()
    damage = _damage(table, fighter.player, foe, blow, fighter.name)
    if critical and guard.style == "dodge":
        party.witness(phrase("dodged-into-blow", name=fighter.name))
        damage *= 2
    wound(party, fighter, soften(party, fighter, guard, damage), foe.cause, can_kill=can_kill)
    return None


def hurt_ally(party: Party, ally: Ally, damage: int, cause: Phrase, *, can_kill: bool = True) -> None:
    party.emit(HirelingStruck(ally.hireling.name, damage))
    ally.hit_points = max(0 if can_kill else 1, ally.hit_points - damage)
    if not ally.hit_points:
        party.shaken = True
        party.fallen += ally.kind.armed
        lose(party, ally, phrase("killed", cause=cause))


def _damage(table: SwordsTable, owner: str, foe: Monster, blow: Attack, target: str) -> int:
    return max(1, roll_amount(table, owner, "foe-damage", blow.damage, foe.label, target))
