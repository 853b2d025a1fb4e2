"""Auditing a hosted campaign."""

from collections.abc import Mapping, Sequence
from typing import Any

from pbem.audit.log import verify_log
from pbem.audit.report import Saved, with_reports
from pbem.audit.verdict import Verdict
from pbem.engine.errors import Refused
from pbem.host.core.sitting import StoredCampaign
from pbem.host.queries.audit_file import Progress
from pbem.store.damage import any_text
from pbem.store.statuses import CampaignStatus


def verify_campaign(
    stored: StoredCampaign, against: Sequence[Mapping[str, Any]] = (), progress: Progress | None = None
) -> Verdict:
    try:
        with any_text(stored.session.connection()):
            seeds = stored.seeds.unused()
        snapshots = stored.log.snapshots.encoded()
    except Refused as damage:
        return Verdict([], [], str(damage))
    count = stored.log.count() if progress else 0
    return verify_log(
        stored.log.entries(),
        snapshots=snapshots,
        unused_seeds=seeds,
        seeds_are_due=stored.hosting.status in (CampaignStatus.RUNNING, CampaignStatus.PAUSED),
        against=against,
        progress=progress and (lambda done: progress(done, count)),
    )


def verify_with_reports(
    stored: StoredCampaign, saved: Sequence[Saved], progress: Progress | None = None
) -> Verdict:
    log = verify_campaign(stored, [report for report, _ in saved], progress)
    return with_reports(log, saved)
