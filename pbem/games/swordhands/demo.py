"""The demo's players: they climb the ladder, and the careful ones pick their moments.

All take on a visitor in a week with no other duel, since he gives odds to the wounded.
"""

from collections.abc import Mapping
from typing import Any

from pbem.games.swordhands.houses import USUAL_HOUSES

_KITS = ["WEAPON long sword ARMOUR padded", "WEAPON short sword ARMOUR leather", "WEAPON dagger ARMOUR none"]
_DEEDS = ["flick the sword from his hand", "drive him into the fountain", "cut the badge from his sleeve"]
_LANGUAGES = ["Old Imperial", "Hunters' Sign", "Smugglers' Cant"]


def demo_orders(name: str, seat: int, report: Mapping[str, Any]) -> list[str]:
    hand = report["character"]
    if not (hand and hand["alive"]):
        return [f"CREATE {name} HOUSE {USUAL_HOUSES[seat % 3].name} {_KITS[seat // 2 % 3]}"]
    careful = seat % 2 == 1
    orders = [f"LANGUAGE {language}" for language in _LANGUAGES[: hand["languages_to_choose"]]]
    if not hand["deed"]:
        orders.append(f"DEED {_DEEDS[seat % 3]}")
    rested = min(hand["max_hp"], hand["hp"] + 6)
    if careful and hand["yield_at"] != rested // 3:
        orders.append(f"YIELD AT {rested // 3}")
    if hand["lucky_bonus"] < 0 and hand["weapon"] == hand["lucky_weapon"]:
        orders.append("WIELD short sword" if hand["weapon"] == "long sword" else "WIELD long sword")
    fit = not careful or 2 * rested >= hand["max_hp"]
    visitor = report["visitor"] and report["visitor"]["name"]
    challenges = [c for c in report["challenges"] if c["challenger"] != visitor]
    waiting = [c["challenger"] for c in challenges if c["rival"] == hand["name"] and not c["accepted"]]
    orders += [f"{'ACCEPT' if fit and at == 0 else 'DECLINE'} {rival}" for at, rival in enumerate(waiting)]
    if visitor and not any(c["accepted"] for c in report["challenges"]) and not (fit and waiting):
        orders.append(f"ACCEPT {visitor}")
    if fit and not challenges:
        tips = [tip["orders"][0] for tip in report["suggestions"] if tip["orders"][0].startswith("CHALLENGE")]
        orders += tips[report["turn"] % len(tips) :][:1] if tips else []
    return [*orders, "REST"]
