"""How clients introduce a quotation: with a "wrote:" line, or with a block of headers.

Both are known by their shape (an address, a date, a colon), so that any language will do. The lists
of words serve the clients that leave out the address or the date.
"""

import re
from dataclasses import dataclass

from pbem.mail.reply.lines import BodyLine

_FROM = (
    "from von de van da från fra frá od от від ад από kimden lähettäjä feladó dela saatja no nuo dari từ "
    "mittente expéditeur remitente จาก מאת من از प्रेषक "
    "发件人 寄件者 寄件人 差出人 送信者 送信元 보낸사람"
)
_OTHER = (
    "sent date to cc bcc subject reply-to importance gesendet datum an betreff kopie envoyé envoyéle à pour "
    "objet sujet enviado enviadoel enviada enviadaem fecha para asunto assunto data inviato a oggetto "
    "verzonden aan onderwerp skickat till ämne sendt dato til emne lähetetty vastaanottaja aihe wysłano "
    "wysłane do temat odesláno komu předmět отправлено дата кому тема копия надіслано gönderildi "
    "gönderilen tarih kime konu elküldve címzett tárgy trimis către subiect στάλθηκε προς θέμα dikirim "
    "kepada subjek đãgửi đến tới chủđề ส่ง ถึง เรื่อง "
    "נשלח אל נושא تمالإرسال إلى الموضوع 发送时间 日期 时间 "
    "收件人 抄送 主题 寄件日期 傳送時間 收件者 主旨 送信日時 日時 宛先 件名 "
    "보낸날짜 날짜 받는사람 제목"
)
_FROM_LABELS = frozenset(_FROM.split())
_LABELS = _FROM_LABELS | frozenset(_OTHER.split())
_ALSO_TYPED = frozenset(("do", "say"))
_LABELLED = re.compile(r"[*_]{0,2}([^\s\d:：*<>@][^\d:：*<>@,]{0,24}+)\*{0,2} ?[:：](?!//)")
_ADDRESS = re.compile(r"\w@\w")
_YEAR = re.compile(r"(?<!\d)(?:(?:19|20|25|14)\d\d|\d\d?[./-]\d\d?[./-]\d\d)(?!\d)")
_TIME = re.compile(r"\d ?[:.h时時] ?\d\d")
_WROTE = re.compile(
    r"wrote|writes|quoting|schrieb|écrit|escribió|escreveu|scritto|schreef|skrev|kirjoitti|napisa|pisze|"
    r"napsal|írta|yazdı|έγραψε|написа|пишет|כתב|كتب|写道|寫道|書きました|작성",
    re.I,
)
_RULE = re.compile(r"[-_=—─*]{5,}|[-_=—‐]{2,} ?[^-_=—‐]{1,150}+[-_=—‐]{2,}")
# Some Android clients lose the line breaks of the whole block.
_RUN_TOGETHER = re.compile(r"-{4,8} ?[^-:]{3,40}+-{4,8} ?(?=[^\s:]{1,20} ?[:：].{0,200}?\w@\w)")
_LONGEST_ATTRIBUTION = 300
_LONGEST_BLOCK = 14
_NARROWEST_WRAP = 60


def is_rule(text: str) -> bool:
    """`________`, or `----- Original Message -----`."""
    return bool(_RULE.fullmatch(text))


def is_attribution(text: str) -> bool:
    """`On 3 May 2030, Ann <ann@example.org> wrote:`, or its like in another language."""
    if len(text) > _LONGEST_ATTRIBUTION or not text.endswith((":", "：", "--")):
        return False
    if _WROTE.search(text):
        return bool(_ADDRESS.search(text) or _YEAR.search(text) or _TIME.search(text))
    return _is_dated(text) or bool(_ADDRESS.search(text) and (_YEAR.search(text) or ">" in text[-3:]))


def may_introduce(text: str) -> bool:
    """Weaker than `is_attribution`, for use where markup already hints at a quotation."""
    return is_attribution(text) or (text.endswith((":", "：")) and bool(_WROTE.search(text[-100:])))


def introduces(text: str) -> bool:
    """Whether a line could be any part of an introduction."""
    field = _field(BodyLine(text))
    return may_introduce(text) or is_rule(text) or bool(field and field.label in _LABELS - _ALSO_TYPED)


def introduction_start(lines: list[BodyLine], quotation: int) -> int:
    """The first line of the "wrote:" line and the rules that lead up to a quotation."""
    start = quotation
    above = _own_line_above(lines, start)
    if above is not None:
        start = _attribution_start(lines, above, otherwise=start)
    while (above := _own_line_above(lines, start)) is not None and _is_bare_rule(lines[above].text):
        start = above
    return start


def _is_bare_rule(text: str) -> bool:
    """A rule with few words in it, none of them a number: `--- REST 3 ---` may be an order."""
    return is_rule(text) and len(text.split()) <= 6 and not any(sign.isdigit() for sign in text)


def _own_line_above(lines: list[BodyLine], index: int) -> int | None:
    for above in range(index - 1, -1, -1):
        if lines[above].quoted:
            return None
        if lines[above].text:
            return above
    return None


def _attribution_start(lines: list[BodyLine], last: int, otherwise: int) -> int:
    text = lines[last].text
    start = last if is_attribution(text) else otherwise
    for above in range(last - 1, max(last - 3, -1), -1):
        line = lines[above]
        wrapped = len(line.text) + 1 + len(text.partition(" ")[0]) > _NARROWEST_WRAP
        if line.quoted or not line.text or _YEAR.search(text) or not (wrapped or start == otherwise):
            break
        text = f"{line.text} {text}"
        if _YEAR.search(line.text) and is_attribution(text):
            return above
    return start


def _is_dated(text: str) -> bool:
    return bool(_YEAR.search(text) and _TIME.search(text))


@dataclass(frozen=True, slots=True)
class _Field:
    label: str
    has_address: bool
    has_date: bool


def split_run_together(lines: list[BodyLine]) -> list[BodyLine]:
    """Gives a header block that was run into the sender's last line a line of its own."""
    split = []
    for line in lines:
        found = None if line.prefixed or "----" not in line.text else _RUN_TOGETHER.search(line.text)
        if found and found.start():
            split += [BodyLine(line.text[: found.start()].rstrip("- ")), BodyLine(line.text[found.start() :])]
        else:
            split.append(line)
    return split


def header_blocks(lines: list[BodyLine]) -> dict[int, int]:
    """The first and last line of each unprefixed `From: … Sent: … To: …` block."""
    rows = [index for index, line in enumerate(lines) if line.text]
    fields = [_field(lines[index]) for index in rows]
    blocks = {}
    resume = 0
    for position, index in enumerate(rows):
        line = lines[index]
        if position < resume or line.prefixed:
            continue
        if _RUN_TOGETHER.match(line.text):
            blocks[index] = index
        elif fields[position] and _may_open(fields[position : position + 2]):
            run = _run(fields[position : position + _LONGEST_BLOCK])
            ruled = position > 0 and is_rule(lines[rows[position - 1]].text)
            if _is_block([field for field in run if field], ruled):
                resume = position + len(run)
                blocks[index] = rows[resume - 1]
    return blocks


def _field(line: BodyLine) -> _Field | None:
    found = None if line.prefixed else _LABELLED.match(line.text)
    if not found or found[1].count(" ") > 3:
        return None
    value = line.text[found.end() : 300]
    return _Field(found[1].replace(" ", "").lower(), bool(_ADDRESS.search(value)), _is_dated(value))


def _may_open(pair: list[_Field | None]) -> bool:
    """Keeps a player's own `SAY: …` or `DO: …`, just above a block, out of it."""
    first, second = pair[0], pair[-1]
    if not first or first.label in _ALSO_TYPED:
        return False
    if first.label in _LABELS:
        return True
    if second and second.label in _FROM_LABELS:
        return False
    return first.has_address or first.has_date or bool(second and second.has_date)


def _run(window: list[_Field | None]) -> list[_Field | None]:
    """The fields that follow on, each label once. A long value may have wrapped over two more lines."""
    seen: set[str] = set()
    length = 0
    for position, field in enumerate(window):
        if position - length > 2 or (field and field.label in seen):
            break
        if field and (position == length or field.label in _LABELS or len(seen) < 3):
            seen.add(field.label)
            length = position + 1
    return window[:length]


def _is_block(fields: list[_Field], ruled: bool) -> bool:
    has_address = any(field.has_address for field in fields)
    has_date = any(field.has_date for field in fields)
    if any(field.label in _FROM_LABELS for field in fields):
        known = sum(field.label in _LABELS for field in fields)
        if known >= 2 and known + has_address + has_date + ruled >= 4:
            return True
    return len(fields) >= 3 and has_date and (has_address or ruled or len(fields) >= 4)
