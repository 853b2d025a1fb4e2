"""One transaction on one campaign, under its lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache, cached_property
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from pbem.engine.errors import Refused
from pbem.engine.events import REFEREE, Act, Event
from pbem.engine.registry import find_game
from pbem.engine.state import Campaign
from pbem.engine.table import Table
from pbem.engine.upgrade import upgrade
from pbem.engine.words import match_name
from pbem.host.core.host import Host
from pbem.host.core.schedule import Schedule
from pbem.store.log import Log
from pbem.store.seeds import StoredSeeds, ThrowAwaySeeds
from pbem.store.tables import Address, Hosting, Person


class Busy(Exception):
    """Another process has this campaign."""


class Sitting:
    """The events played here, the rows changed and the mail queued all commit together."""

    def __init__(
        self, host: Host, session: Session, hosting: Hosting, now: datetime, *, rehearsal: bool = False
    ) -> None:
        self.host, self.session, self.hosting, self.now = host, session, hosting, now
        self.game = find_game(hosting.game)
        self.log = Log(session.connection(), hosting.id, self.game)
        self.seeds = (ThrowAwaySeeds if rehearsal else StoredSeeds)(session, hosting, now)

    @property
    def campaign(self) -> Campaign[Any]:
        return self.table.campaign

    @cached_property
    def table(self) -> Table[Any]:
        table = Table(self.game, self.log.state(), self.seeds, self.log.state)
        if table.campaign.seq:
            upgrade(table)
        return table

    @cached_property
    def people(self) -> dict[str, Person]:
        """Everyone who has an address, by player id."""
        query = select(Person).where(Person.campaign_id == self.hosting.id).order_by(col(Person.id))
        return {person.player: person for person in self.session.exec(query)}

    @cached_property
    def referee(self) -> Person | None:
        return self.person(REFEREE)

    @cached_property
    def referee_plays(self) -> bool:
        if not self.referee:
            return False
        his = select(Address.address).where(Address.person_id == self.referee.id)
        sharing = select(Person.player).join(Address).where(Person.campaign_id == self.hosting.id)
        players = self.session.exec(sharing.where(col(Address.address).in_(his), Person.player != REFEREE))
        return any(self.campaign.seats[player].status != "left" for player in players)

    @property
    def schedule(self) -> Schedule:
        return Schedule.parse(self.hosting.schedule, self.hosting.timezone, self.hosting.started_at)

    def forget_people(self) -> None:
        """Call after adding or moving anyone."""
        for cached in ("people", "referee", "referee_plays"):
            self.__dict__.pop(cached, None)

    def person(self, player: str) -> Person | None:
        query = select(Person).where(Person.campaign_id == self.hosting.id, Person.player == player)
        return self.session.exec(query).first()

    def players(self, *statuses: str) -> list[Person]:
        """Those who have an address and one of these statuses; by default, all who have not left."""
        wanted = statuses or ("playing", "on leave")
        seats = self.campaign.seats
        return [
            p for player, p in self.people.items() if player != REFEREE and seats[player].status in wanted
        ]

    def player_at(self, address: str) -> Person | None:
        query = select(Person).join(Address).where(Address.address == address, Person.player != REFEREE)
        return self.session.exec(query.where(Person.campaign_id == self.hosting.id)).first()

    def find_player(self, who: str) -> str:
        """The id of the player with this address, id or character."""
        if who in self.campaign.seats:
            return who
        if "@" in who and (person := self.player_at(who.strip().lower())):
            return person.player
        if "@" in who and who not in self.campaign.characters:
            raise Refused(f"{who} is not a player in {self.hosting.name}. See `pbem player list`.")
        return self.campaign.characters[match_name(who, self.campaign.characters, "character")].player

    def label(self, player: str) -> str:
        """How a player is named to others, without his address."""
        return self.campaign.seats[player].character or f"player {player}"

    def play(self, act: Act) -> list[Event]:
        return self.table.play(act)

    def save(self) -> str:
        """Write what has been played, and return the log's head."""
        head = self.log.append(self.table.events)
        self.seeds.save(self.table.events)
        self.table.events.clear()
        return head

    def close(self) -> None:
        if "table" in self.__dict__:
            self.save()

    def require_live(self) -> None:
        if self.hosting.status == "ended":
            raise Refused(f"{self.hosting.name} has ended.")


@cache
def _hosting_query(*, by_id: bool, lock: bool, wait: bool) -> SelectOfScalar[Hosting]:
    query = select(Hosting).where((Hosting.id if by_id else Hosting.name) == bindparam("campaign"))
    if not lock:
        return query
    # What the session read before it had the lock may be out of date.
    return query.with_for_update(key_share=True, skip_locked=not wait).execution_options(
        populate_existing=True
    )


def find_hosting(session: Session, campaign: str | int, *, lock: bool = False, wait: bool = True) -> Hosting:
    query = _hosting_query(by_id=isinstance(campaign, int), lock=lock, wait=wait)
    wanted = campaign if isinstance(campaign, int) else campaign.strip().lower()
    hosting = session.exec(query, params={"campaign": wanted}).first()
    if hosting:
        return hosting
    if not wait:
        raise Busy
    names = session.exec(select(Hosting.name).order_by(Hosting.name).limit(20)).all()
    mend = f"There are: {', '.join(names)}." if names else "Make one with `pbem campaign new NAME`."
    raise Refused(f'There is no campaign called "{campaign}". {mend}')


@contextmanager
def sit(host: Host, campaign: str | int, now: datetime, *, wait: bool = True) -> Iterator[Sitting]:
    """Change a campaign. Without `wait`, raise `Busy` if another process is doing so."""
    with host.database.writing() as session:
        sitting = Sitting(host, session, find_hosting(session, campaign, lock=True, wait=wait), now)
        yield sitting
        sitting.close()


@contextmanager
def rehearse(host: Host, campaign: str, now: datetime) -> Iterator[Sitting]:
    """Go through the motions on throw-away dice, and store nothing."""
    with host.database.writing() as session:
        yield Sitting(host, session, find_hosting(session, campaign, lock=True), now, rehearsal=True)
        session.rollback()


@contextmanager
def look(host: Host, campaign: str | int, now: datetime) -> Iterator[Sitting]:
    """Read a campaign without holding anyone up."""
    with host.database.reading() as session:
        yield Sitting(host, session, find_hosting(session, campaign), now, rehearsal=True)
