"""A duel, a sheet and the ladder, as a report shows them."""

from collections.abc import Sequence
from typing import Any

from pbem.engine.events import Event
from pbem.engine.story import Block, Facts, Grid, Prose, Section
from pbem.engine.text import plural
from pbem.games.refereed.game import list_rows
from pbem.games.swordhands.blows import BlowStruck, DuelBegan, DuelEnded, LevelGained, Wounded
from pbem.games.swordhands.challenges import ChallengeAccepted, ChallengeMade
from pbem.games.swordhands.state import Rung, View, Visitor
from pbem.games.swordhands.swordhand import Swordhand
from pbem.games.swordhands.tables import ABILITIES, INITIATIVE_DIE, TOP_LEVEL, WEAPONS, modifier, step_up
from pbem.games.swordhands.visits import VisitorCame, VisitorParted

_TOP_RUNGS = 20
_NEAR_RUNGS = 5


def parted(view: View, events: Sequence[Event]) -> tuple[list[str], list[Event]]:
    """The summary of his duel, if he fought one, and the events that neither it nor the advice tells."""
    fought = [(event.challenger, event.rival) for event in events if isinstance(event, DuelEnded)]
    lead, others = [], []
    for event in events:
        if fought and isinstance(event, DuelEnded | VisitorParted | LevelGained):
            lead.append(event.tell())
        elif (
            isinstance(event, ChallengeMade | ChallengeAccepted) and (event.challenger, event.rival) in fought
        ):
            continue
        elif not isinstance(event, DuelBegan | BlowStruck | Wounded | VisitorCame):
            others.append(event)
    if lead and view.sheet and any(isinstance(event, Wounded) for event in events):
        lead.append(f"{view.sheet.name} is left with {view.sheet.state_of_health()}.")
    return lead, others


def duel_section(began: DuelBegan, blows: Sequence[BlowStruck], ended: DuelEnded) -> Section:
    rows: list[Sequence[str | int]] = [(1, f"{began.first} wins the initiative.", *began.precision)]
    rows += [(blow.round, blow.tell(), *blow.precision) for blow in blows]
    blocks: list[Block] = [
        Prose(
            "The numbers are each duellist's Precision after the blow. To wound with a plain hit, "
            f"{began.challenger} needs {began.ac[1]} before it and {began.rival} needs {began.ac[0]}."
        ),
        Grid(["Round", "Blow", began.challenger, began.rival], rows),
        Prose(ended.tell()),
    ]
    if ended.how == "disturbance":
        blocks.append(Prose("What else it does is for the referee, from the phlogiston disturbance table."))
    return Section(f"The duel: {began.challenger} against {began.rival}", blocks)


def duel_json(began: DuelBegan, blows: Sequence[BlowStruck], ended: DuelEnded) -> dict[str, Any]:
    return {
        "challenger": began.challenger,
        "rival": began.rival,
        "winner": ended.winner or None,
        "ending": ended.how,
        "blows": [
            {
                "round": blow.round,
                "attacker": blow.attacker,
                "outcome": blow.outcome,
                "damage": blow.damage,
                "precision": list(blow.precision),
            }
            for blow in blows
        ],
    }


def visitor_section(visitor: Visitor) -> Section:
    hand = visitor.sheet
    terms = f", and yields at {hand.yield_at} to make a match of it" if hand.yield_at else ""
    rows = [
        ("Title", f"{hand.title} of House {hand.house}, level {hand.level}"),
        ("Style", visitor.manner),
        ("Hit points", f"{hand.hp}{terms}"),
        ("AC", f"{hand.ac} (armour: {hand.armour})"),
        ("Weapon", f"{hand.weapon}, d{WEAPONS[hand.weapon]}, with Agility {modifier(hand.agility):+}"),
    ]
    return Section(f"Your challenger: {hand.name}", [Facts(rows)])


def visitor_json(visitor: Visitor) -> dict[str, Any]:
    keys = ("name", "house", "level", "hp", "yield_at", "ac", "agility", "weapon", "armour")
    return {key: visitor.sheet.read(key) for key in keys}


def rungs_shown(view: View) -> list[Rung]:
    """The top of the ladder, and the stretch of it round the reader."""
    own = next((rung.place for rung in view.ladder if view.sheet and rung.name == view.sheet.name), 0)
    return [rung for rung in view.ladder if rung.place <= _TOP_RUNGS or abs(rung.place - own) <= _NEAR_RUNGS]


def ladder_section(rungs: Sequence[Rung]) -> Section:
    rows = [(r.place, f"{r.name} of {r.house}", r.level, f"{r.wins}-{r.losses}-{r.draws}") for r in rungs]
    return Section("The ladder", [Grid(["#", "Swordhand", "Level", "W-L-D"], rows)])


def sheet_section(view: View, hand: Swordhand) -> Section:
    rank = hand.rank
    rows = [
        ("Title", f"{hand.title} of House {hand.house}, {hand.alignment}, level {hand.level}"),
        ("Hit points", f"{hand.hp} of {hand.max_hp}"),
        ("AC", f"{hand.ac} (armour: {hand.armour})"),
        *((key.title(), f"{hand.read(key)} ({modifier(hand.read(key)):+})") for key in ABILITIES),
        ("Weapon", f"{hand.weapon}, d{WEAPONS[hand.weapon]}"),
        ("Lucky weapon", f"{hand.lucky_weapon}, {hand.lucky_bonus:+} to attack"),
        (
            "Attacks",
            " and ".join(f"d{die}" for die in rank.action_dice) + f", with deed die d{hand.deed_die}",
        ),
        ("Initiative", f"d{step_up(INITIATIVE_DIE)}+{hand.level}"),
        ("Criticals", f"on {rank.threat}-20, d{rank.crit_die} on table {rank.crit_table}"),
        ("Saves", ", ".join(f"{save.title()} {bonus:+}" for save, bonus in hand.saves.items())),
        ("Deed", hand.deed or "none declared"),
        ("Yields", f"at {plural(hand.yield_at, 'hit point')}" if hand.yield_at else "never"),
        *([("Gold", f"{hand.gold:,}")] if hand.gold else []),
        *list_rows({"Languages": hand.languages, "Gear": hand.gear}),
    ]
    if hand.level < TOP_LEVEL and view.wins_per_level:
        rows.append(("Next level", f"in {plural(max(1, view.wins_per_level - hand.wins_this_level), 'win')}"))
    return Section(hand.name, [Facts(rows)])
