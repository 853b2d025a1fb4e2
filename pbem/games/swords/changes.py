"""Every change to what the same orders and dice give, with the version of the rules that brought it."""

from pbem.engine.state import Switch


class Change(Switch):
    """Players read each one's words when their campaign reaches it. Its name is logged, and must stay."""

    KEEPS_TO_DUNGEON = (
        2,
        "A party that sets out from now on keeps to its dungeon, whatever others it passes on the road.",
    )
    STARTING_GOLD_STICKS = (
        2,
        "Whatever starting gold helps to buy is starting gear, which cannot be sold or given.",
    )
    EXACT_ODDS = 2, "Odds on the very edge of good or hard are judged exactly."
    SAVES_SPARE = 2, "A breath or acid never kills a fighter who had all his arms."
    DEPUTIES = 2, "In a turn for which a leader gives no plan, one of his followers leads the party."
    EVEN_SHARES = 2, "Several of one thing, such as six gems, are shared evenly."


RULES_VERSION = max(change.version for change in Change)
