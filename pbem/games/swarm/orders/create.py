from typing import Self

from pbem.engine.order import Creation
from pbem.engine.table import Table
from pbem.engine.text import fold
from pbem.engine.words import Words
from pbem.games.refereed.choices import array_text, read_array, read_choices, read_class
from pbem.games.refereed.sheets import give
from pbem.games.swarm.lists import ARRAY, ATTRIBUTES, CLASSES
from pbem.games.swarm.state import Hero, HeroMade, View, World
from pbem.games.swarm.traits import read_traits

STARTING_GOLD = 500


class Create(Creation, frozen=True):
    class_: str
    scores: tuple[int, ...]
    traits: tuple[str, ...] = ()

    syntax = "CREATE name [AS fighter|skald|sage] [MALLET n KEY n RUNES n CORONET n] [TRAITS trait, ...]"
    help = (
        "Makes your character, sharing 4, 3, 3 and 2 among his attributes. "
        "With a name alone you get a fighter, with the numbers placed to suit."
    )
    example = "CREATE Brunhild AS fighter MALLET 4 KEY 3 RUNES 3 CORONET 2"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        name, choices = read_choices(words, {"as": "AS|CLASS", "traits": "TRAITS?"}, ATTRIBUTES)
        class_ = read_class(choices.get("as"), list(CLASSES), view.barred)
        scores = read_array(choices, ATTRIBUTES, ARRAY) or CLASSES[class_].usual_array
        traits = read_traits(choices["traits"], view, class_, ()) if "traits" in choices else ()
        return cls(name, class_, scores, traits)

    def text(self) -> str:
        traits = f" TRAITS {', '.join(self.traits)}" if self.traits else ""
        return f"CREATE {self.name} AS {self.class_} {array_text(ATTRIBUTES, self.scores)}{traits}"

    def perform(self, table: Table[World], player: str) -> None:
        class_ = CLASSES[self.class_]
        mallet, key, runes, coronet = self.scores
        hero = Hero(
            name=self.name,
            class_=self.class_,
            mallet=mallet,
            key=key,
            runes=runes,
            coronet=coronet,
            max_star=class_.star,
            gold=STARTING_GOLD,
            gear=("pack", *class_.gear),
            languages=int(self.class_ == "sage"),
        )
        for piece in class_.gear:
            for number, by in table.world.gear[fold(piece)].raises.items():
                hero.write(number, hero.read(number) + by)
        table.emit(HeroMade(hero), player)
        for trait in self.traits:
            give(table, self.name, "traits", trait)
