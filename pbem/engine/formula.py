"""What a `ROLL` asks for, and how its faces come to a total. `notation` reads one from a player's words."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Self

import msgspec

from pbem.engine.dice import MAX_DICE, Dice, Modifier, check_dice
from pbem.engine.errors import Refused

MAX_TERMS = 8
MAX_REPEATS = 20
MAX_EXPLOSIONS = 9
"""Of one die and those that it brings. Logged rolls depend on it, so it can never change."""
MAX_TIMES = 1_000_000
"""With the limits on dice, this keeps every total exact in any reader of JSON."""
MAX_NUMBER = 999_999_999
FATE_SIDES = 3

Pick = Literal["", "kh", "kl", "dh", "dl"]
"""Keep or drop, the highest or lowest."""

Draw = Callable[[Sequence[int], int], Sequence[int]]
"""Gives faces for some dice, told how many of the roll's dice came before them."""


class Thrown(NamedTuple):
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    modifiers: tuple[Modifier, ...]


class Term(msgspec.Struct, frozen=True, omit_defaults=True):
    """Dice of one kind, such as `4d6kh3`. They explode, then are kept or dropped, then are multiplied."""

    count: int
    die: int
    fate: bool = False
    """Each is a d3, less 2."""
    explodes: bool = False
    pick: Pick = ""
    picked: int = 0
    times: int = 1
    """Below zero, the dice are subtracted."""
    hits: int = 0
    """If set, the kept dice are not added up. Each that shows this or more is worth 1."""

    def __post_init__(self) -> None:
        check_dice(self.count, self.die)
        if self.fate and (self.explodes or self.die != FATE_SIDES):
            raise Refused("Fate dice have three faces, and do not explode. Write them like 4dF+1.")
        if self.pick and not 1 <= self.picked <= self.count - self.pick.startswith("d"):
            raise Refused(
                f"You cannot {'keep' if self.pick.startswith('k') else 'drop'} {self.picked:,} of "
                f"{self.count:,} dice. Roll more than you keep or drop, as in 4d6kh3 or 4d6dl1."
            )
        if not 1 <= abs(self.times) <= MAX_TIMES:
            raise Refused(f"Dice can be multiplied by 1 to {MAX_TIMES:,}.")
        if self.hits and (self.fate or not 1 <= self.hits <= self.die):
            raise Refused("A hit must be a face that the die can show, as in 5d10 hits 8.")

    def signed(self) -> str:
        text = f"{'-' if self.times < 0 else '+'}{self.count}d{'F' if self.fate else self.die}"
        text += "!" * self.explodes + (f"{self.pick}{self.picked}" if self.pick else "")
        text += f" hits {self.hits}" if self.hits else ""
        return text if abs(self.times) == 1 else f"{text}x{abs(self.times)}"

    def faces(self, draw: Draw, first: int) -> list[int]:
        """The dice, then one more for each that exploded, then one more for each of those that did."""
        faces: list[int] = []
        due = self.count
        for _ in range(1 + MAX_EXPLOSIONS * self.explodes):
            latest = draw((self.die,) * due, first + len(faces))
            faces += latest
            if not (due := latest.count(self.die)):
                break
        return faces

    def modifiers(self, faces: Sequence[int]) -> list[Modifier]:
        """Each step from the sum of these faces to what they are worth."""
        kept = self._kept(faces)
        worth = sum(kept) - 2 * len(kept) * self.fate
        if self.hits:
            worth = sum(face >= self.hits for face in kept)
        product = worth * abs(self.times)
        return [
            Modifier("dropped", sum(kept) - sum(faces)),
            Modifier("to count hits" if self.hits else "for Fate dice", worth - sum(kept)),
            Modifier(f"to make {worth} times {abs(self.times)}", product - worth),
            Modifier(f"to subtract {product}", worth * self.times - product),
        ]

    def _kept(self, faces: Sequence[int]) -> Sequence[int]:
        ranked = sorted(faces, reverse=self.pick.endswith("h"))
        if self.pick.startswith("k"):
            return ranked[: self.picked]
        return ranked[self.picked :] if self.pick else ranked


class Formula(Term, frozen=True):
    """A whole roll. It holds its first term's fields itself, so plain dice are stored just as a `Dice` is."""

    plus: int = 0
    more: tuple[Term, ...] = ()
    against: int | None = None
    repeats: int = 1
    named: tuple[Modifier, ...] = ()
    """Numbers that are added under names of their own, such as a sheet's fields: `+2[str]`."""
    under: bool = False
    """The total must be at or under `against`."""
    against_name: str = ""

    def __post_init__(self) -> None:
        Term.__post_init__(self)
        if len(self.terms) > MAX_TERMS:
            raise Refused(f"A roll adds up at most {MAX_TERMS} sets of dice. Split it into two.")
        if not 1 <= self.repeats <= MAX_REPEATS:
            raise Refused(f"A roll can be made from 1 to {MAX_REPEATS} times. Write that like 6x 3d6.")
        if len(self.named) > MAX_TERMS:
            raise Refused(f"A roll adds at most {MAX_TERMS} named numbers.")
        if max(map(abs, (self.plus, self.against or 0, *(each.value for each in self.named)))) > MAX_NUMBER:
            raise Refused(f"A number in a roll is at most {MAX_NUMBER:,}.")
        most = self.repeats * sum(term.count * (1 + MAX_EXPLOSIONS * term.explodes) for term in self.terms)
        if most > MAX_DICE:
            raise Refused(
                f"A roll has at most {MAX_DICE:,} dice, with its repeats and {MAX_EXPLOSIONS} more for each "
                f"exploding die. This comes to {most:,}, so roll fewer."
            )

    @classmethod
    def of(
        cls, terms: Sequence[Term], plus: int = 0, against: int | None = None, repeats: int = 1, **more: Any
    ) -> Self:
        first = {name: getattr(terms[0], name) for name in Term.__struct_fields__}
        return cls(**first, plus=plus, more=tuple(terms[1:]), against=against, repeats=repeats, **more)

    @classmethod
    def plain(cls, dice: Dice) -> Self:
        return cls(dice.count, dice.die, plus=dice.plus)

    @property
    def terms(self) -> tuple[Term, ...]:
        return (self, *self.more)

    @property
    def notation(self) -> str:
        """What a `Rolled` says of one throw: nothing for plain dice, which their sides describe."""
        return "" if self == Formula(self.count, self.die, plus=self.plus) else self._once()

    def throw(self, draw: Draw) -> Thrown:
        """One of its repeats."""
        sides: list[int] = []
        faces: list[int] = []
        modifiers: list[Modifier] = []
        for term in self.terms:
            shown = term.faces(draw, len(faces))
            sides += [term.die] * len(shown)
            faces += shown
            modifiers += term.modifiers(shown)
        modifiers += (Modifier(each.why.removeprefix("-"), each.value) for each in self.named)
        modifiers.append(Modifier("stated", self.plus))
        return Thrown(tuple(sides), tuple(faces), tuple(each for each in modifiers if each.value))

    def __str__(self) -> str:
        return self._once() if self.repeats == 1 else f"{self.repeats}x {self._once()}"

    def _once(self) -> str:
        dice = "".join(term.signed() for term in self.terms)
        dice += "".join(f"{each.value:+}[{each.why}]" for each in self.named)
        if self.times < 0:  # A dash straight after the verb would look like punctuation.
            text = f"{self.plus}{dice}" if self.plus >= 0 else f"0{dice}{self.plus}"
        else:
            text = dice[1:] + (f"{self.plus:+}" if self.plus else "")
        if self.against is None:
            return text
        name = f"[{self.against_name}]" if self.against_name else ""
        return f"{text} {'<=' if self.under else 'vs'} {self.against}{name}"
