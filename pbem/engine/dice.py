"""How a face follows from a seed, and the event that records a roll."""

import hashlib
import hmac
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

import msgspec

from pbem.engine.errors import Refused
from pbem.engine.events import Event

MAX_DICE = 1000
MAX_SIDES = 1_000_000
_SPAN = 2**64
_SEED = re.compile("[0-9a-f]{64}")
_NOTATION = re.compile(r"([0-9]{0,9}) ?d ?([0-9]{1,9}|%)(?: ?([+-]) ?([0-9]{1,9}))?")


def is_seed(text: str) -> bool:
    return _SEED.fullmatch(text) is not None


def commitment_of(seed: str) -> str:
    return hashlib.sha256(seed.encode("ascii")).hexdigest()


def stream_key(seed: str, stream_input: str) -> bytes:
    return hmac.digest(seed.encode("ascii"), stream_input.encode(), "sha256")


def derive_faces(key: bytes, purpose: str, n: int, sides: Sequence[int], first: int = 0) -> tuple[int, ...]:
    """The faces of a stream's roll number `n` for this purpose, from its die number `first` on."""
    faces, keyed = [], _keyed(key)
    for i, die in enumerate(sides, first):
        retry = 0
        while True:
            mac = keyed.copy()
            mac.update(f"{purpose}:{n}:{i}:{die}:{retry}".encode())
            x = int.from_bytes(mac.digest()[:8])
            if x < _SPAN - _SPAN % die:  # The last few values would favour low faces.
                break
            retry += 1
        faces.append(x % die + 1)
    return tuple(faces)


@lru_cache(maxsize=64)
def _keyed(key: bytes) -> hmac.HMAC:
    """Copying this is quicker than keying a new one for each die."""
    return hmac.new(key, digestmod="sha256")


def dice_text(sides: Sequence[int]) -> str:
    """`3d6+d8`, keeping the order in which the dice were rolled."""
    if len(sides) == 1:
        return f"d{sides[0]}"
    runs = ((len(list(run)), die) for die, run in groupby(sides))
    return "+".join(f"{count if count > 1 else ''}d{die}" for count, die in runs)


def check_dice(count: int, die: int) -> None:
    if not 1 <= count <= MAX_DICE:
        raise Refused(f"A roll has from 1 to {MAX_DICE:,} dice.")
    if not 2 <= die <= MAX_SIDES:
        raise Refused(f"A die has from 2 to {MAX_SIDES:,} sides.")


class Dice(msgspec.Struct, frozen=True, omit_defaults=True):
    """Plain dice, such as `2d6+1`: `sides` and `plus` say all. A `ROLL` takes a `Formula`."""

    count: int
    die: int
    plus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Dice":
        found = _NOTATION.fullmatch(" ".join(text.lower().replace("−", "-").replace("–", "-").split()))
        if not found:
            raise Refused(f'"{text[:40]}" is not dice. Write them like 2d6+1.')
        count, die = int(found[1] or 1), 100 if found[2] == "%" else int(found[2])
        check_dice(count, die)
        return cls(count, die, int(found[3] + found[4]) if found[3] else 0)

    @property
    def sides(self) -> tuple[int, ...]:
        return (self.die,) * self.count

    def __str__(self) -> str:
        return f"{self.count}d{self.die}{self.plus:+}" if self.plus else f"{self.count}d{self.die}"


class Modifier(msgspec.Struct, frozen=True, gc=False):
    why: str
    value: int


class Rolled(Event):
    """A roll, emitted by the dice themselves so that no rule can roll without logging."""

    stream: str
    purpose: str
    n: int
    actor: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    target: str | None = None
    modifiers: tuple[Modifier, ...] = ()
    against: int | None = None
    under: bool = False
    """The total had to be at or under `against`, rather than at or over it."""
    natural: bool = False
    """A natural result settled it, whatever the total."""
    success: bool | None = None
    order: str = ""
    """The order or ruling that was being carried out."""
    notation: str = ""
    """For more than plain dice, the `Formula` by which the faces give the later dice and the modifiers."""
    repeat: tuple[int, int] | None = None
    """Which this is, of how many, where one order makes a roll several times."""

    @property
    def total(self) -> int:
        total = sum(self.faces)
        for modifier in self.modifiers:
            total += modifier.value
        return total

    def settle(self, under: bool, passes_on: int | None, fails_on: int | None) -> None:
        """Work out `success`, for a roll with a number to beat."""
        if self.against is not None:
            by_total = self.total <= self.against if under else self.total >= self.against
            self.success = self.faces[0] == passes_on or (by_total and self.faces[0] != fails_on)
            self.under, self.natural = under, self.success != by_total

    def arithmetic(self) -> str:
        """`d12: 7 + 4 swords = 11, needs 13 or more: no`."""
        which = f" ({self.repeat[0]} of {self.repeat[1]})" if self.repeat else ""
        text = f"{self.notation or dice_text(self.sides)}{which}: {' + '.join(map(str, self.faces))}"
        for modifier in self.modifiers:
            text += f" {'-' if modifier.value < 0 else '+'} {abs(modifier.value)} {modifier.why}"
        if self.modifiers or len(self.faces) > 1:
            text += f" = {self.total}"
        if self.against is not None:
            text += f", needs {self.against} or {'less' if self.under else 'more'}: "
            text += ("yes" if self.success else "no") + (
                f" (natural {self.faces[0]})" if self.natural else ""
            )
        return text
