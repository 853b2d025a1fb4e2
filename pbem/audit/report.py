"""The audit that a player can make with nothing but his mail."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from pbem.audit.chain import UNREADABLE, installed_game
from pbem.audit.faces import OpenStream, arithmetic_fault, seed_fits
from pbem.audit.formulas import check_asked, check_repeats
from pbem.audit.mail_parts import Printed
from pbem.audit.mailed import Mailed, read_mailed
from pbem.audit.printed import check_mail
from pbem.audit.verdict import Disagreement, Verdict
from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.game import Game
from pbem.engine.story import Grid
from pbem.engine.streams import owner_of
from pbem.engine.text import decode_file, listed, plural

Saved = tuple[Mapping[str, Any], Printed | None]
"""A `report.json`, and the print of its mail if that was saved too."""


def read_report(data: bytes) -> dict[str, Any]:
    """A saved `report.json`, or `Refused`."""
    try:
        report = msgspec.json.decode(decode_file(data), type=dict[str, Any])
    except UNREADABLE as error:
        raise Refused(
            f"This is not a report.json from pbem: {error}. Use the file as it was attached to the mail."
        ) from None
    read_mailed(report)
    return report


def verify_report(
    report: Mapping[str, Any], *, printed: Printed | None = None, previous: Mapping[str, Any] | None = None
) -> Verdict:
    """Check one report. `previous` is the same player's report or welcome from just before it."""
    verdict = Verdict([], [])
    try:
        mailed, rolls = read_mailed(report)
        tables = _check_json(report, mailed, rolls, verdict)
        if printed:
            verdict.unchecked.extend(check_mail(printed, report, mailed, rolls, tables, verdict))
        if previous is None:
            verdict.unchecked.append(
                "That the commitment was out before you wrote your orders. "
                "Add the mail before this one (`--previous MAIL`)."
            )
        else:
            _check_promise(mailed, read_mailed(previous)[0], verdict)
    except (Disagreement, Refused) as error:
        return Verdict(verdict.checked, [], str(error))
    verdict.unchecked.append(
        "That the rules called for just these rolls and modifiers, and gave these outcomes. "
        "That takes the campaign's export (`pbem verify EXPORT --against REPORT`)."
    )
    return verdict


def with_reports(log: Verdict, saved: Sequence[Saved]) -> Verdict:
    """One verdict on a log and on the reports that it was held against, each of which must be sound itself.

    No check reaches all of a mail's print. The verdict is on the log, so that is a note.
    """
    verdict = Verdict([*log.checked], [*log.unchecked], notes=[*log.notes])
    failures = [log.failure] if log.failure else []
    for report, printed in saved:
        try:
            mailed, rolls = read_mailed(report)
            tables = _check_json(report, mailed, rolls, Verdict([], []))  # The log says all this and more.
            if printed:
                verdict.notes.extend(check_mail(printed, report, mailed, rolls, tables, verdict))
        except (Disagreement, Refused) as error:
            also = "also " if failures else ""
            failures.append(f"The report of turn {report.get('turn')} {also}disagrees with itself. {error}")
    return Verdict(verdict.checked, [], " ".join(failures)) if failures else verdict


def _check_json(
    report: Mapping[str, Any], mailed: Mailed, rolls: Sequence[Rolled], verdict: Verdict
) -> Sequence[Grid]:
    """Return the tables that its mail may print."""
    _check_rolls(mailed, rolls, _open_streams(mailed, rolls), verdict)
    check_repeats(rolls)
    check_asked(mailed, rolls, installed_game(mailed.game), verdict)
    return _check_game(mailed, report, verdict)


def _open_streams(report: Mailed, rolls: Sequence[Rolled]) -> dict[str, OpenStream]:
    ids, used = [stream.id for stream in report.streams], {roll.stream for roll in rolls}
    if len(set(ids)) != len(ids):
        raise Disagreement("A stream is listed twice.")
    if unlisted := used.difference(ids):
        raise Disagreement(f"Stream {min(unlisted)} has rolls, but is not listed.")
    readers, opened = report.readers, {}
    for stream in report.streams:
        if stream.id not in used:
            raise Disagreement(f"Stream {stream.id} was used, but none of its rolls is shown.")
        if stream.seed is None or stream.input is None:
            if owner_of(stream.id) in readers:
                raise Disagreement(f"Stream {stream.id} is yours, but its seed or input is withheld.")
        elif seed_fits(stream.seed, stream.commitment):
            opened[stream.id] = OpenStream(stream.seed, stream.input)
        else:
            raise Disagreement(f"The seed of stream {stream.id} does not fit its commitment.")
    return opened


def _check_rolls(
    report: Mailed, rolls: Sequence[Rolled], streams: Mapping[str, OpenStream], verdict: Verdict
) -> None:
    for number, (stated, roll) in enumerate(zip(report.rolls, rolls, strict=True), 1):
        if stated.id != number:
            raise Disagreement(f"Roll #{number} is missing or out of place: #{stated.id} stands there.")
        fault = streams[roll.stream].fault(roll) if roll.stream in streams else arithmetic_fault(roll)
        if not fault and stated.total != roll.total:
            fault = f"its total is {stated.total}, but its faces and modifiers come to {roll.total}"
        if fault:
            raise Disagreement(f"Roll #{number} (day {roll.day}, {roll.purpose}, {roll.actor}): {fault}.")
    own = sum(roll.stream in streams for roll in rolls)
    if own:
        verdict.checked.append(
            f"{plural(own, 'roll')} from your {plural(len(streams), 'stream')}: each seed fits its "
            "commitment, each face follows from the seed and your input, and no counter has a gap."
        )
    verdict.checked.append(f"The totals and results of {plural(len(rolls), 'roll')}.")
    if others := [stream.id for stream in report.streams if stream.id not in streams]:
        verdict.unchecked.append(
            f"The faces of {plural(len(rolls) - own, 'roll')} from {listed(others)}: "
            "those seeds are the referee's or another player's."
        )


def _check_game(mailed: Mailed, report: Mapping[str, Any], verdict: Verdict) -> Sequence[Grid]:
    game = installed_game(mailed.game)
    if game is None:
        verdict.unchecked.append(f"The game's own figures: {mailed.game or 'the game'} is not installed.")
        return ()
    try:
        game.check_report(report)
        tables = game.printed_tables(report)
    except (LookupError, TypeError, ValueError, AttributeError, msgspec.ValidationError) as error:
        raise Disagreement(f"The game's own figures cannot be read ({error!r}).") from None
    if type(game).check_report is not Game.check_report:
        verdict.checked.append(f"The figures that {game.title} adds agree with the rolls.")
    return tables


def _check_promise(report: Mailed, earlier: Mailed, verdict: Verdict) -> None:
    promised = earlier.next_commitment
    used = [stream for stream in report.streams if stream.seed is not None and not stream.between_turns]
    kept = [stream.commitment for stream in used] == [promised]
    # The mail before a reopened turn may be of the turn after it.
    latest = report.turn + 1 if kept else report.turn
    if earlier.campaign != report.campaign or earlier.turn > latest:
        raise Disagreement(
            f"The previous mail is from turn {earlier.turn} of {earlier.campaign}, "
            f"which does not come before turn {report.turn} of {report.campaign}."
        )
    if kept:
        verdict.checked.append("The turn's stream is the one that the previous mail committed to.")
    elif report.next_commitment == promised and not used:
        verdict.checked.append("No turn stream of yours was used, and the previous commitment still stands.")
    elif report.next_commitment == promised and earlier.turn == report.turn and used[0] in earlier.streams:
        verdict.unchecked.append(
            "That the commitment was out before you wrote your orders. Both mails tell of the same turn, on "
            "the same stream and input, as a redo does. "
            "Add the mail from before that turn (`--previous MAIL`)."
        )
    elif why := _why_apart(report, earlier):
        raise Disagreement(f"The previous mail {why}, so it cannot vouch for this. Use the one just before.")
    else:
        raise Disagreement(
            f"The previous mail committed to {promised}, which this report neither uses nor keeps. "
            "Unless another mail came between them, or the campaign was restored, the dice were swapped."
        )
    announced = {earlier.next_between_commitment, *(stream.commitment for stream in earlier.streams)}
    if late := [s.id for s in report.own_streams if s.between_turns and s.commitment not in announced]:
        verdict.unchecked.append(f"That {listed(late)}, rolled between turns, was committed beforehand.")


def _why_apart(report: Mailed, earlier: Mailed) -> str:
    mine, his = report.readers, earlier.readers
    if mine and his and mine != his:
        return "was sent to another player"
    return f"is from turn {earlier.turn}, and others came after it" if report.turn - earlier.turn > 1 else ""
