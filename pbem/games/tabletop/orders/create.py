from collections.abc import Sequence
from typing import Self

from pbem.engine.characters import TURNS_BETWEEN_CREATION_ROLLS, CreationRollsKept, CreationRollsReused
from pbem.engine.formula import Formula
from pbem.engine.order import Creation
from pbem.engine.table import Table
from pbem.engine.words import Words
from pbem.games.refereed.choices import read_choices
from pbem.games.tabletop.edits import Edits, Put, read_puts
from pbem.games.tabletop.starting import blank, start
from pbem.games.tabletop.state import CharacterWritten, View, World

CREATION = "creation"


class Create(Creation, frozen=True):
    given: Edits = Edits(())

    syntax = "CREATE name [AS class] [WITH field value, ...]"
    help = "Makes your character. To bring one from paper, give his numbers after WITH: those are not rolled."
    example = "CREATE Brunhild"

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        name, choices = read_choices(words, {"as": "AS", "with": "WITH"})
        sheet, texts = blank(name, view.form), []
        if "as" in choices:
            choices["as"].take("A", "AN")
            kind = next((key for key, options in sheet.labels.items() if options), "class")
            texts.append(
                f"{'class' if 'class' in sheet.labels else kind} = {choices['as'].text('the class')}"
            )
        if "with" in choices:
            texts.append(choices["with"].text("the fields and their values"))
        return cls(name, read_puts(Words(", ".join(texts), words.book), sheet) if texts else Edits(()))

    def text(self) -> str:
        return f"CREATE {self.name} WITH {self.given}" if self.given.each else f"CREATE {self.name}"

    def perform(self, table: Table[World], player: str) -> None:
        """A player keeps his faces for some turns, as in every game, wherever they still fit the dice."""
        form = table.world.form
        turn, kept = table.campaign.creation_rolls.get(player, (0, ()))
        is_recent = bool(kept) and table.campaign.turn < turn + TURNS_BETWEEN_CREATION_ROLLS
        before = dict(zip(form.fields, kept if is_recent else (), strict=False))
        faces, reused = dict(before), []

        def roll(key: str, dice: Formula) -> int:
            if (total := _again(dice, before.get(key, ()))) is not None:
                reused.append(key)
                return total
            (rolled,) = table.throw(player, CREATION, dice, actor=self.name, target=key)
            faces[key] = rolled.faces
            return rolled.total

        given = {each.key: each.value for each in self.given.each if isinstance(each, Put)}
        with table.because():
            values = start(self.name, form, given, roll)
            table.emit(CharacterWritten(self.name, values, form.health), player)
        if reused:
            table.emit(CreationRollsReused(turn), player)
        if faces != before:
            table.emit(CreationRollsKept(player, tuple(faces.get(key, ()) for key in form.fields)))


def _again(dice: Formula, faces: Sequence[int]) -> int | None:
    """What these dice come to with these faces, if they could have shown just them."""
    thrown = dice.throw(lambda sides, first: [*faces[first:], *[1] * len(sides)][: len(sides)])
    fits = thrown.faces == tuple(faces) and all(map(int.__le__, faces, thrown.sides))
    return sum(faces) + sum(each.value for each in thrown.modifiers) if fits else None
