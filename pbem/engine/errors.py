"""The exceptions that are meant for a person to read."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager


class Refused(Exception):
    """Something a person asked for cannot be done. The message names the cause and the mend."""

    subject = ""
    """Which of several things that were given together it is about."""


class Misspelt(Refused):
    """A name is nearly right, so the line was surely meant as an order."""

    def __init__(self, message: str, typed: str = "", near: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.typed, self.near = typed, near
        """The words that fit no name exactly, and the names that they may stand for."""


@contextmanager
def concerning(subject: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        refusal.subject = refusal.subject or subject
        raise
