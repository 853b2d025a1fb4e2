"""The part of a `Game` that is the same wherever a referee judges."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pbem.engine.events import EVERYONE, Event
from pbem.engine.game import Game, Orders, V
from pbem.engine.order import Aside
from pbem.engine.state import Campaign, W
from pbem.engine.story import Facts, Section, Story
from pbem.engine.table import Table
from pbem.games.refereed.chronicle import chronicle
from pbem.games.refereed.sheets import NumberChanged, Sheet, SheetMade, SheetView, sheet_of, spoken


class RefereedGame(Game[W, V]):
    """Its world has `sheets`. `tracked` is the key of the sheets' health."""

    def resolve(self, table: Table[W], orders: Mapping[str, Orders]) -> None:
        for player, given in orders.items():
            for step in given.plan:
                if isinstance(step, Aside):
                    step.take(table, player)

    def sheet(self, campaign: Campaign[W], character: str) -> dict[str, Any]:
        return sheet_of(campaign, character).as_json()

    def chronicle(
        self,
        view: SheetView[Any],
        events: Sequence[Event],
        decisions: Sequence[str],
        lead: Sequence[str] = (),
    ) -> Story:
        """The game's own events in their own words. `lead` is a summary to put in place of theirs."""
        own = [event for event in events if isinstance(event, tuple(self.events))]
        story = chronicle(view.sheet, own, decisions, lead)
        if story.summary or not view.alive:
            return story
        sheet = view.living()
        health = sheet.state_of_health()
        return Story([f"Nothing on {sheet.name}'s sheet has changed{health and ': '}{health}."], decisions)

    def overview(self, campaign: Campaign[W]) -> list[Section]:
        return [
            Section(name, [Facts([(spoken(key), _shown(value)) for key, value in sheet.items()])])
            for name in campaign.living_names()
            for sheet in [self.sheet(campaign, name)]
        ]

    def track(self, event: Event) -> Iterable[tuple[str, int]]:
        if isinstance(event, NumberChanged) and event.key == self.tracked:
            yield event.name, event.now
        elif isinstance(event, SheetMade):
            yield event.made.name, event.made.read(event.made.health)

    def track_changes(self, campaign: Campaign[W], event: Event) -> Iterable[tuple[str, int, str]]:
        """Health may follow from a level or an attribute, so it is read off the sheet of each one told."""
        sheets: Mapping[str, Sheet] = campaign.world.sheets  # type: ignore[attr-defined]
        told = campaign.seats if EVERYONE in event.seen_by else event.seen_by
        names = (campaign.seats[player].character for player in told if player in campaign.seats)
        return [(name, sheets[name].read(sheets[name].health), "") for name in names if name in sheets]


def _shown(value: object) -> str:
    return "; ".join(value) if isinstance(value, list) else str(value)


def list_rows(lists: Mapping[str, Sequence[str]]) -> list[tuple[str, str]]:
    """A row of a sheet for each list that has something in it."""
    return [(label, "; ".join(entries)) for label, entries in lists.items() if entries]
