"""Whether a scene's conditions hold, and what fills its blanks."""

from collections.abc import Sequence

from pbem.games.swords.annals import Annals, War
from pbem.games.swords.content.scenes import ALWAYS, FIGHTER_BLANKS, RIVAL_BLANKS, WAR_BLANKS, Scene, When
from pbem.games.swords.state import Fighter, World


def holds_in_world(annals: Annals, when: When, turn: int) -> bool:
    """The conditions that are the same for everyone, for a scene to be played in this turn."""
    war = annals.war
    if war is None:
        return not (when.seasons or when.weeks or when.law or when.chaos or when.ahead)
    return (
        (not when.seasons or war.season in when.seasons)
        and (not when.weeks or war.week(turn) in when.weeks)
        and (not when.law or all(place in war.holds and place not in war.chaos for place in when.law))
        and (not when.chaos or all(place in war.chaos for place in when.chaos))
        and (not when.ahead or (war.lead > 0 if when.ahead == "law" else war.lead < 0))
    )


def holds_for(world: World, when: When, fighters: Sequence[Fighter]) -> bool:
    """The rest. With no fighters, only the world's flags count."""
    if when == ALWAYS:
        return True

    def flagged(flag: str) -> bool:
        return flag in world.annals.flags or any(flag in each.renown.flags for each in fighters)

    if not all(map(flagged, when.flags)) or any(map(flagged, when.not_flags)):
        return False
    return not fighters or any(_meets(world, when, each) for each in fighters)


def _meets(world: World, when: When, fighter: Fighter) -> bool:
    at, goods = fighter.spot.at, fighter.goods
    return (
        (not when.at or at in when.at)
        and (not when.where or at in getattr(world.adventure, f"{when.where}s"))
        and (not when.arms or fighter.max_swd in when.arms)
        and (not when.gold or goods.gold in when.gold)
        and (not when.hurt or fighter.swd < fighter.max_swd)
        and all(tag in goods.swords for tag in when.tags)
        and all(thing in goods.things for thing in when.things)
        and (not when.roles or not set(when.roles).isdisjoint(_roles(world, fighter)))
    )


def _roles(world: World, fighter: Fighter) -> list[str]:
    roles = ["heir"] * bool(world.annals.legend(fighter.player).forebear)
    if not fighter.company:
        return [*roles, "alone"]
    return [*roles, "follower" if fighter.habits.follow else "leader", fighter.habits.role]


def world_facts(world: World, scene: Scene) -> dict[str, str] | None:
    """The blanks that are filled alike for everyone, or None if one of them cannot be."""
    war, rivals = world.annals.war, world.adventure.rivals
    pinned = {"front": scene.front, "other_front": scene.other_front}
    if war and any(place and place not in war.holds for place in pinned.values()):
        return None
    if not (wanted := [blank for blank in scene.fills if blank in WAR_BLANKS or blank in RIVAL_BLANKS]):
        return {}
    facts = {"rivals": rivals.name, "rival": rivals.captain} if rivals else {}
    if war:
        facts["enemy"] = war.enemy
        others = (place for place in by_danger(war) if place not in pinned.values())
        for blank, place in pinned.items():
            if blank in wanted and (place := place or next(others, "")):
                facts[blank] = place
    return {blank: facts[blank] for blank in wanted} if facts.keys() >= set(wanted) else None


def by_danger(war: War) -> list[str]:
    """The open fronts: first those that would be nearest to changing hands if nobody came."""

    def left(place: str) -> tuple[bool, int]:
        hold = war.holds[place] - war.threats.get(place, 0)
        return hold > 0, abs(hold)

    return sorted(war.holds, key=left)


def own_facts(world: World, scene: Scene, fighters: Sequence[Fighter]) -> dict[str, str] | None:
    """The blanks that depend on who these are, or None if one of them cannot be filled."""
    first, facts = fighters[0], {}
    wanted = [blank for blank in scene.fills if blank in FIGHTER_BLANKS]
    if not wanted:
        return {}
    if others := [name for name in first.company if name != first.name and name in world.fighters]:
        facts["other"] = others[len(world.annals.legend(first.player).seen) % len(others)]
        if first.habits.follow in others:
            facts["leader"] = first.habits.follow
    if swords := first.named_swords:
        facts["sword"] = swords[-1].name
    for name, tomb in world.annals.tombs.items():
        mourned = name not in world.fighters and any(each.player in tomb.mourners for each in fighters)
        if mourned and (tomb.killer or "killer" not in wanted):
            facts |= {"friend": name, "killer": tomb.killer}
    # The killer is found again through his victim's grave.
    wanted += ["friend"] * ("killer" in wanted)
    return {blank: facts[blank] for blank in wanted} if facts.keys() >= set(wanted) else None
