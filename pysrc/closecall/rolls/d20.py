"""The d20 roll that single checks and runs share: against a DC, or under a score."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal

from msgspec import Struct

from closecall.dice.sources import Answer, Choice, Dice, Question
from closecall.words import MINUS, number, signed

Edge = Literal["none", "advantage", "disadvantage"]
Take = Literal[0, 10, 20]

TAKE_20_BASE = 18
_UNRECORDED_BONUS = 30
"""How far a called-out total may lie outside the die's reach: players have bonuses of their own."""
_TAKE_20_CONDITIONS = ". Only when unhurried, undisturbed and risking nothing; it takes two minutes or more."
_VERDICTS = (Choice("pass", "Pass"), Choice("fail", "Fail"))


class Addend(Struct, frozen=True):
    """One term of a modifier, with its reason."""

    amount: int
    reason: str


class D20Check(Struct, frozen=True):
    """d20 + parts, at or above the DC. With no DC it always passes and only the total matters."""

    purpose: str
    parts: tuple[Addend, ...]
    dc: int | None
    attack: bool = False
    edge: Edge = "none"
    take: Take = 0
    needs_total: bool = False

    @property
    def modifier(self) -> int:
        return sum(part.amount for part in self.parts)


class UnderCheck(Struct, frozen=True):
    """d20 at or below the sum of the parts: a score and its shifts."""

    purpose: str
    parts: tuple[Addend, ...]
    edge: Edge = "none"

    @property
    def target(self) -> int:
        return sum(part.amount for part in self.parts)

    @property
    def explained_target(self) -> str:
        score, shifts = self.parts[0], explained(self.parts[1:])
        text = f"{score.reason} {number(score.amount)}".strip()
        return f"{text}{shifts} = {number(self.target)}" if shifts else text


class D20Result(Struct, frozen=True):
    """`face` is what the die counts as; `natural` is true when it came off a d20."""

    passed: bool
    total: int | None
    face: int | None
    natural: bool
    working: str
    source: str


def passes(face: int, modifier: int, dc: int | None, attack: bool) -> bool:
    """A natural 1 or 20 decides an attack, and means nothing on a skill check."""
    if dc is None:
        return True
    if attack and face in (1, 20):
        return face == 20
    return face + modifier >= dc


def face_passes(check: D20Check | UnderCheck, face: int) -> bool:
    """Whether the check passes when the die counts as `face`. A taken number is never natural."""
    if isinstance(check, UnderCheck):
        return face <= check.target
    return passes(face, check.modifier, check.dc, check.attack and not check.take)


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


def check_chance(check: D20Check | UnderCheck) -> Fraction:
    """The chance that one roll passes. It lives beside the roll because a tense moment quotes it."""
    ways = face_ways(check)
    return Fraction(sum(count for face, count in ways.items() if face_passes(check, face)), ways.total())


def explained(parts: tuple[Addend, ...]) -> str:
    """The terms that follow a die, such as " + 4 Climb + 2 aid"."""
    return "".join(
        f" {MINUS if part.amount < 0 else '+'} {abs(part.amount)} {part.reason}".rstrip()
        for part in parts
        if part.amount
    )


def check_question(check: D20Check | UnderCheck) -> Question:
    """What rolling the check asks of the GM. Take 10 asks nothing."""
    if isinstance(check, UnderCheck):
        detail = f"{number(check.target)} or under"
        return Question(check.purpose, 20, dice_needed(check.edge), choices=_VERDICTS, detail=detail)
    modifier = check.modifier
    die = (
        f"{TAKE_20_BASE} + d6" if check.take else "d20" if check.edge == "none" else f"d20 with {check.edge}"
    )
    return Question(
        check.purpose,
        sides=6 if check.take else 20,
        count=1 if check.take else dice_needed(check.edge),
        totals=(modifier + 1 - _UNRECORDED_BONUS, modifier + 20 + _UNRECORDED_BONUS),
        choices=() if check.needs_total else _VERDICTS,
        detail=f"{die} {signed(modifier)}{_against(check)}{_TAKE_20_CONDITIONS if check.take else ''}",
    )


def roll_check(check: D20Check, dice: Dice) -> D20Result:
    """Asks one question, which takes faces, a called-out total or, unless `needs_total`, a verdict."""
    if check.take == 10:
        return _counted(check, 10, "Take 10 (10)", "no dice")
    answer = dice.answer(check_question(check))
    if answer.choice is not None:
        return _verdict(answer, _against(check))
    if answer.total is not None:
        return _called_out(check, answer.total, answer.source)
    if check.take:
        (face,) = answer.faces
        return _counted(check, TAKE_20_BASE + face, f"Take 20 ({TAKE_20_BASE} + {face})", answer.source)
    face = kept_face(answer.faces, check.edge)
    return _counted(check, face, _shown(answer.faces, face, check.edge), answer.source)


def roll_under(check: UnderCheck, dice: Dice) -> D20Result:
    """Asks one question, which takes faces or a verdict. The result has no total."""
    target = check.explained_target
    answer = dice.answer(check_question(check))
    if answer.choice is not None:
        return _verdict(answer, f" under {target}")
    face = kept_face(answer.faces, check.edge, low_is_good=True)
    passed = face_passes(check, face)
    working = f"{_shown(answer.faces, face, check.edge)}, {'at or under' if passed else 'over'} {target}"
    return D20Result(passed, None, face, True, working, answer.source)


def _counted(check: D20Check, face: int, die: str, source: str) -> D20Result:
    natural = not check.take
    total = face + check.modifier
    passed = face_passes(check, face)
    working = f"{die}{explained(check.parts)} = {number(total)}{_against(check)}"
    if check.attack and natural and face in (1, 20):
        working += f", a natural {face}"
    return D20Result(passed, total, face, natural, working, source)


def _called_out(check: D20Check, total: int, source: str) -> D20Result:
    face = total - check.modifier
    if check.attack and not check.take and 1 <= face <= 20:
        return _counted(check, face, f"d20 ({face})", source)
    passed = passes(face, check.modifier, check.dc, attack=False)
    return D20Result(passed, total, None, False, f"a total of {number(total)}{_against(check)}", source)


def _verdict(answer: Answer, against: str) -> D20Result:
    return D20Result(answer.choice == "pass", None, None, False, f"a {answer.choice}{against}", answer.source)


def _shown(faces: tuple[int, ...], kept: int, edge: Edge) -> str:
    return f"d20 ({kept})" if edge == "none" else f"d20 ({faces[0]}, {faces[1]}; {edge} keeps {kept})"


def _against(check: D20Check) -> str:
    return "" if check.dc is None else f" against {'AC' if check.attack else 'DC'} {number(check.dc)}"
