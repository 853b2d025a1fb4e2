"""What a party's cries, charms and hidden hirelings do before the first round."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pbem.engine.phrases import phrase
from pbem.engine.text import is_proper
from pbem.games.swords.combat.attacks import ally_attacks, hurt
from pbem.games.swords.combat.gear import charm_of
from pbem.games.swords.content.abilities import BluntOnly
from pbem.games.swords.events.company import Cried

if TYPE_CHECKING:
    from pbem.games.swords.combat.fight import Fight

RESISTS_ON = 15


def open_fight(fight: Fight) -> None:
    party = fight.party
    for ally in party.allies if fight.surprised != "neither" else ():
        name, hidden = ally.hireling.name, ally.employer.marks.hidden
        if name in hidden and ally in party.allies:
            left = tuple(each for each in hidden if each != name)
            party.mark(ally.employer, phrase("ambush", hireling=name), hidden=left)
            ally_attacks(fight, ally)
    _cry(fight)
    _tempt(fight)
    _loose_arrows(fight)


def _cry(fight: Fight) -> None:
    """A new cry is heard at once. An old one is kept for foes with names."""
    party = fight.party
    for fighter in party.members:
        cry = fighter.habits.cry
        if cry and (cry != fighter.cried or any(is_proper(foe.kind.name) for foe in fight.foes)):
            party.emit(Cried(fighter.name, cry))


def _tempt(fight: Fight) -> None:
    party = fight.party
    if thing := charm_of(party.adventure, party.members, "coveted"):
        for foe in fight.standing:
            if not foe.kind.mindless:
                with party.table.because():
                    foe.gawping = not party.table.roll(
                        party.leader.player,
                        "charm",
                        (20,),
                        actor=foe.label,
                        target=thing.name,
                        against=RESISTS_ON,
                    ).success
                    if foe.gawping:
                        party.witness(phrase("coveting", foe=foe.kind.name, thing=thing.name))


def _loose_arrows(fight: Fight) -> None:
    party = fight.party
    for fighter in party.members:
        arrow = None if fight.unwilling else charm_of(party.adventure, [fighter], "flies")
        if arrow and (foe := next((foe for foe in fight.standing if not foe.kind.has(BluntOnly)), None)):
            party.use_up(fighter, arrow.name, phrase("arrow-loosed", name=fighter.name, arrow=arrow.name))
            with party.table.because():
                harm = party.table.roll(
                    fighter.player, "charm", (6,), actor=arrow.name, target=foe.label
                ).total
                hurt(fight, foe, harm, f"the {arrow.name}")
