"""A hosted campaign's rolls."""

from collections import Counter
from collections.abc import Iterator

from pbem.audit.fairness import dice_statistics
from pbem.audit.rolls import RollFilter, RollRecord, roll_records
from pbem.engine.events import REFEREE
from pbem.engine.story import Section
from pbem.host.core.sitting import Sitting, StoredCampaign


def find_rolls(stored: StoredCampaign, wanted: RollFilter) -> Iterator[RollRecord]:
    return roll_records(stored.game, stored.log.entries(), wanted)


def dice_owners(sitting: Sitting) -> dict[str, str]:
    """Dice are a player's, not a character's, so the name says when he has had others."""
    made = Counter(character.player for character in sitting.campaign.characters.values())
    return {
        player: sitting.label(player) + (f" (and {made[player] - 1} before)" if made[player] > 1 else "")
        for player in sitting.campaign.seats
    }


def fairness(sitting: Sitting) -> list[Section]:
    names = dice_owners(sitting) | {REFEREE: "the referee"}
    return dice_statistics(find_rolls(sitting, RollFilter())).sections(names)
