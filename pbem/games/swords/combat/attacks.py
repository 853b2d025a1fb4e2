"""The party's attacks. All harm to a foe passes through `hurt`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pbem.engine.dice import Modifier
from pbem.games.swords.combat.blows import Bonuses
from pbem.games.swords.combat.monsters import Fire, Monster
from pbem.games.swords.content.abilities import BluntOnly, Helmeted
from pbem.games.swords.content.parts import Amount
from pbem.games.swords.content.schema import Foe
from pbem.games.swords.events.fights import FoeStruck, SwordKindled
from pbem.games.swords.odds import PLAIN
from pbem.games.swords.rules.party import Ally, wielded_swords
from pbem.games.swords.rules.rolling import roll_amount, roll_to_hit, tag_modifiers
from pbem.games.swords.state import Fighter

if TYPE_CHECKING:
    from pbem.games.swords.combat.fight import Fight


FLAT_DIE = 4


def strikes_flat(fighter: Fighter, kind: Foe) -> bool:
    return bool(kind.has(BluntOnly) or (fighter.habits.flat and kind.has(Helmeted)))


def attack(
    fight: Fight, fighter: Fighter, foe: Monster, share: Sequence[int], free: Bonuses | None = None
) -> None:
    """One fighter's attack on one target, with the swords at these places in his hands.

    A `free` attack has these modifiers, and draws none in return.
    """
    party, table = fight.party, fight.party.table
    adventure, held = party.adventure, fighter.wielded
    tags = [held[at] for at in share if at < len(held)]
    modifiers = [Modifier("swords", len(share)), *(free or ()), *tag_modifiers(adventure, tags, "attack")]
    who, name = fighter.player, fighter.name
    roll = table.roll(
        who, "attack", (12,), actor=name, target=foe.label, modifiers=modifiers, against=foe.armour
    )
    if not roll.success:
        for trait in foe.traits if free is None else ():
            with table.because(roll):
                trait.missed(fighter)
        return
    if flat := strikes_flat(fighter, foe.kind):
        dice, burning = [FLAT_DIE] * len(share), {}
    else:
        dice = [PLAIN.die] * (len(share) - len(tags)) + sorted(adventure.tags[tag].damage_die for tag in tags)
        burning = wielded_swords(adventure, fighter, "burn")
    with table.because(roll):
        _hit(fight, foe, table.roll(who, "damage", dice, actor=name, target=foe.label).total, name, flat=flat)
    for sword, tag in (burning[at] for at in share if at in burning):
        if party.is_awake(sword, tag):
            foe.fires[sword] = Fire(tag.burn, tag.burn_rounds, who)


def ally_attacks(fight: Fight, ally: Ally) -> None:
    table, owner, name = fight.party.table, ally.employer.player, ally.hireling.name
    bonuses = (Modifier("bonus", ally.kind.attack_bonus),) if ally.kind.attack_bonus else ()
    for blow in ally.kind.blows:
        foe = max(fight.standing, key=lambda foe: foe.wounds, default=None)
        if foe is None or not ally.hit_points:
            return
        roll = roll_to_hit(table, owner, "hireling-attack", name, bonuses, foe.label, foe.armour)
        if roll.success:
            flat = bool(foe.kind.has(BluntOnly))
            dice = Amount(1, FLAT_DIE) if flat else blow.damage
            with table.because(roll):
                damage = max(1, roll_amount(table, owner, "hireling-damage", dice, name, foe.label))
                _hit(fight, foe, damage, name, flat=flat)
        else:
            for trait in foe.traits:
                with table.because(roll):
                    trait.missed(ally)


def _hit(fight: Fight, foe: Monster, damage: int, by: str, *, flat: bool) -> None:
    hurt(fight, foe, damage, by)
    for trait in foe.traits:
        with fight.party.table.because():
            trait.struck(flat=flat)


def fell(fight: Fight, foe: Monster, by: str) -> None:
    hurt(fight, foe, foe.hit_points - foe.wounds, by)


def hurt(fight: Fight, foe: Monster, damage: int, by: str) -> None:
    foe.wounds += damage
    fight.party.emit(FoeStruck(by, foe.label, damage, slain=not foe.alive))
    for trait in () if foe.alive else foe.traits:
        with fight.party.table.because():
            trait.slain(by)


def kindle(fight: Fight, fighter: Fighter) -> None:
    party, ignite = fight.party, fighter.habits.ignite
    for sword, tag in wielded_swords(party.adventure, fighter, "burn").values():
        ready = not party.is_awake(sword, tag) and party.can_wake(sword, tag)
        if ready and (ignite == "always" or (ignite == "hard" and fight.hard)):
            party.wake(sword)
            party.emit(SwordKindled(fighter.name, tag.name))


def burn(fight: Fight, foe: Monster) -> None:
    """The end of a round, for a foe on fire."""
    for fire in foe.fires.values():
        if foe.alive:
            with fight.party.table.because():
                harm = roll_amount(fight.party.table, fire.player, "burning", fire.harm, "fire", foe.label)
                hurt(fight, foe, harm, "fire")
        fire.rounds -= 1
    foe.fires = {sword: fire for sword, fire in foe.fires.items() if fire.rounds}
