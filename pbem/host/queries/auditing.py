"""Auditing a hosted campaign."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pbem.audit.fairness import dice_statistics
from pbem.audit.log import verify_log
from pbem.audit.report import verify_report
from pbem.audit.rolls import RollFilter, RollRecord, roll_records
from pbem.audit.verdict import Verdict
from pbem.engine.events import REFEREE
from pbem.engine.story import Section
from pbem.host.core.sitting import Sitting, StoredCampaign
from pbem.host.queries.audit_file import Progress, read_saved_report


def verify_campaign(
    stored: StoredCampaign, against: Sequence[Mapping[str, Any]] = (), progress: Progress | None = None
) -> Verdict:
    count, _ = stored.log.head()
    return verify_log(
        stored.log.entries(),
        snapshots=stored.log.snapshots.encoded(),
        unused_seeds=stored.seeds.unused(),
        against=against,
        progress=progress and (lambda done: progress(done, count)),
    )


def verify_with_report(stored: StoredCampaign, saved: bytes) -> tuple[Verdict, Verdict]:
    """Check a saved mail or `report.json` by itself, and then the log against it."""
    report, printed = read_saved_report(saved)
    return verify_report(report, printed=printed), verify_campaign(stored, [report])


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
