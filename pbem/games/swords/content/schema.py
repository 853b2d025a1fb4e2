"""An adventure as the rules see it: self-contained, checked, and stored whole in the event log.

Every reference (a foe, tag, thing or place) is an exact key of the matching table of `Adventure`.
Tables keep the order of the file. The reader follows these annotations, so a field added here can be
written in TOML at once. An entry of a random table is picked by one die with as many sides as entries.
"""

from typing import Annotated, Literal, Self, TypeVar

from msgspec import field

from pbem.content.reader import Part, Within
from pbem.games.swords.content.abilities import Ability, Effect, Power, kind_of
from pbem.games.swords.content.parts import (
    NOTHING,
    Amount,
    Gold,
    Group,
    Hireling,
    Modifier,
    Name,
    Outcome,
    PlaceName,
    RoomNumber,
    Rumour,
    TagName,
    Text,
    ThingName,
    Treasure,
    TwoDice,
    WareName,
)
from pbem.games.swords.content.scenes import Markup, Scene
from pbem.games.swords.content.seasons import Legacy, Rivals, Season
from pbem.games.swords.content.wonders import Charm, Gear, Quest, Tree

P = TypeVar("P", bound=Power)

BASIC_WARES = ("arm", "potion", "torch")

Depth = Annotated[int, Within(1, 100)]
Minutes = Annotated[int, Within(0, 1440)]

# open, door and stairs cost nothing and differ in the telling and on the map. A stuck door needs a test,
# a climb (shaft, chimney, cliff) a climbing test, and a secret door has to be found. A locked door needs its
# keys, and a barred one opens from one side. Once opened, either stays so.
ExitKind = Literal["open", "door", "stairs", "stuck", "climb", "secret", "locked", "barred"]


class Attack(Part, frozen=True):
    """One attack roll a round. A hit severs `damage` arms, and at least one."""

    name: Name
    damage: Amount
    # The kind of affliction that its hit brings. With one, a damage of 0 severs nothing.
    effect: Effect = ""

    @property
    def wounds(self) -> bool:
        return bool(self.damage) or not self.effect

    def __str__(self) -> str:
        return f"{self.name} {self.outcome}"

    @property
    def outcome(self) -> str:
        """`1d6`, `1d6 + poison` or `poison`."""
        return " + ".join([str(self.damage)] * self.wounds + [self.effect] * bool(self.effect))


class Foe(Part, frozen=True):
    """A kind of creature. Its name is singular, and in lower case unless it is a proper name."""

    name: Name
    plural: Name
    # Ascending: unarmoured 10, leather 12, chain 14, plate 16.
    armour: Annotated[int, Within(0, 40)]
    # HD 2+1 is 2d8+1, and half a Hit Die is 1d4.
    hit_dice: Amount
    # All of them are made every round: claw, claw, bite is three entries.
    attacks: tuple[Attack, ...]
    attack_bonus: Modifier = 0
    # Fixed hit points, or 0 to roll `hit_dice`.
    hp: Annotated[int, Within(0, 1000)] = 0
    # A fighter moves 12. Slower foes get no parting blow.
    move: Annotated[int, Within(0, 99)] = 12
    # It breaks when 2d6 exceeds this, so 12 never breaks.
    morale: TwoDice = 7
    # It makes no reaction roll: it fights unless the party leaves. A mindless foe never talks.
    mindless: bool = False
    # False for beasts: they react as usual, but TALK does nothing and they offer no rumour.
    talks: bool = True
    # It is of human size or less and fights with a weapon, so it can be parried.
    armed: bool = False
    description: Text = ""
    abilities: tuple[Ability, ...] = ()
    # How its stat block was read. For the referee; they change nothing in play.
    assumed: tuple[Text, ...] = ()
    left_out: tuple[Text, ...] = ()
    ignored: tuple[Text, ...] = ()

    @property
    def blows(self) -> tuple[Attack, ...]:
        """The attacks that wound."""
        return tuple(attack for attack in self.attacks if attack.wounds)

    @property
    def hit_points(self) -> Amount:
        """What to roll for one of these. A result below 1 counts as 1."""
        return Amount(plus=self.hp) if self.hp else self.hit_dice

    def carriers(self, affliction: Power) -> tuple[Attack, ...]:
        """The attacks whose hit brings it: those that name its kind, or else all."""
        return tuple(each for each in self.attacks if each.effect == kind_of(affliction)) or self.attacks

    def has(self, power: type[P]) -> P | None:
        for ability in self.abilities:
            if isinstance(ability, power):
                return ability
        return None


class Tag(Part, frozen=True):
    """What one wielded sword does. A tag with no effect but its description is for the referee to judge."""

    name: Name
    description: Text = ""
    # The first such sword in a town; 0 if it cannot be bought or sold.
    price: Gold = 0
    # Whether a new fighter may choose it.
    starting: bool = False
    armour: Modifier = 0
    # Added to the attack roll against the target that this sword is given to.
    attack: Modifier = 0
    damage_die: Annotated[int, Within(2, 20)] = 6
    # Added to the d20. Tests and climbs are rolled under SWD, so there a negative number helps.
    test: Modifier = 0
    save: Modifier = 0
    climb: Modifier = 0
    # It serves as a torch.
    light: bool = False
    # A foe that it hits takes this at the end of each of `burn_rounds` rounds.
    burn: Amount = NOTHING
    burn_rounds: Annotated[int, Within(1, 10)] = 2
    # Minutes that its light or burning lasts once woken (0: for ever), and minutes until it can wake again.
    lasts: Minutes = 0
    recharge: Minutes = 0
    # It recharges only in sunlight, so once a delve.
    sunlight: bool = False


class Thing(Part, frozen=True):
    """Something to carry. It sells for half its `price`. USE spends it, if it has a `use`."""

    name: Name
    description: Text = ""
    price: Gold = 0
    use: Outcome | None = None
    gear: Gear | None = None
    charm: Charm = "none"
    # Worked out by the reader: it is the key of some door.
    opens: bool = False


class Trap(Part, frozen=True):
    """Springs once, on one fighter, when its room is first entered. He saves against losing `harm` arms."""

    name: Name
    harm: Amount
    text: Text = ""
    # The harm that is left after a successful save.
    saved: Literal["half", "none"] = "half"
    electric: bool = False


class Special(Part, frozen=True):
    """An oddity. It happens once to each party: on entering the room, clear of foes, or on searching it.

    One fighter acts. With no `roll`, or if he passes it, `outcome` follows; if he fails, `otherwise`.
    Its treasure is there for the first party only.
    """

    name: Name
    outcome: Outcome
    text: Text = ""
    on: Literal["enter", "search"] = "enter"
    roll: Literal["none", "test", "save"] = "none"
    otherwise: Outcome | None = None


class Exit(Part, frozen=True):
    """A way to the room with that number, which has the same exit back."""

    to: RoomNumber
    kind: ExitKind = "open"
    # All that a locked door needs. With none, only a ruling opens it.
    keys: tuple[ThingName, ...] = ()
    # Worked out by the reader: the room in which a barred door was written.
    opens_from: int = 0


class Room(Part, frozen=True):
    """Players call it by its number or its name; each is unique in its dungeon."""

    number: RoomNumber
    name: Name
    # Counted from 1: `dungeon.levels[level - 1]`.
    level: Depth = 1
    description: Text = ""
    exits: tuple[Exit, ...] = ()
    foes: tuple[Group, ...] = ()
    # Taken once no foe is left in the room.
    treasure: Treasure | None = None
    # Found only by searching.
    hidden: Treasure | None = None
    trap: Trap | None = None
    special: Special | None = None
    # Worked out by the reader: the scene that names this room.
    offers: str = ""
    # For the referee alone.
    notes: Text = ""
    # A party that comes to it for the first time waits for the referee's answer.
    halts: bool = False
    # It opens on the camp as the entrance does, for those who have it on their maps.
    way_out: bool = False
    # The names that rulings have taken from it, which orders may still use.
    formerly: tuple[str, ...] = ()


class Level(Part, frozen=True):
    """One floor of a dungeon. `depth` is how dangerous and rich it is: it picks the stocking table."""

    name: Name
    depth: Depth
    # A random table, never empty.
    wanderers: tuple[Group, ...]


class Road(Part, frozen=True):
    """A way to another place, which has the same road back. With no wanderers, the adventure's serve."""

    to: PlaceName
    days: Annotated[int, Within(1, 30)] = 1
    wanderers: tuple[Group, ...] = ()


class Dungeon(Part, frozen=True):
    """A place to delve. Unless it is `known` from the start, a fighter must have it revealed to him."""

    name: Name
    levels: tuple[Level, ...]
    rooms: dict[int, Room]
    # The room that the camp opens on.
    entrance: RoomNumber = 1
    description: Text = ""
    known: bool = True
    roads: tuple[Road, ...] = ()
    # Each fighter uses up one of these for each day's delve.
    needs: ThingName = ""
    # For the referee alone.
    notes: Text = ""
    # Whether it gains a level when its last is reached. A file's dungeon does so only if it asks.
    grows: bool = True
    restocks: bool = True


class Town(Part, frozen=True):
    """A safe place. `sells` holds "arm", "potion", "torch" and names of things; `swords` holds tags."""

    name: Name
    description: Text = ""
    known: bool = True
    roads: tuple[Road, ...] = ()
    sells: tuple[WareName, ...] = BASIC_WARES
    swords: tuple[TagName, ...] = ()
    hirelings: tuple[Hireling, ...] = ()
    rumours: tuple[Rumour, ...] = ()
    quest: Quest | None = None
    tree: Tree | None = None


class Prices(Part, frozen=True):
    """In gold. `arm` is a fighter's first; each later one costs double the last."""

    arm: Gold
    potion: Gold
    torch: Gold
    rumour: Gold


class Chamber(Part, frozen=True):
    """A name and a description for a generated room."""

    name: Name
    description: Text = ""


class Theme(Part, frozen=True):
    """A generated level's character, used once in a campaign. Its chambers are laid out in order.

    Each of its foes, traps and specials is placed once before the stock's own tables are used.
    """

    name: Name
    chambers: tuple[Chamber, ...]
    foes: tuple[Group, ...] = ()
    traps: tuple[Trap, ...] = ()
    specials: tuple[Special, ...] = ()


class Stock(Part, frozen=True):
    """The random tables that fill rooms at one depth. `stocking.stock_at` serves any depth.

    Only `themes` and `epithets` may be empty.
    """

    depth: Depth
    foes: tuple[Group, ...] = ()
    treasures: tuple[Treasure, ...] = ()
    traps: tuple[Trap, ...] = ()
    specials: tuple[Special, ...] = ()
    chambers: tuple[Chamber, ...] = ()
    themes: tuple[Theme, ...] = ()
    # One goes before a chamber's name when the dungeon has a room of that name already.
    epithets: tuple[Name, ...] = ()
    # The percentage of this stock's gold that each level below it adds.
    richer: Annotated[int, Within(0, 100)] = 50


class Adventure(Part, frozen=True):
    """A whole world. No town shares its name with a dungeon."""

    name: Name
    # The town where new fighters begin, and what they begin with.
    start: PlaceName
    kit: Treasure
    prices: Prices
    towns: dict[str, Town]
    dungeons: dict[str, Dungeon]
    foes: dict[str, Foe]
    tags: dict[str, Tag]
    things: dict[str, Thing]
    # A random table, never empty, for roads and camps.
    wanderers: tuple[Group, ...]
    # In rising order of depth, starting at 1.
    stocks: tuple[Stock, ...]
    description: Text = ""
    scenes: dict[str, Scene] = field(default_factory=dict)
    seasons: dict[str, Season] = field(default_factory=dict)
    rivals: Rivals | None = None
    legacy: Legacy = Legacy()
    # What play has done to the prices, by its cause.
    markups: dict[str, Markup] = field(default_factory=dict)

    def __deepcopy__(self, memo: object) -> Self:
        """Events replace it, and never change it in place."""
        return self

    def place(self, name: str) -> Town | Dungeon:
        return self.towns.get(name) or self.dungeons[name]
