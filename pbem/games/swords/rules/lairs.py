"""Rooms that offer a scene."""

from pbem.games.swords.content.scenes import Scene
from pbem.games.swords.content.schema import Room
from pbem.games.swords.state import Bands, Fighter, World


def are_its_own(room: Room, foes: Bands) -> bool:
    """Whether these are the foes that the adventure put there, and not later lodgers."""
    return bool(room.foes) and any(band.foe == room.foes[0].foe for band in foes)


def holds_its_foes(world: World, scene: Scene) -> bool:
    """False once the master of the scene's room is gone. A scene that never had one is unaffected."""
    if not scene.room or not (room := world.adventure.dungeons[scene.room.place].rooms[scene.room.room]).foes:
        return True
    site = world.sites.get(scene.room.place)
    contents = site.rooms.get(room.number) if site else None
    return contents is None or contents.foes_due or are_its_own(room, contents.foes)


def is_undecided(world: World, fighter: Fighter, room: Room) -> bool:
    """Whether he has yet to play the room's scene."""
    scene = room.offers
    return bool(scene) and (
        scene not in world.annals.legend(fighter.player).seen or is_pending(fighter, scene)
    )


def is_pending(fighter: Fighter, scene: str) -> bool:
    offered = fighter.offer is not None and fighter.offer.scene == scene
    return offered or any(due.scene == scene for due in fighter.renown.due)
