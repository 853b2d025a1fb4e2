"""The audit of a whole log, in constant memory."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from pbem.audit.anchor import Anchor
from pbem.audit.auditor import Auditor
from pbem.audit.chain import Entry, Logged, installed_game, read_acts, with_hindsight
from pbem.audit.verdict import Disagreement, Verdict
from pbem.engine.errors import Refused
from pbem.engine.text import plural
from pbem.engine.turns import CampaignOpened


def verify_log(
    entries: Iterable[Entry],
    *,
    count: int | None = None,
    head: str | None = None,
    snapshots: Mapping[int, bytes | str] = MappingProxyType({}),
    unused_seeds: Mapping[str, str] | None = None,
    seeds_are_due: bool = False,
    against: Sequence[Mapping[str, Any]] = (),
    progress: Callable[[int], None] | None = None,
) -> Verdict:
    """Check a log, and name the first event that disagrees.

    `snapshots` are by event number: each an encoded state, or a clause on how its row is damaged.
    `unused_seeds` are by stream id, and if `seeds_are_due`, none may be missing. `against` holds mailed
    `report.json` documents. `progress` is told how many events have been checked so far.
    """
    passed = 0
    try:
        anchors = [Anchor(report) for report in against]
        due = _Snapshots(snapshots)
        for act, may_be_voided in with_hindsight(read_acts(entries)):
            if isinstance(act[0].event, CampaignOpened):
                auditor = Auditor(act[0].event)
            auditor.check(act, may_be_voided=may_be_voided)
            due.check(auditor, act[-1])
            for anchor in anchors:
                anchor.follow(act, auditor.campaign)
            passed = act[-1].seq
            if progress:
                progress(passed)
        _check_end(act[-1], count, head)
        verdict = _verdict(auditor, act[-1])
        due.conclude(verdict, act[-1])
        if unused_seeds is not None:
            _check_seeds(auditor, unused_seeds, verdict, are_due=seeds_are_due)
        for anchor in anchors:
            anchor.conclude(verdict)
    except (Disagreement, Refused) as error:
        return Verdict(
            [f"The first {plural(passed, 'event')}, by the log alone."] if passed else [], [], str(error)
        )
    if not against:
        verdict.notes.append(
            "A log that was rewritten from end to end cannot be told from a true one. "
            "To rule that out, add a report that a player was mailed (`--against REPORT`)."
        )
    return verdict


class _Snapshots:
    def __init__(self, snapshots: Mapping[int, bytes | str]) -> None:
        self._snapshots = snapshots
        self._waiting = sorted(snapshots, reverse=True)
        self._checked = 0

    def check(self, auditor: Auditor, last: Logged) -> None:
        while self._waiting and self._waiting[-1] <= last.seq:
            seq = self._waiting.pop()
            if seq != last.seq:
                raise Disagreement(f"Event {seq} has a snapshot, though no act of this log ends there.")
            if isinstance(snapshot := self._snapshots[seq], str):
                raise last.disagrees(f"in its snapshot, {snapshot}")
            if auditor.game:
                auditor.check_snapshot(last, snapshot)
                self._checked += 1

    def conclude(self, verdict: Verdict, last: Logged) -> None:
        if self._waiting:
            raise last.disagrees(f"the log ends here, but there is a snapshot of event {self._waiting[0]}")
        if self._checked:
            verdict.checked.append(f"{plural(self._checked, 'snapshot')}, against the log.")
        if skipped := len(self._snapshots) - self._checked:
            verdict.unchecked.append(f"{plural(skipped, 'snapshot')} of a game that is not installed.")


def _check_end(last: Logged, count: int | None, head: str | None) -> None:
    if count is not None and count != last.seq:
        raise last.disagrees(f"the log ends here, but it should hold {count} events")
    if head is not None and head != last.hash:
        raise last.disagrees("its hash is not the head that was recorded, so the log was rewritten")


def _check_seeds(auditor: Auditor, seeds: Mapping[str, str], verdict: Verdict, *, are_due: bool) -> None:
    held, missing = auditor.ledger.check_unused(seeds)
    if missing and are_due:
        raise Disagreement(
            f"No seed is kept for {plural(missing, 'unused stream')}, so dice that were promised cannot be "
            "rolled. Restore a backup."
        )
    if held:
        verdict.checked.append(f"{plural(held, 'unused seed')}, against their commitments.")
    if missing:
        verdict.notes.append(
            f"No seed is kept for {plural(missing, 'unused stream')}, as after an import. "
            "Resuming the campaign replaces them (`pbem campaign resume`)."
        )


def _verdict(auditor: Auditor, last: Logged) -> Verdict:
    ledger, campaign = auditor.ledger, auditor.campaign
    verdict = Verdict(
        [
            f"The hash chain over {plural(last.seq, 'event')}, ending in {last.hash}.",
            "The order of turns, voids and rules versions.",
            f"{plural(ledger.streams, 'stream')}: each seed fits its commitment, each input is its owner's "
            "orders, and none was used twice except in a redo.",
            f"{plural(ledger.rolls, 'roll')} of {plural(ledger.dice, 'die', 'dice')}: "
            "each face follows from its seed, and no counter has a gap.",
        ],
        [_why_trusted(campaign.game, rules, *span) for rules, span in auditor.not_reenacted.items()],
    )
    if auditor.turns or auditor.other_acts:
        verdict.checked.append(
            f"{plural(auditor.turns, 'turn')} and {plural(auditor.other_acts, 'other act')} "
            "(orders, creations, rulings), carried out again with the same results."
        )
    if auditor.voids:
        verdict.notes.append(f"The referee voided a turn {plural(auditor.voids, 'time')}.")
    if campaign.reproducible:
        verdict.notes.append(
            "The seeds are reproducible: whoever knows the demo's seed can foresee the dice."
        )
    return verdict


def _why_trusted(name: str, rules: int, first: Logged, last: Logged) -> str:
    if installed_game(name):
        why = f"they ran under older rules (version {rules} of {name}), which it no longer plays"
    else:
        why = f"the game {name} is not installed"
    return f"The outcomes of events {first.seq} to {last.seq} (turns {first.turn} to {last.turn}): {why}."
