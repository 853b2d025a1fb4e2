"""How much of anything one incoming mail may hold."""

from pbem.mail.errors import Unreadable

MAX_BYTES = 35 * 1024 * 1024
MAX_HEADER_BYTES = 256 * 1024
MAX_DEPTH = 50
MAX_PARTS = 1_000
MAX_RAW_LINES = 1_000_000
"""Attachments included. 35 MB of base64 is half as many."""
MAX_TEXT_BYTES = 5 * 1024 * 1024
MAX_LINES = 100_000
MAX_TAGS = 200_000

SEND_AFRESH = "Send your orders again in a new, short mail."


def require_within(amount: int, most: int, described: str) -> None:
    if amount > most:
        raise Unreadable(f"Your mail has more than {described}. {SEND_AFRESH}")
