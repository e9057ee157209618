"""The numbers that are added to a roll, each with its reason."""

from collections.abc import Iterable

from msgspec import Struct

from closecall.words import MINUS, listed, signed


class Addend(Struct, frozen=True):
    """One term of a modifier. The app alone knows of a `held` one, so a player's total leaves it out."""

    amount: int
    reason: str
    held: bool = False


def total_of(parts: Iterable[Addend]) -> int:
    return sum(part.amount for part in parts)


def explained(parts: Iterable[Addend]) -> str:
    """The terms that follow a die, such as " + 4 Climb + 2 aid"."""
    return "".join(
        f" {MINUS if part.amount < 0 else '+'} {abs(part.amount)} {part.reason}".rstrip()
        for part in parts
        if part.amount
    )


def in_words(parts: Iterable[Addend]) -> str:
    """Such as "+2 aid and −6 for 3 failures"."""
    return listed([f"{signed(part.amount)} {part.reason}".rstrip() for part in parts if part.amount])
