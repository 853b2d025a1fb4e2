"""Undoing the line breaks that a mail client has put into long lines."""

import re
from collections.abc import Iterator, Sequence

from pbem.engine.reading.grammar import tidy
from pbem.engine.reading.recogniser import Recogniser
from pbem.engine.reading.signatures import signs_off
from pbem.engine.reading.tokens import shouts
from pbem.engine.text import one_line
from pbem.engine.words import MAX_TEXT

LONGEST_LINE = 2 * MAX_TEXT
"""Enough of a line to refuse it by."""
# No client wraps narrower than this, so after a shorter line the break is the writer's own.
_NARROWEST_WRAP = 64
_WIDEST_WRAP = 100
LIST_ITEM = re.compile(r"[-*+•◦▪‣·●○■⁃] |\(?[0-9]{1,3}[.)] ")
_NEGATED = re.compile(r"(?:\bdo not|\bdont|n['’]t)$", re.IGNORECASE)
_UNFINISHED = re.compile(
    r"\b(?:to|not|never|i|we|he|she|they|will|would|should|might|the|an?|my|or|if)$|n't$"
)


def unwrapped(lines: Sequence[str], recogniser: Recogniser) -> Iterator[str]:
    """The lines as they were typed, with the blank ones."""
    whole = previous = ""
    for raw in lines:
        line = one_line(raw[:LONGEST_LINE])
        is_cut = line[:1].islower() and _NEGATED.search(previous[-10:])
        wraps = whole and line and was_wrapped(previous, line)
        if is_cut or (wraps and _continues(whole, previous, line, recogniser)):
            whole = f"{whole} {line}"[:LONGEST_LINE]
        else:
            yield whole
            whole = line
        previous = raw.rstrip()
    yield whole


def was_wrapped(previous: str, line: str) -> bool:
    too_long_together = len(previous) + 1 + len(line.partition(" ")[0]) > _NARROWEST_WRAP
    is_rule = not (any(map(str.isalnum, previous)) and any(map(str.isalnum, line)))
    return too_long_together and not is_rule and len(previous) <= _WIDEST_WRAP and line[0] != "#"


def _continues(above: str, previous: str, line: str, recogniser: Recogniser) -> bool:
    above, text = tidy(above[:300]), tidy(line)
    kind, open_order = recogniser.verb_of(text), recogniser.verb_of(above)
    in_free_text = bool(open_order and open_order.free_text)
    mid_sentence = not previous.endswith((".", "!", "?"))
    if above.startswith("#") or (signs_off(line) and not line[0].islower()) or recogniser.is_shouted(text):
        return False
    if not (kind and recogniser.parses(text)):
        begins_anew = LIST_ITEM.match(line) or (text[:1].isupper() and not re.match(r"I\b", text))
        if not begins_anew or (in_free_text and not text[-1].isdigit()):
            return True
        return not (recogniser.reads(text) or (open_order and recogniser.parses(above)))
    if LIST_ITEM.match(line) or not (line[0].islower() and mid_sentence):
        return False
    # The middle of a sentence is no order, though its last word or two may read as "retire" or "go home."
    if kind.free_text:
        return in_free_text or not open_order
    is_tail = text.isalpha() or (text.endswith(".") and not any(map(str.isdigit, text)))
    if in_free_text:
        return is_tail and (shouts(above) or above[0].isupper())
    return not open_order and bool(_UNFINISHED.search(previous))
