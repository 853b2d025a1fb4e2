"""What a foe can do besides attack, as reusable parts: `abilities = [{kind = "regenerates", points = 2}]`.

To add a kind, write its record here and join it to `Ability`. The reader needs no change. If it acts in a
fight, give it a `Trait` in `combat/traits/`.
"""

from typing import Annotated, ClassVar, Literal, TypeAlias

from pbem.content.reader import Part, Within
from pbem.engine.phrases import Phrase, phrase
from pbem.engine.text import plural
from pbem.games.swords.content.parts import (
    NOTHING,
    ONE,
    Amount,
    FoeName,
    Group,
    Modifier,
    Name,
    TagName,
    Text,
    ThingName,
)


class Power(Part, frozen=True, tag_field="kind"):
    note: ClassVar[str] = ""
    """What a player who has met the foe is told."""

    @property
    def warning(self) -> str:
        return self.note


def kind_of(ability: Power) -> str:
    return str(ability.__struct_config__.tag)


Effect: TypeAlias = Literal[
    "", "poison", "disease", "drain", "paralysis", "petrification", "charm", "breath", "spell"
]
Moment: TypeAlias = Literal["hit", "sight", "turn", "death"]
_WHEN = {"hit": "on a hit", "sight": "on sight", "turn": "instead of attacking", "death": "as it dies"}
AGAIN_IN_SIX = 2
"""How often a foe spends a turn on an affliction, after the first time."""


class Affliction(Power, frozen=True):
    """Something to save against, `on` some moment of a fight. It falls on one fighter, or on `all`.

    The kinds differ only in their defaults and in the class variables, which say what a failed save does.
    """

    on: Moment = "hit"
    harm: Amount = Amount(1, 6)
    name: Name = ""
    all: bool = False
    percent: Annotated[int, Within(1, 100)] = 100
    """How often it comes about, when its moment does."""

    told: ClassVar[Phrase]
    """What reports say of one who fails: "Brunhild ... a ghoul's touch"."""
    halved: ClassVar[bool] = False
    """A save halves the harm, where otherwise it prevents it."""
    lingers: ClassVar[bool] = False
    """He saves again as each round ends, until he passes."""
    feeds: ClassVar[bool] = False
    """The foe wins back a hit point for each arm."""
    turns: ClassVar[Amount] = NOTHING
    """How many turns he is held for."""
    helpless: ClassVar[bool] = False
    """While he is held, a blow at him needs no roll."""
    treacherous: ClassVar[bool] = False
    """The harm is what he does to his own side, on each turn that he is held."""

    @property
    def wounds(self) -> bool:
        """Whether the failed save itself costs arms."""
        return bool(self.harm) and not self.treacherous

    @property
    def warning(self) -> str:
        arms = f"{self.harm} arm{'s' * (self.harm != ONE)}"
        losses = [f"lose {arms}"] * self.wounds + [self.note.format(arms=arms)] * bool(self.note)
        fate = " and ".join(losses) or "suffer nothing"
        terms = f"{fate}, or half on a save" if self.halved else f"save or {fate}"
        when = _WHEN[self.on] + f" {self.percent}% of the time" * (self.percent < 100)
        return f"{self.name} ({when}, {'all ' * self.all}{terms})"


class Poison(Affliction, frozen=True, tag="poison"):
    name: Name = "venom"
    told = phrase("poisoned")


class Disease(Affliction, frozen=True, tag="disease"):
    harm: Amount = Amount(1, 4)
    name: Name = "contagion"
    told, note, lingers = phrase("diseased"), "save again each round", True


class Drain(Affliction, frozen=True, tag="drain"):
    harm: Amount = Amount(1, 4)
    name: Name = "touch"
    told, note, feeds = phrase("drained"), "give the foe as many hit points", True


class Paralysis(Affliction, frozen=True, tag="paralysis"):
    harm: Amount = NOTHING
    name: Name = "touch"
    told, note, turns, helpless = phrase("paralysed"), "stand helpless", Amount(1, 4), True


class Petrification(Affliction, frozen=True, tag="petrification"):
    on: Moment = "sight"
    name: Name = "gaze"
    told, note, turns = phrase("petrified"), "a turn", ONE


class Charm(Affliction, frozen=True, tag="charm"):
    on: Moment = "sight"
    harm: Amount = Amount(1, 4)
    name: Name = "glamour"
    told, note, turns, treacherous = (
        phrase("charmed"),
        "cut {arms} a turn from your own side",
        Amount(1, 3),
        True,
    )


class Breath(Affliction, frozen=True, tag="breath"):
    on: Moment = "turn"
    harm: Amount = Amount(2, 6)
    name: Name = "breath"
    all: bool = True
    told, halved = phrase("engulfed"), True


class Spell(Affliction, frozen=True, tag="spell"):
    on: Moment = "turn"
    harm: Amount = Amount(2, 6)
    name: Name = "spell"
    told = phrase("smitten")


class Regenerates(Power, frozen=True, tag="regenerates"):
    """While alive and not burning, the foe wins back `points` hit points at the end of each round."""

    points: Annotated[int, Within(1, 20)] = 1

    @property
    def warning(self) -> str:
        return f"regenerates ({plural(self.points, 'hit point')} a round, unless it is burning)"


class Stench(Power, frozen=True, tag="stench"):
    note = "stinks (never surprises; save for a free round, or retch)"


class Vomits(Power, frozen=True, tag="vomits"):
    harm: Amount = Amount(1, 6)
    save: Modifier = 4
    note = "vomits acid once a day, or as it is beheaded"


class Breathes(Power, frozen=True, tag="breathes"):
    """Each breath `sheds` so many from its `store`. An empty store is full again after `refill_days`."""

    of: Name = "swords"
    sheds: Amount = Amount(3, 6, 20)
    store: Annotated[int, Within(1, 100_000)] = 445
    refill_days: Annotated[int, Within(1, 365)] = 7
    note = "breathes on everyone for its hit points (save for half)"


class Guarded(Power, frozen=True, tag="guarded"):
    armour: Modifier = 4


class Ripostes(Power, frozen=True, tag="ripostes"):
    note = "answers each miss with a free attack at -4"


class Helmeted(Power, frozen=True, tag="helmeted"):
    """Pulling the hilt under its helmet fells it, and `yields` a sword with this tag."""

    yields: TagName
    note = "STRIKE flat may knock off its helmet, baring a hilt to pull"


class Raises(Power, frozen=True, tag="raises"):
    """It makes a fallen foe of human shape into a `foe`, using up one `blade` of those that it carries."""

    foe: FoeName
    blade: ThingName
    rounds: Annotated[int, Within(1, 10)] = 2
    note = "recruits the dead"


class Carries(Power, frozen=True, tag="carries"):
    thing: ThingName
    count: Amount = ONE


class Quiver(Power, frozen=True, tag="quiver"):
    """One of `count` arrows fires itself each round. Those left may be `tamed` into this thing."""

    count: Amount = Amount(1, 6)
    damage: Amount = Amount(1, 6)
    tamed: ThingName = ""
    note = "has arrows that fire themselves"


class BluntOnly(Power, frozen=True, tag="blunt"):
    note = "hurt only by the flat of a blade, for d4"


class Electric(Power, frozen=True, tag="electric"):
    note = "its blows are lightning"


class Wields(Power, frozen=True, tag="wields"):
    """A random table that names its weapon. The damage is that of its attacks."""

    weapons: tuple[Name, ...]


class Friendly(Power, frozen=True, tag="friendly"):
    """It makes no reaction roll, and has a `gift` so many times in six."""

    gift: ThingName = ""
    in_six: Annotated[int, Within(1, 6)] = 3
    note = "friendly"


class Teaches(Power, frozen=True, tag="teaches"):
    """It teaches the free attack for a sword with the tag `fee`."""

    fee: TagName
    note = "TALK buys lessons in the free attack, for the right sword"


class Whim(Part, frozen=True):
    """`text` follows the hireling's name. If its employer has what it `eats`, that is all that happens."""

    text: Text
    gives: ThingName = ""
    eats: ThingName = ""
    does: Literal["nothing", "shouts", "finds a door", "hides"] = "nothing"


class Dawdles(Power, frozen=True, tag="dawdles"):
    """A random table for a hireling's idle days."""

    whims: tuple[Whim, ...]


class Varies(Power, frozen=True, tag="varies"):
    """Each of these that is met is replaced by one row of this random table, which may include itself."""

    rows: tuple[tuple[Group, ...], ...]


Ability: TypeAlias = (
    Regenerates
    | Stench
    | Vomits
    | Breathes
    | Guarded
    | Ripostes
    | Helmeted
    | Raises
    | Carries
    | Quiver
    | BluntOnly
    | Electric
    | Wields
    | Friendly
    | Teaches
    | Dawdles
    | Varies
    | Poison
    | Disease
    | Drain
    | Paralysis
    | Petrification
    | Charm
    | Breath
    | Spell
)
