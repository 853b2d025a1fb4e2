from typing import Self

from pbem.engine.errors import Refused
from pbem.engine.phrases import phrase
from pbem.engine.words import Words
from pbem.games.swords.combat.meeting import Intent
from pbem.games.swords.combat.tactics import Allotment
from pbem.games.swords.content.parts import MOST_ARMS
from pbem.games.swords.delving.delve import Expedition
from pbem.games.swords.delving.errands import find_lair, seek
from pbem.games.swords.orders.kinds import Undertaking
from pbem.games.swords.orders.naming import read_foe
from pbem.games.swords.orders.outlook import Outlook
from pbem.games.swords.rules.party import Impossible
from pbem.games.swords.view import View

_SLOTS = {
    "attacking": """
        attack | fight | kill | slay | hit | charge [at] | smash | stab | murder | destroy | engage | tackle
        squash | squish | hunt [down] | battle | assault | ambush | rush | wreck | slaughter | smite | get
        go (for|after) | have [a go] at | take (on|out|down) | deal with | clear [out] | finish [off]
        wipe out | (chop|cut|beat) (up|down) | get rid of | pick a fight with | sort out | fall (on|upon)
        lay into | whack | bash | batter | butcher | stomp | clobber | dispatch | exterminate
        take a (swing|crack) at
    """
}


class Attack(Undertaking, frozen=True):
    targets: tuple[Allotment, ...]

    verb = "ATTACK"
    aliases = ("FIGHT", "KILL")
    syntax = "ATTACK foe [WITH n][, foe WITH n]..."
    help = (
        "Seeks out foes on your map and fights them, whatever the odds. WITH gives one foe so many swords, "
        "and the split shrinks as you lose arms. Tagged swords are dealt round the targets in order."
    )
    example = "ATTACK ogre WITH 2, goblin WITH 1"
    underground = True
    vocabulary = _SLOTS
    phrasings = """
        "Kill the {lurking}"
        ATTACK {foe} <- {attacking} {foe} [with (everything [i have [got]]|all [of] {arms})]
            <- (take|finish) {foe} (out|on|down|off)
        ATTACK {foe} WITH {number} <- {attacking} {foe} with {number} [{arms}]
        ATTACK {foe}; IGNITE always <- {attacking} {foe} (with|using) (flame|flaming|fire) (sword|blade)
        ?ATTACK {lurking} <- (attack|kill|fight) (it|them)
        ?STANCE fight <- attack | fight | charge
    """
    talk = "(attack|kill|fight) {namesake}"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        targets = []
        for part in words.split(",", ";", "AND") or [words]:
            foe = read_foe(part.until("WITH"), view.adventure, view.foes)
            swords = part.number("number of swords", 1, MOST_ARMS) if part.take("WITH") else 0
            part.take("SWORD", "SWORDS", "ARM", "ARMS")
            part.end()
            targets.append(Allotment(foe, swords))
        if len(targets) > MOST_ARMS:
            raise Refused(f"An attack has at most {MOST_ARMS} targets.")
        return cls(tuple(targets))

    def text(self) -> str:
        parts = (f"{part.foe} WITH {part.swords}" if part.swords else part.foe for part in self.targets)
        return f"ATTACK {', '.join(parts)}"

    def advance(self, party: Expedition) -> Self | None:
        return None if seek(party, [part.foe for part in self.targets], Intent(attack=self.targets)) else self

    def foresee(self, outlook: Outlook) -> None:
        foresee_visit(outlook, [part.foe for part in self.targets])
        if (swords := sum(part.swords for part in self.targets)) > outlook.fighter.max_swd:
            raise Impossible(phrase("too-many-swords", swords=swords))


def foresee_visit(outlook: Outlook, foes: list[str]) -> None:
    if not outlook.delved:
        outlook.delve(find_lair(outlook.adventure, outlook.fighter, foes)[0])
    else:
        outlook.delve(outlook.fighter.last_dungeon)
