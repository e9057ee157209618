"""Making one d20 roll: what is asked, and what faces, a called-out total or a verdict come to."""

from msgspec.structs import replace

from closecall.dice.addends import Addend, explained, in_words, total_of
from closecall.dice.sources import Answer, Choice, Dice, Question
from closecall.rolls.d20 import (
    TAKE_20_BASE,
    D20Check,
    Degree,
    Edge,
    RollResult,
    UnderCheck,
    degree_of,
    dice_needed,
    kept_face,
    result_of_face,
    result_of_total,
)
from closecall.words import listed, number, signed

_UNRECORDED_BONUS = 30
"""How far a called-out total may lie outside the die's reach: players have bonuses of their own."""
_ADDED_DIE = 4
"""For the same reason, a natural 1 may be called out as this much more."""

_TAKE_20_CONDITIONS = ". Only when unhurried, undisturbed and risking nothing; it takes two minutes or more."
_VERDICTS = (Choice("pass", "Pass"), Choice("fail", "Fail"))


def check_question(check: D20Check | UnderCheck) -> Question:
    """What rolling the check asks of the GM. Take 10 asks nothing."""
    if isinstance(check, UnderCheck):
        detail = f"{number(check.target)} or under"
        return Question(check.purpose, 20, dice_needed(check.edge), choices=_VERDICTS, detail=detail)
    held, own = _held(check), _own_modifier(check)
    die = (
        f"{TAKE_20_BASE} + d6" if check.take else "d20" if check.edge == "none" else f"d20 with {check.edge}"
    )
    lowest = TAKE_20_BASE + 1 if check.take else 1 - _UNRECORDED_BONUS
    return Question(
        check.purpose,
        sides=6 if check.take else 20,
        count=1 if check.take else dice_needed(check.edge),
        totals=(own + lowest, own + 20 + _UNRECORDED_BONUS),
        choices=() if check.needs_total else _VERDICTS,
        detail=f"{die} {signed(check.modifier)}{_against(check)}{_TAKE_20_CONDITIONS if check.take else ''}",
        note=f"A total is the player’s own, at {signed(own)}. The app adds {in_words(held)}." if held else "",
    )


def roll_check(check: D20Check | UnderCheck, dice: Dice) -> RollResult:
    """Takes faces, a called-out total or a verdict, then asks for whatever else the check needs."""
    if isinstance(check, UnderCheck):
        return _roll_under(check, dice)
    if check.take == 10:
        return _counted(check, 10, "Take 10 (10)", "no dice")
    question = check_question(check)
    answer = dice.answer(question)
    if answer.choice is not None and _degree(answer) in check.needs.total_after:
        detail = f"The effects need the number, which outranks your {answer.choice}: {question.detail}"
        answer = dice.answer(replace(question, choices=(), detail=detail))
    if answer.choice is not None:
        return _by_verdict(check, answer, dice)
    if answer.total is not None:
        return _called_out(check, answer.total, answer.source, dice)
    if check.take:
        (face,) = answer.faces
        return _counted(check, TAKE_20_BASE + face, f"Take 20 ({TAKE_20_BASE} + {face})", answer.source)
    face = kept_face(answer.faces, check.edge)
    return _counted(check, face, _shown(answer.faces, face, check.edge), answer.source)


def _roll_under(check: UnderCheck, dice: Dice) -> RollResult:
    target = check.explained_target
    answer = dice.answer(check_question(check))
    if answer.choice is not None:
        return RollResult(_degree(answer), working=f"a {answer.choice} under {target}", source=answer.source)
    face = kept_face(answer.faces, check.edge, low_is_good=True)
    result = result_of_face(check, face)
    working = (
        f"{_shown(answer.faces, face, check.edge)}, {'at or under' if result.passed else 'over'} {target}"
    )
    return replace(result, working=working, source=answer.source)


def _counted(check: D20Check, face: int, die: str, source: str) -> RollResult:
    result = result_of_face(check, face)
    working = f"{die}{explained(check.parts)} = {number(face + check.modifier)}{_against(check)}"
    return replace(result, working=working + _natural_words(check, result.natural), source=source)


def _called_out(check: D20Check, called: int, source: str, dice: Dice) -> RollResult:
    held, face = _held(check), called - _own_modifier(check)
    total = called + total_of(held)
    natural = _ask_natural(check, [one for one in (20, 1) if _may_matter(check, one, face, total)], dice)
    working = f"{_taken(check)}a total of {number(called)}" + (
        f"{explained(held)} = {number(total)}" if held else ""
    )
    working += _against(check) + _natural_words(check, natural)
    return replace(result_of_total(check, total, natural), working=working, source=source)


def _may_matter(check: D20Check, natural: int, implied_face: int, total: int) -> bool:
    short = 20 - implied_face if natural == 20 else implied_face - 1
    if natural in check.needs.naturals:
        return short <= (_ADDED_DIE if natural == 1 else 0)
    return (
        short <= 0 and result_of_total(check, total, natural).degree != result_of_total(check, total).degree
    )


def _by_verdict(check: D20Check, answer: Answer, dice: Dice) -> RollResult:
    degree = _degree(answer)
    likeliest = 20 if degree == "success" else 1
    possible = [
        one for one in check.needs.naturals if one == likeliest or result_of_face(check, one).degree == degree
    ]
    natural = _ask_natural(check, possible, dice)
    working = f"{_taken(check)}a {answer.choice}{_against(check)}{_natural_words(check, natural)}"
    return RollResult(degree, None, natural, natural, working=working, source=answer.source)


def _ask_natural(check: D20Check, faces: list[int], dice: Dice) -> int | None:
    if check.take or not faces:
        return None
    choices = (Choice("no", "No"), *(Choice(str(face), f"A natural {face}") for face in faces))
    purpose = f"Was it a natural {listed([str(face) for face in faces], 'or')}?"
    choice = dice.answer(Question(purpose, choices=choices, assumed="no", detail=check.purpose)).choice
    return None if choice in (None, "no") else int(str(choice))


def _degree(verdict: Answer) -> Degree:
    return degree_of(verdict.choice == "pass")


def _held(check: D20Check) -> list[Addend]:
    return [part for part in check.parts if part.held and part.amount]


def _own_modifier(check: D20Check) -> int:
    return check.modifier - total_of(_held(check))


def _taken(check: D20Check) -> str:
    return f"Take {check.take}, " if check.take else ""


def _natural_words(check: D20Check, natural: int | None) -> str:
    matters = natural in check.needs.naturals or (check.attack and natural in (1, 20))
    return f", a natural {natural}" if matters else ""


def _shown(faces: tuple[int, ...], kept: int, edge: Edge) -> str:
    return f"d20 ({kept})" if edge == "none" else f"d20 ({faces[0]}, {faces[1]}; {edge} keeps {kept})"


def _against(check: D20Check) -> str:
    return "" if check.dc is None else f" against {'AC' if check.attack else 'DC'} {number(check.dc)}"
