"""Swordhands with known numbers."""

from pbem.games.swordhands.tables import ABILITIES
from tests.games.refereed.campaigns import campaign, script_score


def enter(played, creation, hit_die=12, **scores):
    """Add a swordhand whose abilities are 10 unless they are given."""
    for ability in ABILITIES:
        script_score(played, ability, scores.get(ability, 10))
    played.script("hit-points", *[hit_die] * played.campaign.settings["starting_level"])
    return played.join(creation)


def circuit(*names, challengers=False, **settings):
    played = campaign("swordhands", challengers=challengers, **settings)
    for name in names:
        enter(played, name)
    return played
