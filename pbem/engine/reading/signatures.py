"""Sign-offs, signatures and banners, which are passed over."""

import re
from collections.abc import Sequence

from pbem.engine.text import QUOTATION, fold

_FAREWELL = (
    r"(?:(?:with |my )?(?:kind(?:est)?|best|warm(?:est)?|all the|very best) )?(?:regards|wishes)|best|rgds|br"
    r"|all the best|(?:many |much )?thanks?(?: you| again| all| everyone| so much| a lot| in advance)*|thx|ta"
    r"|cheers|yours(?: \w+)?|sincerely(?: yours)?|(?:lots of |much )?love|take care|(?:good)?bye(?: for now)?"
    r"|(?:talk|speak|see you|until) (?:soon|later|then|next (?:week|time|turn))|ttfn|x+"
)
_NAME = r"(?-i:[^\W\d_a-z][\w.'-]*)(?: (?-i:[^\W\d_a-z][\w.'-]*)| (?:de|van|von|the)){0,3}"
_SIGN_OFF = re.compile(
    rf"(?:{_FAREWELL})(?:[,.! -]+{_NAME})?[ ,.!x]*|[-~–—]+ ?(?:{_NAME})?|_+", re.IGNORECASE
)
_BARE_NAME = re.compile(_NAME)
_BANNER = re.compile(
    r"^\W*(?:sent (?:from|with|via|using) (?:my |\w+ ?mail|outlook|mail|proton|yahoo|an? )|get outlook for"
    r"|(?:caution|warning|external(?: e-?mail| sender)?|disclaimer|confidentiality notice)[:\]]|virus-free)"
    r"|intended (?:only |solely )?(?:recipient|for the (?:use|addressee|named))|originated (?:from )?outside"
    r"|(?:forward|print|copy|received?)(?:ing)? this (?:e-?mail|message)|(?:checked|scanned) for viruses"
    r"|this (?:e-?mail|message)(?: and any \w+(?: \w+ with it)?)? "
    r"(?:is|are|may)\b.{0,30}(?:confiden|privileg)"
    r"|(?:caution|care|careful|not) (?:(?:with|when|before|click\w*|open\w*|on|any) ){1,3}"
    r"(?:links|attachments)|\bsave (?:paper|ink|trees|a tree)\b",
    re.IGNORECASE,
)
_CONTACT = re.compile(r"[0-9](?:[ ().-]{0,2}[0-9]){6}|\w@\w|https?://|www\.")
_SPOKEN = re.compile(
    r"\b(?:(?-i:I)|actually|instead|sorry|oh|wait|not|no(?=[ ,]+[a-z])|if|unless)\b|n['’]t\b", re.I
)
_KISSES = re.compile(r"(?:,? (?:x[xo]*|X[XO]+))+$")
_WORD = re.compile(r"[^\W_]+")
_SHORT_LINE = 50
"""After a longer one, the break may be a mail client's."""
_LONGEST_EXAMINED = 1000
_WORDS_OF_A_SENTENCE = 8


def signs_off(line: str) -> bool:
    """Such as "Kind regards," or "-- ". The line is as it was typed, with any dash that begins it."""
    return len(line) < 80 and bool(_SIGN_OFF.fullmatch(line))


def is_name(line: str) -> bool:
    """Or a title: a few words that all begin with capitals."""
    return len(line) < 50 and not line.endswith((".", "!")) and bool(_BARE_NAME.fullmatch(line))


def unsigned(lines: Sequence[str], names: str) -> tuple[str, ...]:
    """A mail less the name at its foot. "Charge" looks like one too, so it must be in `names`, or kissed."""
    typed = [at for at, line in enumerate(lines) if line.strip() not in ("", QUOTATION)]
    while typed and (is_banner(last := lines[typed[-1]].strip()) or is_contact(last)):
        typed.pop()
    if len(typed) < 2:
        return tuple(lines)
    name, above = _KISSES.sub("", last[:100]), lines[typed[-1] - 1].rstrip()
    words = {*_WORD.findall(fold(name))}
    is_his = words <= {*_WORD.findall(fold(names))} and re.fullmatch(r"[^\W\d_][\w .'-]*", name)
    goes_on = above.endswith(":") or (len(above) > _SHORT_LINE and above[-1] not in '.!?"”)')
    is_signed = (is_his or (name != last and is_name(name))) and not goes_on
    return tuple(line for at, line in enumerate(lines) if not (is_signed and at == typed[-1]))


def is_banner(line: str) -> bool:
    return bool(_BANNER.search(line[:_LONGEST_EXAMINED]))


def is_contact(line: str) -> bool:
    """Such as "Help desk: 0113 496 0000"."""
    is_entry = line.count(" ") < (_WORDS_OF_A_SENTENCE if ":" in line or line[-1].isdigit() else 3)
    return is_entry and bool(_CONTACT.search(line[:_LONGEST_EXAMINED]))


def fits_signature(line: str) -> bool:
    """People write below their names too, so a question, a postscript or a sentence is not part of it."""
    postscript = line[:3].upper().replace(".", "").strip(" :") == "PS"
    is_spoken = postscript or line.endswith("?") or _SPOKEN.search(line[:200])
    return line.count(" ") < _WORDS_OF_A_SENTENCE and not is_spoken
