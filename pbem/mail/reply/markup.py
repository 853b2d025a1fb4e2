"""HTML mail as the lines that a person sees, with the clients' quote containers marked.

No tree is built: HTML5 tree building takes quadratic time on deep nesting, and all that matters
here is where lines break and which container each stands in.
"""

import html
import re
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from pbem.mail.markers import MARKER
from pbem.mail.reply.introductions import is_rule, may_introduce
from pbem.mail.reply.lines import BodyLine, make_line

_TOKEN = re.compile(
    r"""<!--(?:-?>|.*?(?:-->|\Z))
      | <(?P<unseen>style|script|title|xml)(?=[\s>]).*?(?:</(?P=unseen)\s*+>|\Z)
      | <[!?][^<>]*+>
      | <(?P<end>/?)(?P<name>[a-z][a-z0-9:_-]*+)(?=[\s/>])
          (?P<attributes>(?:=\s?"[^"]{0,2000}+"|=\s?'[^']{0,2000}+'|[^<>=]++|=){0,60}+)>""",
    re.I | re.S | re.X,
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s?=\s?(?:"([^"]*+)"|'([^']*+)'|(\S*+))""")
_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "div", "dl", "dt"}
    | {"fieldset", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "html", "li"}
    | {"main", "nav", "ol", "p", "pre", "section", "table", "tr", "ul"}
)
# These hold nothing, or only style their words.
_UNTRACKED = frozenset(
    {"area", "base", "col", "img", "input", "link", "meta", "wbr", "a", "b", "em", "i", "o:p", "strong", "u"}
)

# What the client puts round the quoted mail alone. Some prefix a class, as in `ydp1f2yahoo_quoted`.
_QUOTE = re.compile(
    r"yahoo_quoted|iosymail|blockquote_zmail|olk_src_body_section|quoted-content|moz-forward-container|"
    r"replybody|ntes-mailmaster-quote|isreplycontent|tutanota_quote|front-blockquote|mail-quote-collapse"
)
# What it puts round the "wrote:" line as well. Replies typed between quotes land inside it too.
_WRAPPER = re.compile(r"quote|zmail_extra|aolreplyheader|original-?message")
_QUOTE_BAR = re.compile(
    r"border-(?:left|right|inline-start)(?:-style)?:[^;]{0,60}solid|border-style: ?none.*solid"
)
_INDENT = re.compile(r"border: ?(?:medium|none|0)|indent|margin-left: ?[1-9]")
_KEEPS_LINES = re.compile(r"white-space(?:-collapse)?: ?(?:pre|break-spaces)")
_HIDDEN = re.compile(r"display: ?none")
_HUGE_ENTITY = re.compile(r"&#\d{20,}")


class _Role(Enum):
    PLAIN = auto()
    QUOTE = auto()
    INDENT = auto()
    WRAPPER = auto()
    BARE_BLOCKQUOTE = auto()


@dataclass(slots=True)
class _Element:
    name: str
    role: _Role = _Role.PLAIN
    attributes: str = ""
    first_line: int = 0
    quotes_before: int = 0
    contained: bool = False
    indented: bool = False
    keeps_lines: bool = False
    hidden: bool = False


def html_lines(page: str) -> list[BodyLine]:
    reader = _Reader()
    position = 0
    for token in _TOKEN.finditer(page):
        if token.start() > position:
            reader.text(page[position : token.start()])
        position = token.end()
        if token["end"]:
            reader.close(token["name"].lower())
        elif token["name"]:
            reader.open(token["name"].lower(), token["attributes"].lower())
    reader.text(page[position:])
    return reader.finish()


class _Reader:
    def __init__(self) -> None:
        self._lines: list[BodyLine] = []
        self._pieces: list[str] = []
        self._stack = [_Element("")]
        self._open: Counter[str] = Counter()
        self._last_words = ""
        self._quotes = 0
        self._quoting_blockquotes: set[str] = set()

    def text(self, data: str) -> None:
        element = self._stack[-1]
        if element.hidden:
            return
        first, *others = data.split("\n") if element.keeps_lines else [data]
        if self._pieces or first.strip(" \t\n"):
            self._pieces.append(first)
        for row in others:
            self._end_line(always=True)
            self._pieces = [row] if row else []

    def open(self, name: str, attributes: str) -> None:
        if name == "br":
            self._end_line(always=True)
        elif name == "hr":
            self._end_line()
            self.text("_" * 8)
            self._end_line()
        elif name in ("td", "th"):
            self.text(" ")
        elif name not in _UNTRACKED:
            self._push(name, attributes)

    def close(self, name: str) -> None:
        if name == "br":
            self._end_line(always=True)
        elif name in _BLOCKS:
            self._end_line()
        # A quoted page brings its own </body>, which must not end the container round it.
        if not self._open[name] or name in ("body", "html"):
            return
        # Nor may a stray </span> end a block.
        while name in _BLOCKS or self._stack[-1].name not in _BLOCKS or self._stack[-1].name == "p":
            if self._pop() == name:
                return

    def finish(self) -> list[BodyLine]:
        self._end_line()
        while len(self._stack) > 1:
            self._pop()
        return self._lines

    def _push(self, name: str, attributes: str) -> None:
        parent = self._stack[-1]
        role = _Role.PLAIN if parent.contained else _role(name, attributes)
        if name in _BLOCKS or role is not _Role.PLAIN:
            self._end_line()
        if role is _Role.BARE_BLOCKQUOTE and (
            attributes in self._quoting_blockquotes or may_introduce(self._last_words)
        ):
            self._quoting_blockquotes.add(attributes)
            role = _Role.QUOTE
        element = _Element(name, role, attributes, len(self._lines), self._quotes)
        element.contained = parent.contained or role is _Role.QUOTE
        element.indented = parent.indented or role is _Role.INDENT
        element.keeps_lines = parent.keeps_lines or name == "pre"
        element.hidden = parent.hidden
        if "style" in attributes:
            element.keeps_lines |= bool(_KEEPS_LINES.search(attributes))
            element.hidden |= not element.contained and bool(_HIDDEN.search(attributes))
        self._quotes += role is _Role.QUOTE
        self._open[name] += 1
        self._stack.append(element)

    def _pop(self) -> str:
        element = self._stack[-1]
        if element.role is not _Role.PLAIN:
            self._end_line()
        if element.role in (_Role.WRAPPER, _Role.BARE_BLOCKQUOTE) and element.quotes_before == self._quotes:
            self._quote_if_introduced(element)
        self._stack.pop()
        self._open[element.name] -= 1
        return element.name

    def _quote_if_introduced(self, element: _Element) -> None:
        """A doubtful element with no quote inside it is one itself, if it begins as quotations do."""
        first = next(
            (line.text for line in self._lines[element.first_line : element.first_line + 6] if line.text), ""
        )
        if element.role is _Role.BARE_BLOCKQUOTE and MARKER.match(first):
            self._quoting_blockquotes.add(element.attributes)
        elif not may_introduce(first[:400]) and not (element.role is _Role.WRAPPER and is_rule(first[:400])):
            return
        self._quotes += 1
        for line in self._lines[element.first_line :]:
            line.prefixed = line.quoted = True

    def _end_line(self, *, always: bool = False) -> None:
        if self._pieces or always:
            element = self._stack[-1]
            text = html.unescape(_HUGE_ENTITY.sub("", "".join(self._pieces)))
            line = make_line(text, contained=element.contained, indented=element.indented)
            self._lines.append(line)
            self._last_words = line.text or self._last_words
            self._pieces = []


def _role(name: str, attributes: str) -> _Role:
    if name != "blockquote" and not (
        attributes and (_QUOTE.search(attributes) or _WRAPPER.search(attributes))
    ):
        return _Role.PLAIN
    values = {key: a or b or c for key, a, b, c in _ATTRIBUTE.findall(attributes[:4_000])}
    labels = " ".join(values.get(key, "") for key in ("class", "id", "name"))
    if values.get("type") == "cite" or values.get("name") == "quote" or _QUOTE.search(labels):
        return _Role.QUOTE
    if name != "blockquote":
        return _Role.WRAPPER if _WRAPPER.search(labels) else _Role.PLAIN
    if _QUOTE_BAR.search(values.get("style", "")):
        return _Role.QUOTE
    if "indent" not in labels and ("cite" in values or _WRAPPER.search(labels)):
        return _Role.QUOTE
    return _Role.INDENT if _INDENT.search(attributes) else _Role.BARE_BLOCKQUOTE
