"""The world of a `swords` campaign. Only events change it, and none of it is a history."""

from typing import Literal

from msgspec import Struct, field

from pbem.engine.phrases import Phrase, Told, phrase
from pbem.engine.state import Filed
from pbem.games.swords.annals import Annals, Offer, Renown
from pbem.games.swords.content.parts import Hireling, Treasure
from pbem.games.swords.content.scenes import NamedSword
from pbem.games.swords.content.schema import Adventure, Special, Trap
from pbem.games.swords.content.wonders import Conviction
from pbem.games.swords.goods import Goods
from pbem.games.swords.phrases import say

Stance = Literal["fight", "careful", "talk", "avoid"]
Tactics = Literal["best", "focus", "spread"]
Ignition = Literal["always", "hard", "never"]
Defence = Literal["dodge", "block", "parry"]
Activity = Literal["rest", "travel", "delve", "fight", "wounded", "task"]
Post = Literal["none", "scout", "rearguard", "deputy"]

MOST_TURNS_HALTED = 3
NEVER = -1
"""A threshold that no SWD reaches."""


class Band(Struct, frozen=True):
    """So many foes of one kind."""

    foe: str
    count: int


Bands = tuple[Band, ...]


def bands_phrase(adventure: Adventure, bands: Bands) -> Phrase:
    """`3 goblins and an ogre`."""
    each = [
        phrase("many-foes", count=band.count, foes=adventure.foes[band.foe].plural)
        if band.count > 1
        else phrase("one-foe", foe=band.foe)
        for band in bands
    ]
    return each[0] if len(each) == 1 else phrase("foes", bands=tuple(each))


def bands_text(adventure: Adventure, bands: Bands) -> str:
    return say(bands_phrase(adventure, bands))


class Spot(Struct, frozen=True, omit_defaults=True):
    """At a place, or `days` along the road from it `toward` the next."""

    place: str
    toward: str = ""
    days: int = 0

    @property
    def at(self) -> str:
        """The place, or nothing on the road."""
        return "" if self.toward else self.place

    def __str__(self) -> str:
        """Its name in JSON and in the keys of `World.reserves`, which must stay as it is."""
        return f"the road from {self.place} to {self.toward}" if self.toward else self.place


class Habits(Struct, frozen=True, omit_defaults=True):
    """A fighter's standing orders. A threshold of None is half his maximum SWD."""

    stance: Stance = "careful"
    retreat_at: int | None = None
    drink_at: int | None = None
    tactics: Tactics = "best"
    target: str = ""
    ignite: Ignition = "hard"
    wield: tuple[str, ...] = ()
    follow: str = ""
    defend: Defence = "dodge"
    parry: int = 0
    """The swords that he holds back."""
    wear: tuple[str, ...] | None = None
    """None for the best that he carries."""
    sunder_at: int | None = None
    flat: bool = False
    role: Post = "none"
    cry: str = ""


class Marks(Struct, frozen=True, omit_defaults=True):
    """What the rules of the `centerra` pack have made of a fighter."""

    convictions: tuple[Conviction, ...] = ("pride", "duty")
    points_spent: int = 0
    dreads: tuple[str, ...] = ()
    disgust: int = 0
    """Gross-out points."""
    grossed_out: bool = False
    asleep: bool = False
    ripostes: bool = False
    """He has had lessons in the free attack."""
    hidden: tuple[str, ...] = ()
    """His hirelings who lie in wait for the next ambush."""
    quests: dict[str, int] = field(default_factory=dict)
    """For each town whose quest is under way, how many of its stops are behind him."""
    quests_done: tuple[str, ...] = ()
    favours: int = 0
    """Finished quests for which no stylite has yet given an answer."""


class Tally(Struct, omit_defaults=True):
    """What has become of a fighter's arms since his last day ended."""

    start: int
    severed: int = 0
    regrown: int = 0
    healed: int = 0
    granted: int = 0


class Note(Struct, omit_defaults=True):
    """What a fighter remembers of a room. `seen` and `searched` are days, or 0 for never."""

    seen: int
    foes: Bands = ()
    peaceful: bool = False
    searched: int = 0
    special: str = ""
    """The oddity that he has met here."""


class Survey(Struct, omit_defaults=True):
    """A fighter's own map of one dungeon."""

    rooms: dict[int, Note] = field(default_factory=dict)
    secrets: tuple[tuple[int, int], ...] = ()
    """Secret doors that he knows, each as its two rooms, the lower first."""
    level: int = 1
    """The level that his report maps: where he last saw something new."""
    opened: tuple[tuple[int, int], ...] = ()
    """Locked and barred doors that he knows to stand open."""
    halted: tuple[int, ...] = ()
    """The rooms at which he has had to wait for the referee."""
    threshold: int = 0
    """The last of those, until he has gone into it."""


class Fighter(Struct, omit_defaults=True):
    name: str
    player: str
    swd: int
    max_swd: int
    spot: Spot
    today: Tally
    goods: Goods = Goods()
    kit: Goods = Goods()
    """The part of `goods` that is starting gear, which never changes hands."""
    arms_bought: int = 0
    swords_bought: tuple[str, ...] = ()
    tags_due: int = 0
    habits: Habits = Habits()
    plan: tuple[Filed, ...] = ()
    loop: tuple[Filed, ...] = ()
    """What REPEAT starts again."""
    company: tuple[str, ...] = ()
    """His party, leader first, or nothing when he is alone."""
    barred: dict[str, int] = field(default_factory=dict)
    """Those who may not follow him, each with the turn in which he may again."""
    hirelings: tuple[Hireling, ...] = ()
    places: tuple[str, ...] = ()
    """Places that he has learnt of, beside those that everyone knows."""
    bestiary: tuple[str, ...] = ()
    rumours: tuple[str, ...] = ()
    surveys: dict[str, Survey] = field(default_factory=dict)
    last_dungeon: str = ""
    bound_for: str = ""
    """The place that he last set out for. Fetching torches or a bath on the way does not change it."""
    marks: Marks = Marks()
    renown: Renown = Renown()
    offer: Offer | None = None
    busy: int = 0
    """The days that he still owes to a choice."""
    busy_with: str = ""
    cried: str = ""
    """The battle cry that he last gave."""

    @property
    def styled(self) -> str:
        """His name, with his latest title."""
        title = self.renown.titles[-1] if self.renown.titles else ""
        return f"{self.name} {title if title.startswith('the ') else f'({title})'}" if title else self.name

    @property
    def named_swords(self) -> list[NamedSword]:
        """Only a ruling can take one from him."""
        return [sword for sword in self.renown.swords if sword.tag in self.goods.swords]

    @property
    def swords(self) -> tuple[str, ...]:
        """His tagged swords, those that he would keep longest first."""
        if not self.habits.wield:
            return self.goods.swords
        left, first = list(self.goods.swords), []
        for tag in self.habits.wield:
            if tag in left:
                left.remove(tag)
                first.append(tag)
        return (*first, *sorted(left, key=lambda tag: tag not in first))

    @property
    def wielded(self) -> tuple[str, ...]:
        """Plain swords fall first, so tagged ones are stowed only when arms run short."""
        return self.swords[: self.swd]

    @property
    def retreat_at(self) -> int:
        return self._threshold(self.habits.retreat_at)

    @property
    def drink_at(self) -> int:
        return self._threshold(self.habits.drink_at)

    @property
    def sunder_at(self) -> int:
        return self._threshold(self.habits.sunder_at)

    @property
    def spare(self) -> Goods:
        """What he may give, sell or leave to others."""
        return self.goods - self.kit

    def survey(self, dungeon: str) -> Survey:
        return self.surveys.get(dungeon) or Survey()

    def spend(self, goods: Goods) -> None:
        """Use goods up, starting gear first."""
        self.goods, self.kit = self.goods - goods, self.kit - goods

    def buy(self, goods: Goods, price: int, *, sticks: bool = True) -> None:
        """What starting gold pays for is starting gear, or it could be passed on in the form of goods.

        Unless it covers the whole price, his own gold first buys what it can. `sticks` is that switch.
        """
        if self.kit.gold >= price:
            self.kit += goods
        elif sticks:
            count = goods.potions + goods.torches + len(goods.swords + goods.things)
            own = min(count, self.spare.gold * count // price)
            self.kit += goods - Goods(0, own, own, goods.swords[:own], goods.things[:own])
            paid = price * own // count
            self.goods -= Goods(paid)
            price -= paid
        self.spend(Goods(price))
        self.goods += goods
        self.swords_bought += goods.swords

    def _threshold(self, chosen: int | None) -> int:
        return self.max_swd // 2 if chosen is None else min(chosen, self.max_swd - 1)


class Grave(Struct, frozen=True):
    """All that is kept of a fighter who has died or retired."""

    swd: int
    max_swd: int
    arms_bought: int
    spot: Spot
    fate: Told


class Contents(Struct, frozen=True, omit_defaults=True):
    """What a room holds now. A room has none until it is first entered."""

    stocked: int
    """The day on which it was last stocked, cleared or checked for restocking."""
    foes: Bands = ()
    treasure: Treasure | None = None
    hidden: Treasure | None = None
    trap: Trap | None = None
    special: Special | None = None
    special_looted: bool = False
    foes_due: bool = False
    """Its foes have been written anew, and are counted as it is next entered."""


class Site(Struct, omit_defaults=True):
    """What has changed in one dungeon."""

    rooms: dict[int, Contents] = field(default_factory=dict)
    forced: tuple[tuple[int, int], ...] = ()
    """Stuck, locked and barred doors that now stand open."""
    grown: tuple[int, ...] = ()
    """The rooms that nobody wrote."""


class Halt(Struct, frozen=True):
    """A party's wait for the answer to a question, which began in `turn`."""

    question: int
    names: tuple[str, ...]
    dungeon: str
    room: int
    turn: int

    @property
    def last_turn(self) -> int:
        """After this one they wait no longer."""
        return self.turn + MOST_TURNS_HALTED


class Reserve(Struct, frozen=True, omit_defaults=True):
    """How much of an ability a foe has used up, and on what day it last did."""

    spent: int = 0
    day: int = 0


class World(Struct, omit_defaults=True):
    content: Adventure | None = None
    fighters: dict[str, Fighter] = field(default_factory=dict)
    graves: dict[str, Grave] = field(default_factory=dict)
    sites: dict[str, Site] = field(default_factory=dict)
    reserves: dict[str, Reserve] = field(default_factory=dict)
    annals: Annals = field(default_factory=Annals)
    halts: list[Halt] = field(default_factory=list)

    @property
    def adventure(self) -> Adventure:
        assert self.content is not None, "a campaign loads its adventure as it opens"
        return self.content

    def is_halted(self, fighter: Fighter) -> bool:
        """Whether he is at a dungeon in which he must wait."""
        return any(fighter.name in halt.names and fighter.spot.at == halt.dungeon for halt in self.halts)

    def is_open(self, dungeon: str, one: int, other: int) -> bool:
        return dungeon in self.sites and doorway(one, other) in self.sites[dungeon].forced


def doorway(one: int, other: int) -> tuple[int, int]:
    """The way between two rooms, the same from either side."""
    return (one, other) if one < other else (other, one)
