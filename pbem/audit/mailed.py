"""The parts of a `report.json` that an audit reads, with their types checked."""

from collections.abc import Mapping
from typing import Any

import msgspec

from pbem.engine.dice import Rolled
from pbem.engine.errors import Refused
from pbem.engine.streams import owner_of


class MailedStream(msgspec.Struct):
    id: str
    commitment: str
    seed: str | None
    """Only the reader's own seeds and inputs are mailed."""
    input: str | None
    between_turns: bool = False


class MailedRoll(msgspec.Struct):
    """What a report says of a roll beyond the `Rolled` itself."""

    id: int
    turn: int
    total: int


class Mailed(msgspec.Struct):
    campaign: str
    turn: int
    streams: list[MailedStream]
    rolls: list[MailedRoll]
    next_commitment: str
    chain: str
    game: str = ""
    next_between_commitment: str = ""
    printed: dict[str, list[str]] = {}
    """By part of the mail, the keys of `WORDING` that it printed in full."""

    @property
    def own_streams(self) -> list[MailedStream]:
        return [stream for stream in self.streams if stream.seed is not None]

    @property
    def readers(self) -> set[str]:
        """Whose seeds it gives: its player's id, unless he rolled nothing."""
        return {owner_of(stream.id) for stream in self.own_streams}


def read_mailed(report: Mapping[str, Any]) -> tuple[Mailed, list[Rolled]]:
    """A report and its rolls, or `Refused`."""
    try:
        msgspec.json.encode(report)  # Finds text that is not Unicode, which could not be hashed.
        return msgspec.convert(report, Mailed), msgspec.convert(report["rolls"], list[Rolled])
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refused(
            f"This is not a report.json from pbem: {error}. Use the file as it was attached to the mail."
        ) from None
