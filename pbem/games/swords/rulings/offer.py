"""Putting a scene before a fighter."""

from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.words import Words
from pbem.games.swords.annals import Due
from pbem.games.swords.events.bases import State
from pbem.games.swords.events.scenes import SceneCalled
from pbem.games.swords.rules.lairs import holds_its_foes
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.rulings.upon import UponFighter, read_fighter
from pbem.games.swords.war.conditions import own_facts, world_facts


class OfferScene(UponFighter, frozen=True):
    scene: str

    verb = "OFFER"
    syntax = "OFFER fighter scene"
    help = (
        "Puts a scene in a fighter's next report, whatever its conditions. "
        "His party, or everyone, gets it too if it is theirs."
    )
    example = "OFFER Brunhild The Hilt Handshake"

    @classmethod
    def parse(cls, words: Words, view: State) -> Self:
        world, fighter = view.world, read_fighter(words, view)
        if not world.adventure.scenes:
            raise Refused("This campaign has no scenes. Write one, and add its file with pbem adventure add.")
        scene = world.adventure.scenes[words.name(world.adventure.scenes, "scene")]
        if world_facts(world, scene) is None or own_facts(world, scene, [fighter]) is None:
            blanks = ", ".join(f"{{{blank}}}" for blank in scene.fills) or "its front"
            raise Refused(
                f"{scene.name} needs {blanks}, and for {fighter.name} not all can be filled just now."
            )
        if scene.room and not (
            holds_its_foes(world, scene) and scene.room.room in fighter.survey(scene.room.place).rooms
        ):
            raise Refused(
                f"{scene.name} is set in a room that {fighter.name} has not found, or that is cleared."
            )
        return cls(fighter.name, scene.name)

    def perform(self, table: SwordsTable) -> None:
        everyone = table.world.adventure.scenes[self.scene].audience == "everyone"
        names = tuple(table.world.fighters) if everyone else (self.name,)
        table.emit(SceneCalled(names, Due(self.scene, table.campaign.turn + 1, ruled=True)))
