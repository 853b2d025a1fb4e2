"""The defence house rules: who rolls, and what armour and shields take off a blow."""

from collections.abc import Sequence

from pbem.engine.dice import Modifier
from pbem.engine.phrases import Told, phrase
from pbem.games.swords.combat.gear import Guard, charm_of, worn
from pbem.games.swords.content.parts import Amount
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import SwordsTable, roll_amount, roll_to_hit
from pbem.games.swords.state import NEVER, Fighter

AVOIDS_ON = 22
SOAK = Amount(1, 6)
SOAK_BREAKS_ON = 6


def roll_defence(
    table: SwordsTable, fighter: Fighter, armour: int, foe: str, bonuses: Sequence[Modifier]
) -> tuple[bool, bool]:
    """Whether the blow lands, and whether by the worst natural roll."""
    modifiers = [Modifier("armour", armour), *(Modifier(f"foe's {m.why}", -m.value) for m in bonuses)]
    roll = roll_to_hit(table, fighter.player, "defence", fighter.name, modifiers, foe, AVOIDS_ON)
    return not roll.success, roll.faces[0] == 1


def soften(party: Party, fighter: Fighter, guard: Guard, blow: int) -> int:
    """What is left of a blow that has landed, after his block and his shield."""
    table, settings, damage = party.table, party.table.campaign.settings, max(0, blow - guard.block)
    shield = worn(party.adventure, fighter, settings, "shield")
    if not (shield and damage) or fighter.sunder_at == NEVER:
        return damage
    (name, gear), rule = shield, settings.get("sundering")
    dire = fighter.swd - damage <= fighter.sunder_at
    if dire and rule == "cancel":
        off, breaks = damage, True
    elif dire and guard.style == "block" and gear.broken:
        off, breaks = roll_amount(table, fighter.player, "shield", gear.broken, fighter.name), True
    elif rule == "soak":
        off, breaks = roll_amount(table, fighter.player, "shield", SOAK, fighter.name), blow >= SOAK_BREAKS_ON
    else:
        return damage
    if breaks:
        party.use_up(
            fighter, name, phrase("shield-broken", name=fighter.name, shield=name, off=min(off, damage))
        )
    return max(0, damage - off)


def grounds(party: Party, fighter: Fighter, source: Told) -> bool:
    """Whether a charm cancels this electrical damage, and is spent."""
    charm = charm_of(party.adventure, [fighter], "grounds")
    if charm:
        told = phrase("grounded", charm=charm.name, name=fighter.name, source=source)
        party.use_up(fighter, charm.name, told)
    return bool(charm)
