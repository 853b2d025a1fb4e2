"""Reading dice as players type them into Avrae, Roll20 and Rollem. Nothing that is typed is passed over."""

import re
from typing import NamedTuple, NoReturn

from msgspec.structs import asdict

from pbem.engine.dice import Modifier
from pbem.engine.errors import Refused
from pbem.engine.formula import FATE_SIDES, Formula, Pick, Term


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(f" ?(?:{text})", re.IGNORECASE | re.ASCII)


_SIGNS = str.maketrans("−–", "--")
_DIGITS = r"\d{1,12}(?!\d)"
_NUMBER = rf"(\d{{1,3}}(?:,\d{{3}}){{1,3}}(?!\d)|{_DIGITS})"
_WORD_ENDS = r"(?![^ ,.;:!)\[+-])"

_REPEATS = _pattern(rf"({_DIGITS}) ?[x#]")
_SIGN = _pattern(r"\+ ?-|[+-]")
_CONSTANT = _pattern(_NUMBER)
_FACTOR_BEFORE = _pattern(rf"{_NUMBER} ?\*")
_FACTOR_AFTER = _pattern(rf"[x×*] ?{_NUMBER}")
_OPEN, _CLOSE = _pattern(r"\("), _pattern(r"\)")
_FIRST_DICE = _pattern(rf"({_DIGITS})? ?d ?({_DIGITS}|%|f)")
_LATER_DICE = _pattern(rf"({_DIGITS})?(?:d| d )({_DIGITS}|%|f)")  # "+2 d4" could be +2d4 or +2+d4.
_EXPLODE = _pattern(r"!(?![!<>=\dp])")
_HIGH, _LOW = "highest|high|best", "lowest|low|worst"
_END_OF_RANK = rf"(?P<end>{_HIGH}|{_LOW})\b"
_PICKS = [
    _pattern(text)
    for text in (
        rf"(?P<how>[kd])(?P<end>[hl])(?: ?(?P<n>{_DIGITS})|(?![a-z]))",
        rf"(?P<how>k|(?<! )d)(?P<n>{_DIGITS})",
        r"(?P<how>-) ?(?P<end>[hl])(?![a-z\d])",
        rf",? ?(?P<how>keep|drop)(?: the)? (?P<n>{_DIGITS}) {_END_OF_RANK}",
        rf",? ?(?P<how>keep|drop)(?: the)? {_END_OF_RANK}(?: (?P<n>{_DIGITS}))?",
    )
]
_EDGE = _pattern(rf",? ?(?:(?:with|at) )?(adv|dis)(?:antage|advantage|adv)?{_WORD_ENDS}")
_EDGE_AFTER_LABEL = _pattern(r"(?:with |(?=...\b))(adv|dis)(?:antage|advantage)?(?=[.!]*$| (?:vs|dc)\b)")
_AGAINST = _pattern(rf",? ?(?:(?:vs\.?|versus|against)(?: ?[ad]c)?|dc) ?([+-]?){_NUMBER}{_WORD_ENDS}")
_NAME = r"\[([\w(-][\w+*/(), -]{0,79})(?<! )\]"
_NAMED = re.compile(_NAME)
_HITS = _pattern(rf"(?:hits?|count|cs) ?(?:on |>= ?)?({_DIGITS})(?:\+(?= [a-z]|$))?")
_GOAL = _pattern(
    rf",? ?(?:(<=|≤|under)|>=|≥|over|(?:vs\.?|versus|against)(?: ?[ad]c)?|dc) ?([+-]?){_NUMBER}{_WORD_ENDS}"
)
_STRICT = _pattern(r"[<>](?!=)")
_BRACKETED = _pattern(r"\[ ?([^\[\]#!.,;+ -][^\[\]#]*)\]")
_LABEL_WORD = re.compile(r"(?::? [#(]?|:)([^\W\d_]+(?:['-][^\W\d_]+)*)\)?(?![^ .!\[])")
_END = _pattern(r"[.,; ]*$")
_END_OF_WORDS = _pattern(r"[.,;! ]*$")

_PLAIN_WORD = r"(?:a|i|a[cnst]|by|do|ft|go|h[de]|i[nst]|m[ey]|o[fn]|to|u[ps]|we|[cghsx]p)\b"
_ONE_ROLL = "Write one roll a line, like 2d6+1d4-1 or 4d6kh3, and put any other words after FOR."
_ONLY_OVER = "A roll can only need a total of some number or more. Write that like 1d20+2 vs 15."
_NOT_A_LABEL = [
    (re.compile(rf"{signs or '(?!)'}|(?:{words})(?![^\W\d_])", re.IGNORECASE), mend)
    for signs, words, mend in (
        (
            "",
            r"r[roa]?|re-?roll\w*",
            "Dice are not rerolled. Order a spare roll, and say after FOR when it counts.",
        ),
        (
            "!",
            r"e|explod\w*|ace[sd]?|acing|open-ended",
            "Dice explode only on their highest face. Write one ! straight after them, as in 3d6!+1.",
        ),
        (
            r"[<>=≤≥]|(?:vs|versus)\b(?!\.? [a-z]{3})",
            r"c[sf]|count|success\w*|less|dc|tn|(?:under|over|below|above)(?! (?:the|an?) )",
            _ONLY_OVER,
        ),
        (
            "[/÷]",
            "half|halved?|divided?",
            "A roll is not divided. Roll the dice alone, and say after FOR what to do with them.",
        ),
        (
            "[×*]",
            "x|times|twice|thrice|doubled?|tripled?",
            "Multiply like 3d6x10 or (2d6+6)x5, and repeat a roll like 6x 3d6.",
        ),
        ("[+-]", "plus|minus|add|subtract", "Each + or - needs dice or a number after it, as in 2d6+1d4-1."),
        (
            "",
            rf"k|[kdp][hl]|keep\w*|drop\w*|discard\w*|{_HIGH}|{_LOW}|higher|lower",
            "Keep or drop once, straight after the dice, as in 4d6kh3, 2d20kl1 or 4d6dl1.",
        ),
        ("", "(?:dis)?adv(?:antage)?|dis", "Write adv or dis once, after the dice, as in 1d20+5 adv."),
        (
            "",
            "secret|secretly|hidden|private|privately",
            "Only the referee can roll in secret, with ROLL SECRET. A label goes after FOR.",
        ),
        ("", rf"(?!{_PLAIN_WORD}|vs)[a-z]{{1,2}}|min|max|crit|and|then|unless|not|without", _ONE_ROLL),
    )
]
"""What would change a roll, and so must not pass for its label. Dice bots' codes have one or two letters."""


class Reading(NamedTuple):
    formula: Formula
    label: str


def read_notation(text: str, *, any_game: bool = False) -> Reading:
    """Dice and any label after them, or `Refused` with the cause and the mend.

    `any_game` allows what a referee's own game may need: `1d20+2[str]`, `1d100 <= 45[spot]`, `5d10 hits 8`.
    """
    return _Reader(" ".join(text.split()), any_game).read()


class _Reader:
    def __init__(self, text: str, any_game: bool) -> None:
        self._typed, self._text, self._at = text, text.translate(_SIGNS), 0
        self._terms: list[Term] = []
        self._labels: list[str] = []
        self._any_game, self._under = any_game, False
        self._named: list[Modifier] = []
        self._edge = self._against_name = ""

    def read(self) -> Reading:
        repeats = self._take(_REPEATS)
        plus = self._sum(nested=False)
        if not self._terms:
            self._refuse()
        against = self._tail()
        if self._edge:
            self._roll_the_d20_twice()
        formula = Formula.of(
            self._terms,
            plus,
            against,
            int(repeats[1]) if repeats else 1,
            named=tuple(self._named),
            under=self._under,
            against_name=self._against_name,
        )
        return Reading(formula, ", ".join(self._labels))

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _sum(self, *, nested: bool) -> int:
        """Add its dice to the terms, and return what its numbers come to."""
        plus, sign, start = 0, 1, self._at
        while True:
            number = self._product(sign, nested=nested)
            if number is None:
                self._at = start
                self._refuse()
            plus += number
            while self._take_bracketed() or self._take_edge(_EDGE):
                pass
            start = self._at
            if not (found := self._take(_SIGN)):
                return plus
            sign = -1 if "-" in found[0] else 1

    def _product(self, sign: int, *, nested: bool) -> int | None:
        """Dice, a sum in brackets or a number. A number is not multiplied: 2d6+1x10 has two readings."""
        first, before, plus = len(self._terms), self._take(_FACTOR_BEFORE), 0
        if not nested and self._take(_OPEN):
            plus = self._sum(nested=True)
            if not self._take(_CLOSE):
                self._refuse("Close the bracket, as in (2d6+6)x5.")
        elif not self._take_dice():
            number = None if before else self._take(_CONSTANT)
            if number and not nested and (name := self._take_name()):
                self._named.append(Modifier(name, sign * _value(number[1])))
                return 0
            return sign * _value(number[1]) if number else None
        factor = before or self._take(_FACTOR_AFTER)
        times = sign * (_value(factor[1]) if factor else 1)
        self._terms[first:] = [_changed(term, times=term.times * times) for term in self._terms[first:]]
        return plus * times

    def _take_dice(self) -> bool:
        found = self._take(_LATER_DICE if self._terms else _FIRST_DICE)
        if found:
            kind = found[2].lower()
            die = {"%": 100, "f": FATE_SIDES}.get(kind) or int(kind)
            explodes = bool(self._take(_EXPLODE))
            pick, hits = self._pick(), self._take(_HITS) if self._any_game else None
            least = (int(hits[1]) or -1) if hits else 0
            self._terms.append(Term(int(found[1] or 1), die, kind == "f", explodes, *pick, hits=least))
        return bool(found)

    def _take_name(self) -> str:
        found = self._take(_NAMED) if self._any_game else None
        return found[1].lower() if found else ""

    def _take_against(self) -> int | None:
        if not self._any_game:
            found = self._take(_AGAINST)
            return _value(found[1] + found[2]) if found else None
        if _STRICT.match(self._text, self._at):
            self._refuse("Write vs 15 for 15 or more, under 15 for 15 or less, or 5d10 hits 8 to count dice.")
        if not (found := self._take(_GOAL)):
            return None
        self._under, self._against_name = bool(found[1]), self._take_name()
        return _value(found[2] + found[3])

    def _pick(self) -> tuple[Pick, int]:
        """Unless it says which, a roll keeps the highest and drops the lowest."""
        found = next(filter(None, map(self._take, _PICKS)), None)
        if not found:
            return "", 0
        parts = {name: part.lower() for name, part in found.groupdict().items() if part}
        keeps, number = parts["how"].startswith("k"), int(parts.get("n", 1))
        high = parts["end"] in ("h", *_HIGH.split("|")) if "end" in parts else keeps
        return ("kh" if high else "kl", number) if keeps else ("dh" if high else "dl", number)

    def _take_bracketed(self) -> bool:
        if found := self._take(_BRACKETED):
            self._labels.append(self._typed[found.start(1) : found.end(1)].strip())
        return bool(found)

    def _take_edge(self, pattern: re.Pattern[str]) -> bool:
        found = None if self._edge else self._take(pattern)
        if found:
            self._edge = found[1].lower()
        return bool(found)

    def _tail(self) -> int | None:
        """Read what follows the sum, and return the number to beat."""
        against: int | None = None
        words: list[str] = []
        while not self._take(_END_OF_WORDS if words or against is not None else _END):
            if against is None and (against := self._take_against()) is not None:
                continue
            if not (self._take_bracketed() or self._take_edge(_EDGE_AFTER_LABEL if words else _EDGE)):
                words.append(self._label_word())
        self._labels += [" ".join(words)] if words else []
        return against

    def _label_word(self) -> str:
        found = _LABEL_WORD.match(self._text, self._at)
        if not found or _mend_for(self._text[found.start(1) :]):
            self._refuse()
        self._at = found.end()
        return found[1]

    def _roll_the_d20_twice(self) -> None:
        d20s = [index for index, term in enumerate(self._terms) if term == Term(1, 20)]
        if len(d20s) != 1:
            raise Refused(
                f'"{self._edge}" needs a roll with one plain d20, as in 1d20+5 {self._edge}. '
                "For other dice, say which to keep, as in 3d6kh2 or 3d6kl2."
            )
        self._terms[d20s[0]] = Term(2, 20, pick="kh" if self._edge == "adv" else "kl", picked=1)

    def _refuse(self, mend: str = "") -> NoReturn:
        left = self._typed[self._at :].strip()
        mend = mend or _mend_for(self._text[self._at :].lstrip(" ,:#("))
        if not self._terms:
            hint = mend if self._at and mend else "Write them like 2d6+1."
            raise Refused(f'"{self._typed[:40]}" is not dice. {hint}')
        if self._any_game and mend == _ONLY_OVER:
            mend = "Give one number or field to meet, as in 1d20 vs 15 or 1d20 under dex."
        mend = mend or _ONE_ROLL
        cause = f'"{left[:40]}" is not understood in' if left else "Something is missing from"
        raise Refused(f'{cause} "{self._typed[:60]}". {mend}')


def _mend_for(text: str) -> str:
    return next((mend for pattern, mend in _NOT_A_LABEL if pattern.match(text)), "")


def _value(number: str) -> int:
    return int(number.replace(",", ""))


def _changed(term: Term, *, times: int) -> Term:
    """Unlike `replace` in older versions of msgspec, this checks the limits again."""
    fields = asdict(term)
    fields["times"] = times
    return Term(**fields)
