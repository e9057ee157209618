"""What a d20 roll is, against a DC or under a score, and what each face comes to."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from closecall.dice.addends import Addend, explained, total_of
from closecall.words import number

Edge = Literal["none", "advantage", "disadvantage"]
Take = Literal[0, 10, 20]

Degree = Literal["success", "failure"]

TAKE_20_BASE = 18


class RollResult(Struct, frozen=True):
    """How one roll went. `total`, `face` and `natural` are None, and `margin` is 0, where nobody said.

    `face` is what the die counts as, which is `natural` only when it came off a d20. `margin` is how far
    the roll passed or failed by.
    """

    degree: Degree
    total: int | None = None
    face: int | None = None
    natural: int | None = None
    margin: int = 0
    working: str = ""
    source: str = ""

    @property
    def passed(self) -> bool:
        return self.degree == "success"


def degree_of(passed: bool) -> Degree:
    return "success" if passed else "failure"


class Needs(Struct, frozen=True):
    """What a roll's effects depend on besides its degree: the total after these degrees, and these faces."""

    total_after: tuple[Degree, ...] = ()
    naturals: tuple[int, ...] = ()


class D20Check(Struct, frozen=True):
    """d20 + parts, at or above the DC. With no DC it always passes and only the total matters."""

    purpose: str
    parts: tuple[Addend, ...]
    dc: int | None
    attack: bool = False
    edge: Edge = "none"
    take: Take = 0
    needs_total: bool = False
    """There is nothing yet to pass or fail, so a verdict is no answer."""
    needs: Needs = Needs()

    @property
    def modifier(self) -> int:
        return total_of(self.parts)


class UnderCheck(Struct, frozen=True):
    """d20 at or below the sum of the parts: a score and its shifts."""

    purpose: str
    parts: tuple[Addend, ...]
    edge: Edge = "none"

    @property
    def target(self) -> int:
        return total_of(self.parts)

    @property
    def explained_target(self) -> str:
        score, shifts = self.parts[0], explained(self.parts[1:])
        text = f"{score.reason} {number(score.amount)}".strip()
        return f"{text}{shifts} = {number(self.target)}" if shifts else text


def result_of_total(check: D20Check, total: int, natural: int | None = None) -> RollResult:
    """A natural 1 or 20 decides an attack, and means nothing on a skill check."""
    over = total - (check.dc or 0)
    passed = check.dc is None or (natural == 20 if check.attack and natural in (1, 20) else over >= 0)
    return RollResult(degree_of(passed), total, natural, natural, max(0, over if passed else -over))


def result_of_face(check: D20Check | UnderCheck, face: int) -> RollResult:
    """The result when the die counts as `face`. A taken number is never natural."""
    if isinstance(check, UnderCheck):
        return RollResult(degree_of(face <= check.target), face=face, natural=face)
    return replace(result_of_total(check, face + check.modifier, None if check.take else face), face=face)


def face_passes(check: D20Check | UnderCheck, face: int) -> bool:
    return result_of_face(check, face).passed


def kept_face(faces: tuple[int, ...], edge: Edge, *, low_is_good: bool = False) -> int:
    """The better of the faces with advantage, the worse with disadvantage."""
    return max(faces) if (edge == "advantage") != low_is_good else min(faces)


def dice_needed(edge: Edge) -> int:
    return 1 if edge == "none" else 2


def face_ways(check: D20Check | UnderCheck) -> Counter[int]:
    """In how many equally likely ways the die comes to count as each number."""
    if isinstance(check, D20Check) and check.take:
        return Counter([10] if check.take == 10 else range(TAKE_20_BASE + 1, TAKE_20_BASE + 7))
    return _kept_ways(check.edge, isinstance(check, UnderCheck))


@cache
def _kept_ways(edge: Edge, low_is_good: bool) -> Counter[int]:
    rolls = product(range(1, 21), repeat=dice_needed(edge))
    return Counter(kept_face(faces, edge, low_is_good=low_is_good) for faces in rolls)


def results_of(check: D20Check | UnderCheck) -> list[tuple[int, RollResult]]:
    """Every result that the roll can have, lowest face first, with the number of ways to it."""
    return [(ways, result_of_face(check, face)) for face, ways in sorted(face_ways(check).items())]


@lru_cache(maxsize=1024)
def check_chance(check: D20Check | UnderCheck) -> Fraction:
    """The chance that one roll passes. It lives beside the roll because a tense moment quotes it."""
    passing = sum(ways for ways, result in results_of(check) if result.passed)
    return Fraction(passing, face_ways(check).total())
