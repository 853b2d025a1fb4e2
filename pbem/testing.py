"""Playing a game in memory, with no mail or database: for rules tests and benchmarks."""

import hashlib
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any, Generic

from pbem.engine.acts import perform, read_ruling
from pbem.engine.dice import commitment_of
from pbem.engine.events import Event
from pbem.engine.game import Game
from pbem.engine.order import Instant, Order, Query
from pbem.engine.plans import OrdersAccepted, sent_orders
from pbem.engine.reading.draft import Draft
from pbem.engine.reading.grammar import order_book
from pbem.engine.registry import default_settings
from pbem.engine.seats import PlayerHeard, PlayerJoined
from pbem.engine.state import Campaign, SettingValue, W
from pbem.engine.story import Forecast, Section
from pbem.engine.table import Table
from pbem.engine.turns import CampaignOpened, TurnStarted, orders_for, without_voided
from pbem.library import read_library
from pbem.reports.visibility import Account, Accounts


class _DerivedSeeds:
    def __init__(self, seed: str) -> None:
        self._seed = seed

    def commit(self, stream: str) -> str:
        return commitment_of(self.reveal(stream))

    def reveal(self, stream: str) -> str:
        return hashlib.sha256(f"{self._seed}:{stream}".encode()).hexdigest()


class _ScriptedTable(Table[W]):
    script: dict[str, deque[int]]

    def _faces(
        self, key: bytes, purpose: str, n: int, sides: Sequence[int], first: int = 0
    ) -> tuple[int, ...]:
        faces = super()._faces(key, purpose, n, sides, first)
        script = self.script.get(purpose)
        if not script:
            return faces
        faces = tuple(script.popleft() if script else face for face in faces)
        if not all(1 <= face <= die for face, die in zip(faces, sides, strict=True)):
            raise ValueError(f"the scripted {purpose} faces {faces} do not fit the dice {sides}")
        return faces


class Rehearsal(Generic[W]):
    """One campaign. `adventure` is a name from the game's library, or TOML text."""

    def __init__(
        self, game: Game[W, Any], adventure: str = "", *, seed: str = "", **settings: SettingValue
    ) -> None:
        self.game = game
        self.campaign = Campaign(game.new_world())
        self.table = _ScriptedTable(game, self.campaign, _DerivedSeeds(seed))
        self.table.script = defaultdict(deque)
        self.log = self.table.events
        self.table.play(
            CampaignOpened(
                "rehearsal", game.name, game.rules_version, default_settings(game) | settings, True
            )
        )
        if adventure := adventure or game.default_adventure:
            self.load(read_library(game.library).get(adventure, adventure))
        self._told = Accounts(game, self.campaign, [])
        self._told_turn = 1

    @property
    def world(self) -> W:
        return self.campaign.world

    def load(self, text: str) -> list[Event]:
        library = read_library(self.game.library)
        return self.table.play(self.game.read_content(text, "adventure.toml", library, self.world))

    def script(self, purpose: str, *faces: int) -> None:
        """Make the next dice for a purpose show these faces. After them, dice fall by the seed again."""
        self.table.script[purpose].extend(faces)

    def join(self, creation: str = "") -> str:
        """Add a player and return his id. `creation` is what follows `CREATE`."""
        player = f"p{len(self.campaign.seats) + 1}"
        self.table.play(PlayerJoined(player))
        if creation:
            self.send(player, f"CREATE {creation}")
        return player

    def send(self, player: str, *lines: str) -> list[Section]:
        """Take one mail's orders and return the answers to its queries. A bad line raises `Refused`."""
        campaign = self.campaign
        answers: list[Section] = []

        def at_once(order: Order) -> None:
            if isinstance(order, Query):
                answers.extend(order.answer(self.game.view(campaign, player)))
            elif isinstance(order, Instant):
                self._tell(perform(self.table, player, order))

        if not campaign.seats[player].heard:
            self.table.play(PlayerHeard(player))
        draft = Draft(order_book(self.game), campaign, player, at_once)
        with draft.gathering():
            for line in lines:
                draft.take(line)
        if draft:
            letter = draft.letter(campaign.seq, stream=campaign.turn_stream(player).id)
            self.table.play(OrdersAccepted(player, letter, seen_by=(player,)))
        return answers

    def forecast(self, player: str) -> Forecast:
        orders = orders_for(self.game, self.campaign, player, sent_orders(self.campaign, player))
        return self.game.forecast(self.game.view(self.campaign, player), orders)

    def rule(self, text: str, why: str = "rehearsal") -> list[Event]:
        return self.table.play(read_ruling(self.table, text, why))

    def run_turn(self) -> list[Event]:
        turn, opened_after = self.campaign.turn, self.campaign.opened_after
        events = self.table.play(TurnStarted(turn, self.campaign.rules))
        self._tell(without_voided(self.log[opened_after:], opened_after))
        self._told_turn = turn
        return events

    def account(self, player: str) -> Account:
        """What a player is told of the last turn, or of an order carried out since."""
        return self._told.of(player)

    def report(self, player: str) -> dict[str, Any]:
        """The same as `report.json`."""
        return self._told.report_json(
            self.account(player), turn=self._told_turn, address=None, deadline=None, chain=""
        )

    def sheet(self, player: str) -> dict[str, Any]:
        return self.game.sheet(self.campaign, self.campaign.seats[player].character)

    def play_demo_turn(self) -> list[Event]:
        """Let every player mail what the demo's scripted players would, and run the turn."""
        reports = {player: self.report(player) for player in self.campaign.seats}
        for seat, (player, report) in enumerate(reports.items()):
            name = f"Hero {len(self.campaign.characters) + 1}"
            self.send(player, *self.game.demo_orders(name, seat, report))
            if not (report["character"] and report["character"]["alive"]) and self.campaign.living(player):
                self.send(player, *self.game.demo_orders(name, seat, self.report(player)))
        return self.run_turn()

    def _tell(self, events: Sequence[Event]) -> None:
        self._told, self._told_turn = Accounts(self.game, self.campaign, events), self.campaign.turn
