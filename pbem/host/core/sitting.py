"""The unit of work: one transaction on one campaign, and the ways to begin one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import NamedTuple

from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE, Act, Event
from pbem.engine.registry import find_game
from pbem.engine.table import Table
from pbem.engine.upgrade import upgrade
from pbem.host.core.host import Host
from pbem.host.core.schedule import Schedule, spoken
from pbem.store import people
from pbem.store.campaigns import find_hosting
from pbem.store.database import Session
from pbem.store.log import Log
from pbem.store.seeds import StoredSeeds, ThrowAwaySeeds
from pbem.store.statuses import CampaignStatus, Role
from pbem.store.tables import Hosting, Person

SNAPSHOT_EVERY = 100
"""Events. A sitting replays fewer than this, however many players have written in the turn."""


class AsShown(NamedTuple):
    """A campaign as someone saw it when he decided. A sitting on it is refused if it has moved on since."""

    name: str
    turn: int | None = None
    opened_after: int | None = None
    """It tells one run of the last turn from another."""
    deadline: datetime | None = None
    restored: str | None = None
    """As `Hosting.last_restore` gave it."""

    def require(self, sitting: "Sitting") -> None:
        hosting = sitting.hosting
        if self.restored not in (None, hosting.last_restore):
            change = "A backup has been restored since you chose that."
        elif self.turn is not None and self.turn != hosting.turn:
            since = "has run already" if 0 < self.turn < hosting.turn else "is not open"
            change = f"That was meant for turn {self.turn}, which {since}. The open turn is {hosting.turn}."
        elif self.opened_after not in (None, sitting.campaign.opened_after):
            change = f"Turn {hosting.turn - 1} has been run again since you chose that."
        elif self.deadline not in (None, hosting.deadline.replace(microsecond=0)):
            change = f"The deadline has moved since, to {spoken(hosting.deadline, hosting.timezone)}."
        else:
            return
        raise Refused(f"{change} See how things stand before you try again.")


class StoredCampaign:
    """A campaign's row, log and seeds, with no state loaded. Its log may be damaged, or of newer rules."""

    def __init__(self, session: Session, hosting: Hosting, now: datetime, *, rehearsal: bool = False) -> None:
        self.session, self.hosting, self.now = session, hosting, now
        self.game = find_game(hosting.game)
        self.log = Log(session.connection(), hosting.id, self.game)
        self.seeds = (ThrowAwaySeeds if rehearsal else StoredSeeds)(session, hosting, now)


class Sitting(StoredCampaign):
    """The events played here, the rows changed and the mail queued all commit together."""

    def __init__(
        self, host: Host, session: Session, hosting: Hosting, now: datetime, *, rehearsal: bool = False
    ) -> None:
        """Only a new campaign is made so. Any other goes through `open_campaign`."""
        super().__init__(session, hosting, now, rehearsal=rehearsal)
        self.host, self.campaign = host, self.log.state()
        self.table = Table(self.game, self.campaign, self.seeds, self.log.state, self.log.events)
        self.absent: set[str] = set()
        """In a redo, those who joined after the turn or have since left. They get none of its mail."""

    @property
    def schedule(self) -> Schedule:
        return Schedule.parse(self.hosting.schedule, self.hosting.timezone, self.hosting.started_at)

    def people(self) -> dict[str, Person]:
        """Everyone who has an address, by player id."""
        return {each.player: each for each in people.matching(self.session, campaign_id=self.hosting.id)}

    def person(self, player: str) -> Person | None:
        return people.find(self.session, campaign_id=self.hosting.id, player=player)

    def players(self, *statuses: str) -> list[Person]:
        """Those who have an address and one of these statuses; by default, all who have not left."""
        wanted, seats = statuses or ("playing", "on leave"), self.campaign.seats
        here = (p for p in self.people().values() if p.player in seats and not self.has_left(p))
        return [person for person in here if seats[person.player].status in wanted]

    def guests(self, *roles: Role) -> list[Person]:
        """Co-referees and watchers, or those of one of these roles."""
        wanted = roles or (Role.CO_REFEREE, Role.WATCHER)
        return [each for each in people.guests(self.session, self.hosting.id) if each.role in wanted]

    def referees(self) -> list[Person]:
        return [*filter(None, [self.person(REFEREE)]), *self.guests(Role.CO_REFEREE)]

    def has_left(self, person: Person) -> bool:
        if seat := self.campaign.seats.get(person.player):
            return seat.status == "left" or person.player in self.absent
        return person.role in (Role.PLAYER, Role.GONE)

    def label(self, player: str) -> str:
        """How a player is named to others, without his address."""
        return self.campaign.seats[player].character or f"player {player}"

    def require_live(self) -> None:
        if self.hosting.status is CampaignStatus.ENDED:
            raise Refused(f"{self.hosting.name} has ended.")

    def play(self, act: Act) -> list[Event]:
        return self.table.play(act)

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """For a caller who goes on after `Refused`: it undoes the block's events, rows and mail alike."""
        self.save()
        seq = self.campaign.seq
        try:
            with self.session.begin_nested():
                self.session.connection()  # Only this sets the savepoint, and the log does not call it.
                yield
        except Refused:
            self.table.events.clear()
            if self.campaign.seq != seq:
                self.campaign.become(self.log.state())
            raise

    def save(self) -> str:
        """Write what has been played, and return the log's head."""
        head = self.log.append(self.table.events)
        self.seeds.save(self.table.events)
        self.table.events.clear()
        return head

    def close(self) -> None:
        self.save()
        self.log.snapshots.save(self.campaign, unless_within=SNAPSHOT_EVERY)


Which = str | AsShown | Sitting
"""A campaign by its name, or one that is being changed already, as by a referee's mail."""


def open_campaign(
    host: Host, session: Session, hosting: Hosting, now: datetime, *, rehearsal: bool = False
) -> Sitting:
    """Load a campaign and bring it up to the installed game. A rehearsal's upgrade stays in memory."""
    sitting = Sitting(host, session, hosting, now, rehearsal=rehearsal)
    upgrade(sitting.table)
    if sitting.table.events and not rehearsal:
        sitting.save()
    return sitting


@contextmanager
def sit(host: Host, campaign: Which | int, now: datetime, *, wait: bool = True) -> Iterator[Sitting]:
    """Change a campaign. Without `wait`, raise `Busy` if another process is doing so."""
    if isinstance(campaign, Sitting):
        yield campaign
        return
    name = campaign.name if isinstance(campaign, AsShown) else campaign
    with host.database.writing() as session:
        sitting = open_campaign(host, session, find_hosting(session, name, lock=True, wait=wait), now)
        if isinstance(campaign, AsShown):  # Only under the lock, since a turn may be running this moment.
            campaign.require(sitting)
        yield sitting
        sitting.close()


@contextmanager
def rehearse(host: Host, campaign: str, now: datetime) -> Iterator[Sitting]:
    """Go through the motions on throw-away dice, and store nothing."""
    with host.database.writing() as session:
        yield open_campaign(host, session, find_hosting(session, campaign, lock=True), now, rehearsal=True)
        session.rollback()


@contextmanager
def look(host: Host, campaign: str | int, now: datetime) -> Iterator[Sitting]:
    """Read a campaign without holding anyone up."""
    with host.database.reading() as session:
        yield open_campaign(host, session, find_hosting(session, campaign), now, rehearsal=True)


@contextmanager
def look_at_log(host: Host, campaign: str, now: datetime) -> Iterator[StoredCampaign]:
    """The same, for what must work on the log alone."""
    with host.database.reading() as session:
        yield StoredCampaign(session, find_hosting(session, campaign), now)
