import re
from collections.abc import Sequence
from typing import Self

from pbem.engine.characters import TURNS_BETWEEN_CREATION_ROLLS, CreationRollsKept, CreationRollsReused
from pbem.engine.formula import Formula
from pbem.engine.order import Creation
from pbem.engine.table import Table
from pbem.engine.text import listed
from pbem.engine.words import Words
from pbem.games.refereed.choices import read_choices
from pbem.games.refereed.sheets import spoken
from pbem.games.tabletop.edits import Edits, Put, read_puts
from pbem.games.tabletop.form import Form
from pbem.games.tabletop.orders.keeping import Set
from pbem.games.tabletop.starting import blank, start
from pbem.games.tabletop.state import CharacterWritten, View, World

CREATION = "creation"


class Create(Creation, frozen=True):
    given: Edits = Edits(())

    syntax = "CREATE name [AS class] [WITH field value, ...]"
    help = "Makes your character. To bring one from paper, give his numbers after WITH: those are not rolled."
    example = "CREATE Brunhild"
    phrasings = f"""{Creation.phrasings}
        CREATE {{nameless}}{{name}} AS {{calling}} <- [i am|be|create|make [me]|play [as]]
            ... [a|an] {{calling}} (called|named) {{name}}
            <- (i am|be|create|make|play [as]|call me|[my] name is) {{name}} [,] [as] [a|an] {{calling}}
    """
    vocabulary = {"calling": lambda view: _callings(view.form)[1]}  # noqa: RUF012

    @classmethod
    def parse(cls, words: Words, view: View) -> Self:
        name, choices = read_choices(words, {"as": "AS", "with": "WITH"})
        sheet, (key, callings) = blank(name, view.form), _callings(view.form)

        def read(*texts: str) -> Edits:
            text = ", ".join(filter(None, texts))
            return read_puts(Words(text, words.book), sheet) if text else Edits(())

        fields = choices["with"].text("the fields and their values") if "with" in choices else ""
        calling = choices["as"].text("the class") if "as" in choices else ""
        if callings and not calling and all(each.key != key for each in read(fields).each):
            name, calling = _parted(name, callings)
        if calling and ("as" in choices or not Set.without_verb(calling, View(sheet, True, view.form))):
            calling = f"{key} = {re.sub('(?i)^(?:an?|the) ', '', calling)}"
        return cls(name, read(calling, fields))

    @classmethod
    def choices(cls, view: View) -> str:
        key, callings = _callings(view.form)
        if not callings:
            return ""
        return (
            f"For your {spoken(key)}, choose {listed(list(callings), 'or')}, as in {cls.example} AS "
            f"{callings[-1]}. If you do not, it is {blank('', view.form).read(key)}."
        )

    def with_line(self, line: str, view: View) -> str:
        is_fields = Set.without_verb(line.rstrip(".!"), View(blank(self.name, view.form), True, view.form))
        return f"{self.text()}{',' if self.given.each else ' WITH'} {line}" if is_fields else ""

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


def _callings(form: Form) -> tuple[str, tuple[str, ...]]:
    """The field that `AS` sets, and its choices."""
    texts = {key: each.entries for key, each in form.fields.items() if each.kind == "text"}
    key = "class" if "class" in texts else next(filter(texts.get, texts), "class")
    return key, texts.get(key, ())


def _parted(name: str, callings: Sequence[str]) -> tuple[str, str]:
    """A name, and the class that was written beside it with no `AS`. "Kit the Thief" keeps all his name."""
    known = "|".join(map(re.escape, callings))
    for shape in (
        rf"(?P<calling>an? .+?|{known}),? (?:called|named) (?P<name>.+)",
        r"(?P<name>.+?)(?:, | [-–—] | \()(?P<calling>.+?)\)?",
        rf"(?P<name>.+ the (?P<calling>{known}))",
    ):
        if found := re.fullmatch(shape, name, re.IGNORECASE):
            return found["name"], found["calling"]
    return name, ""


def _again(dice: Formula, faces: Sequence[int]) -> int | None:
    """What these dice come to with these faces, if they could have shown just them."""
    thrown = dice.throw(lambda sides, first: [*faces[first:], *[1] * len(sides)][: len(sides)])
    fits = thrown.faces == tuple(faces) and all(map(int.__le__, faces, thrown.sides))
    return sum(faces) + sum(each.value for each in thrown.modifiers) if fits else None
