from typing import Self

from pbem.engine.characters import creation_rolls
from pbem.engine.events import Event
from pbem.engine.order import Creation
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.backswords.lists import CLASSES, ClassList, class_key
from pbem.games.backswords.skills import Schooling
from pbem.games.backswords.state import ATTRIBUTES, Rogue, RogueMade, View, World
from pbem.games.refereed.choices import array_text, read_array, read_choices, read_class

ARRAY = (13, 12, 11, 10, 9, 8)
_MIND = ATTRIBUTES.index("mind")


class SkillLeftOut(Event):
    skill: str
    mind: int

    def tell(self) -> str:
        return f"{self.skill} takes two slots, and Mind {self.mind} leaves no room for it. Choose another."


class Create(Creation, frozen=True):
    class_: str
    scores: tuple[int, ...] = ()
    """Empty if they are to be rolled."""
    skills: tuple[str, ...] = ()

    syntax = "CREATE name [AS class] [HEART n STOMACH n ARM n TONGUE n MIND n EYE n] [SKILLS skill, ...]"
    help = (
        "Makes your character: a bravo, unless you say. His attributes are 3d6 in order, "
        "unless you share out 13, 12, 11, 10, 9 and 8."
    )
    example = "CREATE Brunhild AS bravo"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        name, choices = read_choices(words, {"as": "AS|CLASS", "skills": "SKILLS?"}, ATTRIBUTES)
        class_ = read_class(choices.get("as"), CLASSES, view.barred)
        scores = read_array(choices, ATTRIBUTES, ARRAY)
        if "skills" not in choices:
            return cls(name, class_, scores)
        mind = scores[_MIND] if scores else None
        return cls(
            name, class_, scores, Schooling(view.classes, class_).read_starting(choices["skills"], (), mind)
        )

    def text(self) -> str:
        text = f"CREATE {self.name} AS {self.class_} {array_text(ATTRIBUTES, self.scores)}".rstrip()
        return f"{text} SKILLS {', '.join(self.skills)}" if self.skills else text

    def perform(self, table: Table[World], player: str) -> None:
        wanted = [(attribute, (6, 6, 6)) for attribute in ATTRIBUTES]
        with table.because() as dice:
            scores = self.scores or [sum(faces) for faces in creation_rolls(table, player, self.name, wanted)]
        heart, stomach, arm, tongue, mind, eye = scores
        schooling = Schooling(table.world.classes, self.class_)
        left_out = [] if schooling.fit(self.skills, mind) else schooling.foreign(self.skills)
        entry = table.world.classes.get(class_key(self.class_), ClassList(self.class_))
        rogue = Rogue(
            name=self.name,
            class_=self.class_,
            heart=heart,
            stomach=stomach,
            arm=arm,
            tongue=tongue,
            mind=mind,
            eye=eye,
            skills=tuple(skill for skill in self.skills if skill not in left_out),
            gear=entry.equipment,
            choices=entry.choices,
        )
        with table.because(*dice):
            table.emit(RogueMade(rogue), player)
        with table.because(*(roll for roll in dice if roll.purpose == "mind")):
            for skill in left_out:
                table.emit(SkillLeftOut(skill, mind), player)
