"""The demo's players. Each seat has a temperament, and decides from its `report.json` alone."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pbem.games.swords.centerra.demo import pack_errands, pack_habits, pack_ventures
from pbem.games.swords.choosing import richest, studied

Report = Mapping[str, Any]


class Temperament(NamedTuple):
    tags: str
    habits: tuple[str, ...] = ()
    follows: bool = False
    bold: bool = False
    """He attacks whatever was left on the map."""
    chooses: Callable[[Report], Report] = studied


LEADER = Temperament("offensive, defensive, climbing, light")
FOLLOWER = Temperament(
    "flame, defensive, vicious, offensive",
    ("IGNITE always", "TARGET strongest", "CRY Mind the elbows!"),
    follows=True,
)
RECKLESS = Temperament(
    "flame, offensive, vicious, climbing",
    ("STANCE fight", "RETREAT AT 2", "TACTICS spread", "IGNITE always"),
    bold=True,
    chooses=richest,
)
SECOND = Temperament("light, vicious, defensive, offensive", ("TACTICS focus", "ROLE scout"), follows=True)
LONER = Temperament("climbing, defensive, defensive, light", ("STANCE talk",))
SILENT = Temperament("")
"""He writes EXPLORE, and nothing else."""
SEATS = (LEADER, FOLLOWER, RECKLESS, SECOND, LONER, SILENT)


def demo_orders(name: str, seat: int, report: Report) -> list[str]:
    temperament, sheet = SEATS[seat % len(SEATS)], report["character"]
    if not (sheet and sheet["alive"]):
        return [f"CREATE {name}"]
    if temperament is SILENT:
        return ["EXPLORE"]
    answer = temperament.chooses(report)["orders"] if report.get("choices") else []
    return [*answer, *plan_for(temperament, seat, report)]


def plan_for(temperament: Temperament, seat: int, report: Report) -> list[str]:
    """All but his answer to the week's scene."""
    sheet, known, orders = report["character"], report["known"], []
    if sheet["tags_due"]:
        tags = [tag for tag in temperament.tags.split(", ") if tag in known["tags"]]
        orders += [f"TAG {', '.join(tags)}"] * bool(tags) + list(temperament.habits)
        orders += pack_habits(seat, known)
        # The first party forms round the oldest fighter, and its dead come back to it.
        joins = temperament.follows or (temperament is LEADER and report["turn"] > 1)
        if joins and seat < len(SEATS) and known["fighters"]:
            return [*orders, f"FOLLOW {known['fighters'][0]}"]
    shopping, gold = _shopping(sheet, known)
    shopping += pack_errands(seat, report, gold)
    if "FOLLOW none" not in sheet["standing"]:
        return orders + (shopping or [f"LUCK {sheet['name']} {report['turn']}"])
    if temperament is LONER and not sheet["hirelings"] and sheet["gold"] > 100:
        shopping += [f"HIRE {who}" for who in known["hirelings"][:1]]
    # A leader goes to town now and then, so that his followers can shop.
    if known["town"] and (shopping or (sheet["party"] and report["turn"] % 2)):
        orders += [f"GO {known['town']}", *shopping, "REST UNTIL WHOLE"]
    if known["lairs"] and (temperament.bold or (sheet["party"] and report["turn"] % 4 == 0)):
        lair = min(known["lairs"], key=lambda lair: lair["count"])
        if temperament.bold or lair["peaceful"]:
            # To show off, the bold one fights with three swords and lets his flame do the rest.
            orders += ["REST UNTIL WHOLE", _attack(lair, sheet["max_swd"], showing_off=temperament.bold)]
    if temperament is LONER and report["turn"] % 8 == 1:
        orders += ["TEST juggling for the crowd", "SAVE against the landlord's stew"]
    return [*orders, *pack_ventures(report), *_to_the_front(report), "EXPLORE"]


def _to_the_front(report: Report) -> list[str]:
    """The way to a dungeon that is being fought over, if his report suggests one."""
    ways = [[f"GO {front['place']}", "EXPLORE"] for front in report.get("war", {}).get("fronts", ())]
    return [each["orders"][0] for each in report["suggestions"] if each["orders"] in ways][:1]


def _shopping(sheet: Report, known: Report) -> tuple[list[str], int]:
    """What he buys, and the gold that it leaves."""
    prices, gold = known["prices"], sheet["gold"] + known["loot"]
    orders = ["SELL LOOT"] * bool(known["loot"])
    for ware in ("potion", "arm", "defensive sword"):
        wanted = sheet["potions"] < 1 if ware == "potion" else ware == "arm" or sheet["arms_bought"] > 1
        if wanted and prices.get(ware, gold + 1) <= gold:
            gold -= prices[ware]
            orders.append(f"BUY 1 {ware}")
    return orders, gold


def _attack(lair: Report, swords: int, *, showing_off: bool) -> str:
    if lair["count"] == 1 and showing_off:
        return f"ATTACK {lair['foe']} WITH 3"
    if lair["count"] == 1 or swords < 8:
        return f"ATTACK {lair['foe']}"
    return f"ATTACK {lair['foe']} WITH {swords - swords // 2}, {lair['foe']} WITH {swords // 2}"
