"""The share that scenes and seasons have in a turn, and in making a fighter."""

from collections import Counter
from collections.abc import Mapping

from pbem.engine.phrases import phrase
from pbem.games.swords.annals import Edition
from pbem.games.swords.events.lives import OrderSkipped
from pbem.games.swords.events.scenes import DayWorked
from pbem.games.swords.events.war import GazettePrinted, Inherited
from pbem.games.swords.rules.party import Party
from pbem.games.swords.rules.rolling import SwordsTable
from pbem.games.swords.state import Fighter
from pbem.games.swords.war.chronicle import chronicle
from pbem.games.swords.war.offering import offer_scenes
from pbem.games.swords.war.playing import play_scenes
from pbem.games.swords.war.seasons import Copy, advance, begin_season, enlist, reckon
from pbem.games.swords.war.votes import count_votes

GARRISON = 1
"""What a fighter wins for Law by spending most of a turn's nights at a front."""
STANDINGS = 3


class Week:
    """It does nothing in an adventure that has neither scenes nor seasons."""

    def __init__(self, table: SwordsTable, answers: Mapping[str, str]) -> None:
        self._table, world = table, table.world
        self._first_event, self._fighters = len(table.events), dict(world.fighters)
        self._copy, self._nights = Copy(), Counter[tuple[str, str]]()
        if not world.annals.war:
            begin_season(table, table.campaign.turn, self._copy)
        enlist(table)
        self._lead = world.annals.war.lead if world.annals.war else 0
        for name, label in answers.items():
            fighter = world.fighters[name]
            if label and not (fighter.offer and label in fighter.offer.open):
                table.emit(OrderSkipped(name, f"CHOOSE {label}", phrase("not-on-offer")), fighter.player)
        self._decisions = count_votes(world, answers)

    def morning(self) -> None:
        play_scenes(self._table, self._decisions)

    def night(self) -> None:
        world = self._table.world
        if war := world.annals.war:
            fighters = world.fighters.values()
            self._nights.update(
                [(each.player, each.spot.at) for each in fighters if each.spot.at in war.holds]
            )

    def end(self) -> None:
        table, world, copy = self._table, self._table.world, self._copy
        if not (world.adventure.scenes or world.adventure.seasons):
            return
        seats, days = table.campaign.seats, table.campaign.days
        posts = {
            p: at for (p, at), n in self._nights.items() if 2 * n > days and seats[p].status == "playing"
        }
        news = chronicle(
            table, table.events[self._first_event :], self._fighters, dict.fromkeys(posts, GARRISON)
        )
        if war := world.annals.war:
            reckon(
                table,
                self._lead,
                {at: GARRISON * count for at, count in Counter(posts.values()).items()},
                copy,
            )
            standings = self._standings()
            advance(table, copy)
            week, weeks = war.week(table.campaign.turn), world.adventure.seasons[war.season].weeks
            table.emit(
                GazettePrinted(
                    Edition(war.title, week, weeks, tuple(copy.leads), (*copy.items, *news), standings)
                )
            )
        elif news or world.annals.edition:
            table.emit(GazettePrinted(Edition("", 0, 0, items=tuple(news)) if news else None))
        offer_scenes(table, table.campaign.turn + 1, world.fighters.values())

    def _standings(self) -> tuple[tuple[str, int], ...]:
        seats, legends = self._table.campaign.seats, self._table.world.annals.legends
        scores = Counter({seats[player].character: each.points for player, each in legends.items()})
        return tuple((+scores).most_common(STANDINGS))


def work_off(party: Party) -> None:
    """A day that a choice has cost the leader. Those with him lend a hand."""
    party.activity = "task"
    party.emit(DayWorked(party.names))


def welcome(table: SwordsTable, fighter: Fighter) -> None:
    """A new fighter gets any heirloom, and a scene for the turn that is open."""
    annals, turn = table.world.annals, table.campaign.turn
    if not annals.war and not annals.past and len(table.world.fighters) == 1:
        copy = Copy()
        begin_season(table, turn, copy)
        if war := table.world.annals.war:
            weeks = table.world.adventure.seasons[war.season].weeks
            table.emit(GazettePrinted(Edition(war.title, 1, weeks, tuple(copy.leads[1:]))))
    if (legend := annals.legend(fighter.player)).heirloom:
        table.emit(
            Inherited(fighter.name, sword=legend.heirloom, gift=True, forebear=legend.forebear),
            fighter.player,
        )
    # He has one scene a turn, however many fighters he makes.
    if table.world.adventure.scenes and turn not in legend.seen.values():
        offer_scenes(table, turn, [fighter])
