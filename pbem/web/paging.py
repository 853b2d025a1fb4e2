"""One page of a long list."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    number: int
    last: int
    total: int


def page_of(items: Iterable[T], wanted: int | None, size: int) -> Page[T]:
    """Past the end, the last page."""
    every = list(items)
    last = max(1, ceil(len(every) / size))
    number = min(wanted or 1, last)
    return Page(every[(number - 1) * size : number * size], number, last, len(every))
