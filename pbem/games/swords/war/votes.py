"""Counting the answers to each scene."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pbem.games.swords.annals import Offer
from pbem.games.swords.state import World


class Decision(NamedTuple):
    offer: Offer
    label: str = ""
    """Nothing, if nobody answered."""
    votes: tuple[int, int] = (0, 0)
    """For and against."""
    backers: tuple[str, ...] = ()


def count_votes(world: World, answers: Mapping[str, str]) -> list[Decision]:
    """One for each offer that is out. `answers` holds the label that each fighter sent."""
    offers = list(dict.fromkeys(fighter.offer for fighter in world.fighters.values() if fighter.offer))
    polls: dict[Offer | str, list[Offer]] = {}
    for offer in offers:
        common = world.annals.scene(world.adventure, offer).audience == "everyone"
        polls.setdefault(offer.scene if common else offer, []).append(offer)
    return [decision for poll in polls.values() for decision in _decide(poll, answers)]


def _decide(offers: Sequence[Offer], answers: Mapping[str, str]) -> list[Decision]:
    """A tie goes to the senior voter on either side: leaders first, and among them he who leads most."""
    by_size = sorted(offers, key=lambda offer: -len(offer.names))
    ranked = [(at > 0, name, offer) for offer in by_size for at, name in enumerate(offer.names)]
    ranked.sort(key=lambda voter: voter[0])
    cast = {name: answers[name] for _, name, offer in ranked if answers.get(name) in offer.open}
    if not cast:
        return [Decision(offer) for offer in offers]
    ((label, ayes),) = Counter(cast.values()).most_common(1)  # Of equals, it gives the first that it met.
    return [
        Decision(each, label, (ayes, len(cast) - ayes), tuple(n for n in each.names if cast.get(n) == label))
        for each in offers
    ]
