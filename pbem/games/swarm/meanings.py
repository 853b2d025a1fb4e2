"""What the roll log says of a roll that no event tells of."""

from pbem.engine.meanings import Meanings, Seen


def _try(seen: Seen) -> str:
    """Only the last die of a test settles it."""
    if not seen.led_to:
        return ""
    if seen.led_to[0].purpose == "confirm":
        return "The 6 was tested again."
    if seen.roll.success:
        return "This try passed, but disadvantage called for another."
    return "This try failed, but advantage gave another."


MEANINGS = Meanings(1, {"test": _try, "confirm": _try}, {"test": ("test", "confirm"), "confirm": ("test",)})
