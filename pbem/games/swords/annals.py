"""What scenes and seasons keep in the world. A campaign that has neither keeps none of it."""

from msgspec import Struct, field

from pbem.engine.phrases import Told
from pbem.games.swords.content.scenes import NamedSword, Scene
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.content.seasons import Verdict
from pbem.games.swords.goods import Goods

MARGIN = 5
"""The lead, for each player, that wins a season or loses it."""


class Offer(Struct, frozen=True, omit_defaults=True):
    """A scene as it was put to these fighters, the leader first."""

    scene: str
    names: tuple[str, ...]
    open: tuple[str, ...]
    """The labels that they may choose."""
    facts: tuple[tuple[str, str], ...] = ()
    """What fills its blanks."""
    detour: int = 0
    """The days to its room and back."""


class Due(Struct, frozen=True, omit_defaults=True):
    """A scene that is to be played in this turn, or as soon after as it can be."""

    scene: str
    turn: int
    ruled: bool = False


class Renown(Struct, frozen=True, omit_defaults=True):
    """What a fighter's choices have made of him."""

    flags: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    scars: tuple[str, ...] = ()
    swords: tuple[NamedSword, ...] = ()
    due: tuple[Due, ...] = ()


class Deed(Struct, frozen=True):
    name: str
    did: Told
    """The end of a sentence that begins with his name."""


class Legend(Struct, omit_defaults=True):
    """What a player keeps from one fighter to the next. `points`, `severed` and `deeds` are this season's."""

    seen: dict[str, int] = field(default_factory=dict)
    """The turn in which he last had each scene."""
    points: int = 0
    severed: int = 0
    deeds: tuple[Deed, ...] = ()
    forebear: str = ""
    """His last fighter, if that one died."""
    heirloom: NamedSword | None = None
    rooms: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """Those that his earlier fighters saw, so that he is not told of them again."""
    foes: tuple[str, ...] = ()
    """Likewise."""


class Tomb(Struct, frozen=True, omit_defaults=True):
    """A grave that is still open."""

    turn: int
    mourners: tuple[str, ...]
    """The players who know of it."""
    goods: Goods = Goods()
    foe: str = ""
    killer: str = ""
    """What that foe is now called."""


class War(Struct, frozen=True, omit_defaults=True):
    """The season that is on. All of it is public, but for the fronts that have yet to open."""

    season: str
    title: str
    enemy: str
    began: int
    """The turn that is its first week."""
    fronts: tuple[str, ...]
    heads: int = 0
    """How many players the enemy reckons with. None are counted before the first week is played."""
    lead: int = 0
    """Law's."""
    holds: dict[str, int] = field(default_factory=dict)
    """Law's hold on each open front."""
    chaos: tuple[str, ...] = ()
    """The fronts that Chaos has. They change hands only as a week ends."""
    threats: dict[str, int] = field(default_factory=dict)
    """What the coming week will take off Law's hold."""

    def week(self, turn: int) -> int:
        return turn - self.began + 1

    @property
    def margin(self) -> int:
        return MARGIN * max(1, self.heads)

    @property
    def verdict(self) -> Verdict:
        """If it ended now."""
        return "won" if self.lead >= self.margin else "lost" if self.lead <= -self.margin else "drawn"


class Past(Struct, frozen=True):
    season: str
    title: str
    outcome: Verdict


class Edition(Struct, frozen=True, omit_defaults=True):
    """The latest gazette."""

    title: str
    week: int
    weeks: int
    leads: tuple[tuple[str, str], ...] = ()
    """Paragraphs, each with its heading."""
    items: tuple[Told, ...] = ()
    standings: tuple[tuple[str, int], ...] = ()


class Annals(Struct, omit_defaults=True):
    war: War | None = None
    past: tuple[Past, ...] = ()
    edition: Edition | None = None
    flags: tuple[str, ...] = ()
    hall: tuple[str, ...] = ()
    legends: dict[str, Legend] = field(default_factory=dict)
    """By player."""
    tombs: dict[str, Tomb] = field(default_factory=dict)
    offered: dict[str, int] = field(default_factory=dict)
    """The turn of each scene that is for everyone, or unique."""
    superseded: dict[str, Scene] = field(default_factory=dict)
    """Scenes as they were offered, where the referee has since rewritten them."""
    spared: dict[str, int] = field(default_factory=dict)
    """The scenes of rooms whose foes were left alive, each with the turn."""
    slain: tuple[str, ...] = ()
    """The foes with proper names that have been killed."""
    records: dict[str, int] = field(default_factory=dict)

    def scene(self, adventure: Adventure, offer: Offer) -> Scene:
        return self.superseded.get(offer.scene) or adventure.scenes[offer.scene]

    def legend(self, player: str) -> Legend:
        """To read. Events write to `kept`."""
        return self.legends.get(player) or Legend()

    def kept(self, player: str) -> Legend:
        return self.legends.setdefault(player, Legend())
