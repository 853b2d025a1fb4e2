"""A foe's abilities as plain numbers, for judging a fight and for exact odds."""

from msgspec.structs import replace

from pbem.games.swords.content.abilities import BluntOnly, Breathes, Guarded, Quiver, Ripostes, Vomits
from pbem.games.swords.content.parts import Amount
from pbem.games.swords.content.schema import Attack, Foe


def armour_on_guard(kind: Foe) -> int:
    guarded = kind.has(Guarded)
    return kind.armour + (guarded.armour if guarded else 0)


def as_judged(kind: Foe) -> Foe:
    """A foe with no abilities that is about as dangerous. It errs toward caution."""
    attacks, hp = list(kind.attacks), kind.hp
    for ability in kind.abilities:
        match ability:
            case Ripostes():
                attacks += kind.attacks[:1]
            case Vomits():
                attacks.append(Attack("vomit", ability.harm))
            case Quiver():
                attacks.append(Attack("arrow", ability.damage))
            case Breathes():
                attacks.append(Attack("breath", Amount(plus=kind.hit_points.most)))
            case BluntOnly():
                hp = (kind.hit_points.least + kind.hit_points.most) * 3 // 4
    return replace(kind, armour=armour_on_guard(kind), attacks=tuple(attacks), hp=hp)
