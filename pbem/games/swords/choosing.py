"""Ways for a scripted player to answer a scene, from the `choices` of his `report.json` alone."""

from collections.abc import Mapping
from typing import Any

Report = Mapping[str, Any]

_WINS = {"easy": 95, "hard": 70, "deadly": 0}
# What a studious player would give for each, in hundredths of a point for Law.
_ARM, _DAY, _HUNDRED_GOLD, _FRONT_IN_DANGER = 10, 10, 20, 150


def studied(report: Report) -> Report:
    """The most for Law at a fair price, short of bad odds or the last third of his arms."""
    sheet, fronts = report["character"], report.get("war", {}).get("fronts", ())
    in_danger = [each["place"] for each in fronts if each["hold"] <= each["threat"]]

    def worth(stakes: Report) -> int:
        held = sum(n * (_FRONT_IN_DANGER if at in in_danger else 100) for at, n in stakes["fronts"].items())
        return int(100 * stakes["war"] + held + _HUNDRED_GOLD * stakes["gold"] // 100 - _ARM * stakes["harm"])

    def expected(choice: Report) -> int:
        chance, costs = choice.get("chance", _WINS.get(choice.get("peril", ""), 100)), choice["costs"]
        gain = chance * worth(choice["outcome"]) + (100 - chance) * worth(
            choice.get("otherwise", choice["outcome"])
        )
        return int(
            gain // 100 - _ARM * costs["arms"] - _DAY * costs["days"] - _HUNDRED_GOLD * costs["gold"] // 100
        )

    def is_safe(choice: Report) -> bool:
        spare = sheet["swd"] - sheet["max_swd"] // 3
        return choice.get("peril") != "deadly" and choice["costs"]["arms"] <= max(0, spare)

    best: Report = max(filter(is_safe, report["choices"]), key=expected)
    return best


def richest(report: Report) -> Report:
    """The most gold, or else the default."""
    best: Report = max(
        report["choices"], key=lambda c: (c["outcome"]["gold"] - c["costs"]["gold"], c["default"])
    )
    return best
