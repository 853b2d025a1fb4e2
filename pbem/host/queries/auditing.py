"""Auditing a hosted campaign."""

from collections.abc import Mapping, Sequence
from typing import Any

from pbem.audit.log import verify_log
from pbem.audit.report import verify_report
from pbem.audit.verdict import Verdict
from pbem.host.core.sitting import StoredCampaign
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
