"""A key for caching what follows from values that never change, but are too large to hash."""

from typing import Generic, TypeVar

T = TypeVar("T", covariant=True)


class Same(Generic[T]):
    """Stands for a value in a cache, by its identity."""

    __slots__ = ("value",)

    def __init__(self, value: T) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.value is self.value
