from collections.abc import Mapping
from typing import Self, cast

from pbem.engine.characters import creation_rolls
from pbem.engine.errors import Refused
from pbem.engine.markup import require_no_markup
from pbem.engine.order import Creation, Plain
from pbem.engine.table import Table
from pbem.engine.text import fold
from pbem.engine.words import Words
from pbem.games.refereed.choices import read_choices
from pbem.games.refereed.content import MAX_NAME
from pbem.games.swordhands.houses import USUAL_HOUSES, Alignment, House
from pbem.games.swordhands.state import Circuit, SwordhandMade, View
from pbem.games.swordhands.swordhand import Swordhand
from pbem.games.swordhands.tables import ABILITIES, ALIGNMENTS, ARMOURS, HIT_DIE, WEAPONS, modifier
from pbem.games.swordhands.visits import send_visitor

_KEYWORDS = {
    "house": "(?:OF )?HOUSE",
    "alignment": "ALIGNMENT|AS",
    "weapon": "LUCKY WEAPON|LUCKY|WEAPON",
    "armour": "ARMOU?R",
}


class Create(Plain, Creation, frozen=True):
    house: House
    weapon: str
    armour: str

    syntax = "CREATE name [HOUSE name] [ALIGNMENT lawful|neutral|chaotic] [WEAPON weapon] [ARMOUR armour]"
    help = (
        "Rolls your swordhand. Unless you say, he serves the neutral House Oriel, "
        "his lucky weapon is a long sword, and he wears leather."
    )
    example = "CREATE Brunhild HOUSE Verrin WEAPON short sword"
    form = "{name} OF HOUSE {house.name} ALIGNMENT {house.alignment} WEAPON {weapon} ARMOUR {armour}"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        name, choices = read_choices(words, _KEYWORDS)
        if fold(name) in view.reserved:
            raise Refused(f"{name} is already a challenger on this circuit. Choose another name.")
        weapon = choices["weapon"].name(WEAPONS, "weapon") if "weapon" in choices else "long sword"
        armour = choices["armour"].name(ARMOURS, "armour") if "armour" in choices else "leather"
        return cls(name, _read_house(choices, view), weapon, armour)

    def perform(self, table: Table[Circuit], player: str) -> None:
        level = int(table.campaign.settings["starting_level"])
        wanted = [*((ability, [6, 6, 6]) for ability in ABILITIES), ("hit-points", [HIT_DIE] * level)]
        with table.because() as dice:
            *abilities, hit_dice = creation_rolls(table, player, self.name, wanted)
        strength, agility, stamina, personality, intelligence, luck = map(sum, abilities)
        swordhand = Swordhand(
            name=self.name,
            house=self.house.name,
            alignment=self.house.alignment,
            strength=strength,
            agility=agility,
            stamina=stamina,
            personality=personality,
            intelligence=intelligence,
            luck=luck,
            lucky_weapon=self.weapon,
            lucky_bonus=modifier(luck),
            weapon=self.weapon,
            armour=self.armour,
            level=level,
            hit_dice=hit_dice,
            languages=("Common", f"{self.house.name} battle language"),
        )
        with table.because(*dice):
            table.emit(SwordhandMade(swordhand, self.house), player)
        send_visitor(table, table.world.sheets[self.name])


def _read_house(choices: Mapping[str, Words], view: View) -> House:
    """A known House keeps its alignment. The first to serve a new one gives it his."""
    stated = choices["alignment"].name(ALIGNMENTS, "alignment") if "alignment" in choices else ""
    alignment = cast(Alignment, stated or "neutral")
    usual = USUAL_HOUSES[ALIGNMENTS.index(alignment)].name
    name = choices["house"].rest() if "house" in choices else usual
    if fold(name) not in view.houses:
        require_no_markup(name)
    if not 0 < len(name) <= MAX_NAME:
        raise Refused(f"Give the House a name of up to {MAX_NAME} characters, as in HOUSE {usual}.")
    *most, last = name.split()
    if most and fold(last) in ALIGNMENTS:
        raise Refused(f"Write ALIGNMENT before {last}, or it would be part of the House's name.")
    house = view.houses.get(fold(name), House(name, alignment))
    if stated and stated != house.alignment:
        raise Refused(
            f"A swordhand shares his House's alignment, and House {house.name} is {house.alignment}. "
            "Leave out ALIGNMENT, or serve another House."
        )
    return house
