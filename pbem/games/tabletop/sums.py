"""Whole-number arithmetic on a sheet's fields, such as `10 + dex_mod` or `bonus(level) / 2`."""

import ast
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pbem.engine.errors import Refused
from pbem.engine.formula import MAX_NUMBER
from pbem.engine.text import fold

MAX_SUM = 200
NAME = re.compile(r"(?<!\w)[^\W\d]\w*")
_SIGNS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
}
_EXTREMES = {"min": min, "max": max}


def names_in(text: str) -> list[str]:
    return NAME.findall(fold(text))


def work_out(text: str, number: Callable[[str], int], look_up: Callable[[str, str], int]) -> int:
    """`number` gives a field's value, and `look_up` what a table has for a field. Division rounds down."""

    def value(node: ast.expr) -> int:
        match node:
            case ast.Constant(int(found)):
                pass
            case ast.Name(name):
                found = number(name[1:])
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, part):
                found = -value(part) if isinstance(sign, ast.USub) else value(part)
            case ast.BinOp(_, ast.Div(), by) if not (isinstance(by, ast.Constant) and by.value):
                raise Refused(f'"{text}" must divide by a plain number, as in level / 2.')
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                found = _SIGNS[type(sign)](value(left), value(right))
            case ast.Call(ast.Name(name), [_, _, *_] as parts, []) if name[1:] in _EXTREMES:
                found = _EXTREMES[name[1:]](map(value, parts))
            case ast.Call(ast.Name(table), [ast.Name(field)], []):
                found = look_up(table[1:], field[1:])
            case _:
                raise _no_sum(text)
        return max(-MAX_NUMBER, min(MAX_NUMBER, found))

    return value(_tree(text))


@lru_cache(maxsize=1024)
def _tree(text: str) -> Any:
    if len(text) > MAX_SUM:
        raise Refused(f"A sum is limited to {MAX_SUM} characters.")
    plain = text.lower().translate(str.maketrans("×÷−–", "*/--")).strip()
    if not re.fullmatch(r"[\w+*/(), -]+", plain) or re.search(r"(?<!\w)\d+[^\W\d]", plain):
        raise _no_sum(text)
    try:  # With a mark before it, a field may be called "class" or "def".
        return ast.parse(NAME.sub(r"_\g<0>", plain), mode="eval").body
    except SyntaxError:
        raise _no_sum(text) from None


def _no_sum(text: str) -> Refused:
    return Refused(
        f'"{text[:60]}" is not a sum. Use whole numbers, fields, + - * / and brackets, '
        "min(a, b), max(a, b) or table(field)."
    )
