"""Hiding a player's `DO` from his companions, when he asks for that or answers a private mail."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pbem.engine.company import companions
from pbem.engine.orders.do import Do, KeepSecret
from pbem.engine.questions import hideable
from pbem.engine.reading.findings import Finding, Line, Unsure
from pbem.engine.secrecy import is_secret
from pbem.host.core.sitting import Sitting
from pbem.host.outbound.results import PRIVATE
from pbem.store.tables import OutboxMail

_PLEA = re.compile(
    r"\b(?:(?:keep|make) (?:it|that|this)(?: one)?(?: a)? (?:secret|private|hidden|quiet|between us)"
    r"|keep secret|hide (?:it|that|this) from (?:them|the others)"
    r"|do(?: not|n'?t) (?:(?:tell|show) (?:them|the others)|(?:let|want) (?:\w+ ){1,3}(?:see|know|read))"
    r"|(?:that|it) (?:was|is|should be|should have been)(?: (?:meant|supposed) to be)?(?: a)? "
    r"(?:secret|private))\b",
    re.IGNORECASE,
)
_PADDING = re.compile(
    r"(?:\W|\b(?:do|oh|no|ah|argh|oops|whoops|sorry|actually|wait|yes|please|thanks|can|could|you)\b)*",
    re.IGNORECASE,
)


def with_discretion(
    found: list[Finding], sitting: Sitting, player: str, answered: OutboxMail | None
) -> list[Finding]:
    found = [_as_order(each) for each in found]
    pleas = [each for each in found if isinstance(each, Line) and each.order is KeepSecret]
    found = [each for each in found if not any(each is again for again in pleas[1:])]
    deeds = [each for each in found if isinstance(each, Line) and each.order is Do]
    if not deeds:
        return found
    is_private = answered and answered.topic == PRIVATE
    if (pleas or is_private or _pleads(deeds)) and companions(sitting.game, sitting.campaign, player):
        found = [_hidden(each) if isinstance(each, Line) and each in deeds else each for each in found]
    if not hideable(sitting.campaign, player):
        return [each for each in found if each not in pleas]
    if not pleas and answered and answered.kind == "receipt" and _pleads(deeds):
        return [*found, Line(KeepSecret.verb, KeepSecret)]
    return found


def _as_order(found: Finding) -> Finding:
    """`KEEP SECRET`, for words that ask that and nothing else."""
    if isinstance(found, Line) and found.order is not Do:
        return found
    text = found.typed if isinstance(found, Unsure) else found.text
    rest, pleas = _PLEA.subn("", text) if len(text) < 200 else ("", 0)
    is_plea = pleas and _PADDING.fullmatch(rest)
    return Line(KeepSecret.verb, KeepSecret, text.removeprefix("DO ")) if is_plea else found


def _pleads(deeds: Sequence[Line]) -> bool:
    return any(_PLEA.search(each.text) for each in deeds)


def _hidden(deed: Line) -> Line:
    if deed.offered or is_secret(deed.text) or " " not in deed.text:
        return deed
    return replace(deed, text=f"{Do.verb} privately: {deed.text.partition(' ')[2]}")
