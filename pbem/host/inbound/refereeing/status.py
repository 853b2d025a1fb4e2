"""The referee's `STATUS`."""

from typing import Any, Self

from pbem.engine.errors import Refused
from pbem.engine.plans import plan_of
from pbem.engine.questions import waiting
from pbem.engine.state import Campaign
from pbem.engine.story import Bullets, Facts, Prose, Section
from pbem.engine.text import gist
from pbem.engine.turns import without_voided
from pbem.engine.words import Words
from pbem.host.campaign.deadlines import is_away
from pbem.host.campaign.settings import settings_of
from pbem.host.core.identity import also_plays
from pbem.host.core.schedule import spoken
from pbem.host.core.sitting import Sitting
from pbem.host.inbound.reply import Command, Reply
from pbem.host.outbound.held import unconfirmed
from pbem.reports.doings import MOST_LISTED, players_doings, rulings_made
from pbem.store.statuses import CampaignStatus
from pbem.store.tables import Person

_SETTINGS = "SETTINGS"


class Overview(Command, frozen=True):
    of: str = ""

    verb = "STATUS"
    syntax = "STATUS [character|SETTINGS]"
    help = "Shows the open turn: orders, questions, rolls and your rulings. Or one sheet, or the settings."
    example = "STATUS"
    for_referee = True
    informs = True

    @classmethod
    def parse(cls, words: Words, view: Campaign[Any]) -> Self:
        if words.take("?") or not words:
            return cls()
        words.take("OF")
        return cls(_SETTINGS if words.take(_SETTINGS) else words.name(view.characters, "character"))

    def run(self, reply: Reply) -> None:
        sitting, plays = reply.sitting, also_plays(reply.sitting, reply.person)
        if self.of == _SETTINGS:
            rows = [
                Prose(f"{value or 'none'}. {meaning}", name) for name, value, meaning in settings_of(sitting)
            ]
            sections = [Section("Settings", rows)]
        elif self.of and plays:
            raise Refused("You also play, so your mail holds no other's sheet. The desk shows it.")
        elif self.of:
            player = sitting.campaign.characters[self.of].player
            if sitting.campaign.seats[player].character != self.of:
                raise Refused(f"{self.of} is gone, and that player now has {sitting.label(player)}.")
            sections = sitting.game.describe(sitting.game.view(sitting.campaign, player))
        else:
            sections = _open_turn(sitting, with_secrets=not plays)
            reply.receipt.to_confirm += unconfirmed(sitting, reply.person)
        reply.receipt.answers += sections


def _open_turn(sitting: Sitting, *, with_secrets: bool) -> list[Section]:
    hosting, campaign = sitting.hosting, sitting.campaign
    sitting.save()
    events = without_voided(sitting.log.events(campaign.opened_after), campaign.opened_after)
    closes = f"It closes on {spoken(hosting.deadline, hosting.timezone)}."
    state = closes if hosting.status is CampaignStatus.RUNNING else "The campaign is paused."
    players = [_player(sitting, each, with_secrets) for each in sitting.players()[:MOST_LISTED]]
    guests = [(each.role.capitalize(), each.address) for each in sitting.guests()]
    lists = {
        "Questions waiting": [
            f"Question {each.id}, from {each.character}: {each.text}"
            for each in waiting(campaign)[:MOST_LISTED]
        ],
        "Players' rolls and changes": players_doings(events) if with_secrets else [],
        "Your rulings in this turn": rulings_made(events),
    }
    return [
        Section(
            f"Turn {campaign.turn}", [Prose(state), Facts(players + guests or [("Players", "none yet")])]
        ),
        *(Section(title, [Bullets(items)]) for title, items in lists.items() if items),
    ]


def _player(sitting: Sitting, person: Person, with_plan: bool) -> tuple[str, str]:
    campaign, player = sitting.campaign, person.player
    seat, plan = campaign.seats[player], [gist(step.text) for step in plan_of(sitting.game, campaign, player)]
    said = [
        *([seat.status] if seat.status != "playing" else []),
        *(["away"] if is_away(person, sitting.now) else []),
        *(["ready"] if person.ready else []),
        *([] if campaign.living(player) else ["no living character"]),
        ("; ".join(plan) if with_plan else "has orders")
        if plan
        else "no orders"
        if seat.heard
        else "no mail yet",
    ]
    return f"{sitting.label(player)} ({person.address})", ", ".join(said)
