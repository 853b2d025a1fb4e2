"""Phrases that several parts of a report share."""

from pbem.games.swords.content.schema import Tag


def tag_effect(tag: Tag) -> str:
    """Its description, or else its numbers."""
    numbers = {"armour": tag.armour, "to attack": tag.attack, "on tests": tag.test, "on saves": tag.save}
    effects = [f"{value:+} {what}" for what, value in (numbers | {"to climb": tag.climb}).items() if value]
    effects += [f"d{tag.damage_die} damage"] * (tag.damage_die != 6) + ["gives light"] * tag.light
    effects += [f"burns for {tag.burn}"] * bool(tag.burn)
    return tag.description or ", ".join(effects) or "for the referee to judge"


def days_text(first: int, last: int) -> str:
    return f"Days {first}-{last}" if last > first else f"Day {first}"
