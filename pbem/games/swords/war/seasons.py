"""A season's course: its opening, each week's reckoning, and its end. Every figure is for each player."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from pbem.engine.phrases import Told, phrase
from pbem.games.swords.annals import Past, War
from pbem.games.swords.content.scenes import Markup, filled
from pbem.games.swords.content.schema import Adventure
from pbem.games.swords.content.seasons import Season
from pbem.games.swords.events.scenes import PricesMoved
from pbem.games.swords.events.war import EpilogueWritten, SeasonEnded, WarChanged
from pbem.games.swords.rules.rolling import SwordsTable, hidden_pick
from pbem.games.swords.state import World
from pbem.games.swords.war.conditions import holds_for, holds_in_world
from pbem.games.swords.war.playing import HALL

OPENING_HOLD, GREATEST_HOLD = 2, 3
THREATS, THREAT = 2, 2
"""How many of Law's fronts the enemy falls on each week, and what that takes off each hold."""
TRIBUTE = 1
"""What Chaos gains each week for each front that it holds."""
RALLY = 6
"""The side that is behind wins back one part in so many of the gap each week, so that late weeks matter."""
HEAD_START = {"won": 1, "drawn": 0, "lost": -1}
"""By the last season's outcome."""
DEARER = 50
FRONTS_DRAWN = 4
DEEDS_TOLD = 7


@dataclass
class Copy:
    """What is being written for the gazette."""

    leads: list[tuple[str, str]] = field(default_factory=list)
    items: list[Told] = field(default_factory=list)


def worded(adventure: Adventure, war: War, text: str) -> str:
    """A season's text, with its blanks filled."""
    rivals = {"rivals": adventure.rivals.name, "rival": adventure.rivals.captain} if adventure.rivals else {}
    return filled(text, {"enemy": war.enemy, **rivals})


def count_heads(table: SwordsTable) -> int:
    return max(
        1, sum(seat.status == "playing" and bool(seat.character) for seat in table.campaign.seats.values())
    )


def begin_season(table: SwordsTable, turn: int, copy: Copy) -> None:
    """The next that is written, or else one made by dice. An adventure may have none left."""
    world, past = table.world, table.world.annals.past
    seasons = world.adventure.seasons.values()
    unplayed = [each for each in seasons if not each.again and all(p.season != each.name for p in past)]
    repeating = [each for each in seasons if each.again]
    if not (unplayed or repeating):
        return
    others = [each for each in repeating if not past or each.name != past[-1].season]
    with table.because() as dice:
        season = unplayed[0] if unplayed else hidden_pick(table, "war", others or repeating)
        lately = " ".join(each.title for each in past[-3:])
        enemy = hidden_pick(
            table, "war", [each for each in season.enemies if each not in lately] or season.enemies
        )
        fronts = list(season.fronts)
        while season.again and len(fronts) > FRONTS_DRAWN:
            fronts.remove(hidden_pick(table, "war", fronts[1:]))
    war = War(season.name, "", enemy, turn, tuple(front.place for front in fronts))
    war = replace(war, title=worded(world.adventure, war, season.name))
    copy.leads.append((war.title, worded(world.adventure, war, season.premise)))
    with table.because(*dice):
        _set(table, _opened(world, war, season, 1, Copy()))
    _dispatch(world, turn, copy)


def enlist(table: SwordsTable) -> None:
    """As a season's first week is played, the enemy counts the players."""
    annals = table.world.annals
    if (war := annals.war) and not war.heads:
        heads = count_heads(table)
        holds = {place: _opening_hold(place in war.chaos, heads) for place in war.holds}
        lead = HEAD_START[annals.past[-1].outcome] * heads if annals.past else 0
        _set(table, replace(war, heads=heads, holds=holds, lead=lead))


def reckon(table: SwordsTable, opening_lead: int, garrisons: Mapping[str, int], copy: Copy) -> None:
    """The end of a week: the enemy's blows land, fronts change hands, and the clock moves."""
    world, war = table.world, table.world.annals.war
    assert war
    season, most = world.adventure.seasons[war.season], GREATEST_HOLD * war.heads
    holds, chaos = {}, []
    for place, hold in war.holds.items():
        holds[place] = max(-most, min(most, hold + garrisons.get(place, 0) - war.threats.get(place, 0)))
        if lost := holds[place] < 0 or (holds[place] == 0 and place in war.chaos):
            chaos.append(place)
        if lost != (place in war.chaos):
            text = worded(
                world.adventure, war, season.front(place).falls if lost else season.front(place).freed
            )
            news = phrase("fell", place=place, text=text) if lost else phrase("freed", place=place, text=text)
            copy.items.append(news)
    guarded, tribute = sum(garrisons.values()), -TRIBUTE * war.heads * len(chaos)
    lead = war.lead + guarded + tribute
    rally = abs(lead) // RALLY * (-1 if lead > 0 else 1)
    moves = [
        (phrase("by-deeds", points=war.lead - opening_lead), war.lead - opening_lead),
        (phrase("by-garrisons", points=guarded), guarded),
        (phrase("by-tribute", points=tribute), tribute),
        (phrase("by-rally", points=rally), rally),
    ]
    if told := tuple(move for move, points in moves if points):
        copy.items.append(phrase("reckoning", moves=told))
    _set(table, replace(war, holds=holds, chaos=tuple(chaos), lead=lead + rally, threats={}))


def advance(table: SwordsTable, copy: Copy) -> None:
    """On to the next week, or the next season."""
    world, war, turn = table.world, table.world.annals.war, table.campaign.turn + 1
    assert war
    season = world.adventure.seasons[war.season]
    if war.week(turn) > season.weeks:
        _end(table, war, season, copy)
        begin_season(table, turn, copy)
        enlist(table)
        return
    war = _opened(world, replace(war, heads=count_heads(table)), season, war.week(turn), copy)
    places, threats = [place for place in war.holds if place not in war.chaos], {}
    with table.because():
        for _ in range(min(THREATS, len(places), max(1, len(places) - 1))):
            place = hidden_pick(table, "war", [each for each in places if each not in threats])
            threats[place] = THREAT * war.heads
        _set(table, replace(war, threats=threats))
    _dispatch(world, turn, copy)


def _opening_hold(by_chaos: bool, heads: int) -> int:
    return OPENING_HOLD * heads * (-1 if by_chaos else 1)


def _opened(world: World, war: War, season: Season, week: int, copy: Copy) -> War:
    """With the fronts that open by this week."""
    for front in map(season.front, war.fronts):
        if front.week <= week and front.place not in war.holds:
            by_chaos = front.held == "chaos"
            holds = war.holds | {front.place: _opening_hold(by_chaos, war.heads)}
            war = replace(war, holds=holds, chaos=war.chaos + (front.place,) * by_chaos)
            about = worded(world.adventure, war, world.adventure.place(front.place).description)
            copy.items.append(phrase("front-opened", place=front.place, text=about))
    return war


def _set(table: SwordsTable, war: War) -> None:
    """Log the war, and the prices that follow from who holds what."""
    table.emit(WarChanged(war))
    season = table.world.adventure.seasons[war.season]
    for front in map(season.front, war.holds):
        markup = Markup(front.dearer, DEARER) if front.dearer and front.place in war.chaos else None
        if table.world.adventure.markups.get(cause := f"Chaos holds {front.place}") != markup:
            table.emit(PricesMoved(cause, markup))


def _dispatch(world: World, turn: int, copy: Copy) -> None:
    war = world.annals.war
    assert war
    for each in world.adventure.seasons[war.season].dispatches:
        timely = each.week == war.week(turn) and holds_in_world(world.annals, each.when, turn)
        if timely and holds_for(world, each.when, ()):
            copy.leads.append(
                (worded(world.adventure, war, each.act), worded(world.adventure, war, each.text))
            )
            return


def _end(table: SwordsTable, war: War, season: Season, copy: Copy) -> None:
    world, outcome = table.world, war.verdict
    ending = getattr(season, outcome)
    heading = worded(world.adventure, war, ending.headline)
    copy.items.clear()  # Who holds what no longer matters.
    copy.leads.append((heading, worded(world.adventure, war, ending.text)))
    players = [id for id, seat in table.campaign.seats.items() if seat.character and seat.status != "left"]
    scores = sorted((world.annals.legend(player).points for player in players), reverse=True)
    for player in players:
        legend = world.annals.legend(player)
        standing = legend.points, scores.index(legend.points) + 1, len(players)
        deeds = legend.deeds[-DEEDS_TOLD:]
        table.emit(
            EpilogueWritten(war.title, outcome, war.lead, heading, *standing, legend.severed, deeds), player
        )
    table.emit(SeasonEnded(Past(season.name, war.title, outcome), (season.flag(outcome), *ending.declares)))
    for cause in [cause for cause in world.adventure.markups if not cause.startswith(HALL)]:
        table.emit(PricesMoved(cause))
    if ending.price:
        table.emit(PricesMoved(f"{war.title} was {outcome}", ending.price))
