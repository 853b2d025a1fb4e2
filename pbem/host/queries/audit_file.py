"""Auditing a file. This needs no host folder, and loads no database code."""

import re
from collections.abc import Callable, Sequence
from email import message_from_bytes
from pathlib import Path
from typing import Any

from pbem.audit.export import is_export, read_export
from pbem.audit.log import verify_log
from pbem.audit.mail_parts import Printed
from pbem.audit.report import read_report, verify_report, with_reports
from pbem.audit.verdict import Verdict
from pbem.engine.errors import Refused
from pbem.engine.text import decode_file
from pbem.mail.limits import MAX_BYTES
from pbem.mail.outgoing import forwarded_files, open_sent
from pbem.reports.check_page import CHECK_PAGE
from pbem.reports.envelope import PROMISE_HEADER

_PROMISE = re.compile("([0-9]{1,9}) ([0-9a-f]{64})")
_PROMISE_IN_1_0 = re.compile(r"^Dice commitment for turn ([0-9]{1,9}): ([0-9a-f]{64})$", re.MULTILINE)
"""Mail from pbem 1.0.0 has it only in its footer."""
_REPORT_FILE = re.compile(r"report[ (_-]*[0-9]*\)?\.json", re.IGNORECASE)
"""A mail program may have numbered it."""
_FORWARD = Printed(
    "",
    "",
    excuse="It is a forward, whose words may have been changed in all innocence. "
    "Have the original forwarded as an attachment.",
)
_ANSWER_TO_CHECK = Printed("", "", excuse="It answers CHECK, and only has a report attached.")

Progress = Callable[[int, int], None]
"""Told how many steps are done, and of how many."""


def open_report(path: Path) -> tuple[dict[str, Any], Printed | None]:
    try:
        return read_saved_report(_head_of(path), is_json=path.suffix.lower() == ".json")
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None


def read_saved_report(data: bytes, *, is_json: bool = False) -> tuple[dict[str, Any], Printed | None]:
    """A `report.json`, the mail that it came in, or a forward of that mail."""
    if is_json or decode_file(data[:200]).lstrip().startswith("{"):
        return read_report(data), None
    for name, content in forwarded_files(data).items():
        if _REPORT_FILE.fullmatch(name):
            return read_report(content), _FORWARD
    sent = open_sent(data)
    if "report.json" not in sent.attachments:
        raise Refused("This mail has no report.json. Use a report or a welcome.")
    printed = Printed(sent.text, sent.html, decode_file(sent.attachments.get("rolls.txt", b"")))
    report = read_report(sent.attachments["report.json"])
    return report, _ANSWER_TO_CHECK if CHECK_PAGE in sent.attachments else printed


def _head_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _promise_in(path: Path, report: dict[str, Any]) -> dict[str, Any]:
    """An earlier report, or as much of one as a receipt or reminder gives: its commitment."""
    try:
        return open_report(path)[0]
    except Refused:
        if path.suffix.lower() == ".json":
            raise
        text = open_sent(raw := _head_of(path)).text
        headers = " ".join(str(part[PROMISE_HEADER]) for part in message_from_bytes(raw).walk())
        if not (promises := _PROMISE.findall(headers) or _PROMISE_IN_1_0.findall(text)):
            raise
    turn, commitment = promises[-1]
    nothing_rolled: dict[str, Any] = {"streams": [], "rolls": [], "chain": ""}
    return nothing_rolled | {"campaign": report["campaign"], "turn": int(turn), "next_commitment": commitment}


def verify_file(path: Path, against: Sequence[Path], previous: Path | None, progress: Progress) -> Verdict:
    with path.open("rb") as file:
        if is_export(file.peek(4096)):
            if previous:
                raise Refused(
                    "An earlier mail (`--previous`) goes with a report. "
                    "An export is held against one (`--against`)."
                )
            header, entries = read_export(file)
            saved = [open_report(each) for each in against]
            log = verify_log(
                entries,
                count=header.count,
                head=header.head,
                against=[report for report, _ in saved],
                progress=lambda done: progress(done, header.count),
            )
            return with_reports(log, saved)
    if against:
        raise Refused(
            "Only a log is held against a report (`--against`). "
            "A report takes the mail before it (`--previous`)."
        )
    report, printed = open_report(path)
    return verify_report(
        report, printed=printed, previous=_promise_in(previous, report) if previous else None
    )
