"""Which lines of a mail are quotation, though no `>` or container says so."""

from bisect import bisect_right
from dataclasses import dataclass

from pbem.mail.markers import CLOSING, MARKER, OPENING
from pbem.mail.reply.introductions import (
    header_blocks,
    introduction_start,
    is_attribution,
    split_run_together,
)
from pbem.mail.reply.lines import BodyLine

# Room for a wrapped subject, and for the "external sender" banner that some servers add.
_MOST_LINES_BEFORE_OPENING = 6


def mark_quotation(lines: list[BodyLine]) -> list[BodyLine]:
    """The lines, with `quoted` set on all that the sender did not type in this mail."""
    lines = _isolate_markers(split_run_together(lines))
    layout = _Layout(lines, header_blocks(lines))
    index = settled = 0
    while index < len(lines):
        line = lines[index]
        if index in layout.blocks:
            start, end = index, layout.end_of_introduced_mail(index)
        elif line.text == OPENING and not line.prefixed:
            start, end = index, layout.end_of_our_mail(index)
        elif line.text == CLOSING and not line.prefixed:
            start, end = layout.start_of_beheaded_mail(index, settled), index + 1
        else:
            index += 1
            continue
        _quote(lines[start:end])
        index = settled = end
    for index in range(1, len(lines)):
        if lines[index].quoted and not lines[index - 1].quoted:
            _quote(lines[introduction_start(lines, index) : index])
    return lines


def _quote(lines: list[BodyLine]) -> None:
    for line in lines:
        line.quoted = True


@dataclass
class _Layout:
    lines: list[BodyLine]
    blocks: dict[int, int]

    def end_of_our_mail(self, opening: int) -> int:
        depth = 0
        for index in range(opening, len(self.lines)):
            depth += (self.lines[index].text == OPENING) - (self.lines[index].text == CLOSING)
            if not depth:
                return index + 1
        return len(self.lines)

    def end_of_introduced_mail(self, block: int) -> int:
        """Only a mail of ours shows where it ends. Any other runs to the end of the text."""
        between = 0
        for index in range(self.blocks[block] + 1, len(self.lines)):
            line = self.lines[index]
            if line.text == OPENING:
                if line.prefixed and between <= 1:
                    return index
                if not line.prefixed and between <= _MOST_LINES_BEFORE_OPENING:
                    return self.end_of_our_mail(index)
                break
            if line.text == CLOSING and not line.prefixed:
                return index + 1
            if index in self.blocks or is_attribution(line.text):
                break
            between += bool(line.text)
        return len(self.lines)

    def start_of_beheaded_mail(self, closing: int, earliest: int) -> int:
        """Where our mail begins if no unprefixed marker opens it.

        Its own lines may look like quotation or an introduction, so the earliest such sign counts.
        """
        span = range(earliest, closing)
        prefixed = [index for index in span if self.lines[index].prefixed]
        if any(self.lines[index].text == OPENING for index in prefixed):
            return prefixed[-1] + 1
        return next((index + 1 for index in span if _ends_introduction(self.lines, index)), earliest)


def _ends_introduction(lines: list[BodyLine], index: int) -> bool:
    wrapped = " ".join(line.text for line in lines[max(index - 1, 0) : index + 1])
    return is_attribution(lines[index].text) or is_attribution(wrapped)


def _isolate_markers(lines: list[BodyLine]) -> list[BodyLine]:
    """Puts each marker on one line of its own, however the client wrapped or joined it."""
    whole = "\n".join(line.text for line in lines)
    markers = list(MARKER.finditer(whole))
    if not markers:
        return lines
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line.text) + 1)

    def between(start: int, end: int) -> list[BodyLine]:
        kept = []
        for index in range(bisect_right(starts, start) - 1, bisect_right(starts, end)):
            line = lines[index]
            if start <= starts[index] and starts[index + 1] - 1 <= end:
                kept.append(line)
                continue
            rest = whole[max(start, starts[index]) : min(end, starts[index + 1] - 1)].strip()
            if any(sign.isalnum() for sign in rest):
                kept.append(BodyLine(rest, line.prefixed, line.quoted))
        return kept

    isolated = []
    position = 0
    for marker in markers:
        isolated += between(position, marker.start())
        prefixed = lines[bisect_right(starts, marker.start()) - 1].prefixed
        isolated.append(BodyLine(OPENING if marker["opening"] else CLOSING, prefixed, prefixed))
        position = marker.end()
    return isolated + between(position, len(whole))
