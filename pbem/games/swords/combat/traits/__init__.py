"""Which trait plays each ability in a fight. The others act at meetings, on idle days or as plain facts."""

from typing import Any

from pbem.games.swords.combat.traits import afflicting, baggage, fencing, spewing
from pbem.games.swords.combat.traits.base import Regenerating, Trait
from pbem.games.swords.content import abilities

TRAITS: dict[type, type[Trait[Any]]] = {
    abilities.Regenerates: Regenerating,
    abilities.Stench: spewing.Stinking,
    abilities.Vomits: spewing.Vomiting,
    abilities.Breathes: spewing.Breathing,
    abilities.Guarded: fencing.Guarding,
    abilities.Ripostes: fencing.Riposting,
    abilities.Helmeted: fencing.Unhelming,
    abilities.Raises: fencing.Raising,
    abilities.Carries: baggage.Carrying,
    abilities.Quiver: baggage.Shooting,
    abilities.Wields: baggage.Wielding,
    **dict.fromkeys(abilities.Affliction.__subclasses__(), afflicting.Afflicting),
}
