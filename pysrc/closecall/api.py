"""Single checks from plain text and numbers: what `closecall` exports and its commands call."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypedDict, Unpack, get_args

from msgspec.structs import replace

from closecall.checks.attempts import Attempt, CheckResult, Tense, resolve
from closecall.checks.d20 import Edge, Part, Take
from closecall.checks.notation import parse_check, within_limit
from closecall.checks.skills import ability_modifier
from closecall.dice.notation import parse_dice
from closecall.dice.rolling import Rolled, roll_dice
from closecall.dice.sources import Dice, ScriptedDice, SystemDice
from closecall.errors import Refusal
from closecall.odds import dice as dice_odds
from closecall.odds.checks import chance_within
from closecall.words import counted, number


class Trying(TypedDict, total=False):
    """The keyword arguments that say how a check is tried."""

    modifier: int | None
    score: int | None
    bonus: int
    edge: Edge
    take: Take
    tense: int | None
    tense_die: int
    acts: bool


def roll(notation: str, *, faces: Iterable[int] | None = None) -> Rolled:
    """Rolls dice such as "2d6-1". `faces` are those of real dice, in the order written."""
    dice = _dice(faces)
    rolled = roll_dice(parse_dice(notation), dice)
    if unused := _unused(dice):
        raise _too_many(unused)
    return rolled


def distribution(notation: str) -> dict[int, Fraction]:
    """The exact chance of each total of some dice, lowest first."""
    return dice_odds.distribution(parse_dice(notation))


def check(notation: str, *, faces: Iterable[int] | None = None, **trying: Unpack[Trying]) -> CheckResult:
    """Makes one attempt at a check such as "Theft ATC +6/DC 20". A tense moment never backs out.

    `faces` are those of real dice, in the order rolled. Too few are refused. So are too many, unless
    the check could have needed them: the working then says which were not used.
    """
    attempt, dice = _attempt(notation, **trying), _dice(faces)
    result = resolve(attempt, dice).result
    unused = _unused(dice)
    if not unused:
        return result
    if not (attempt.tense or attempt.unrolled or attempt.take == 10):
        raise _too_many(unused)
    return replace(result, lines=(*result.lines, f"Not needed: {', '.join(map(number, unused))}"))


def chance(notation: str, *, tries: int = 1, **trying: Unpack[Trying]) -> Fraction:
    """The exact chance that `check` succeeds within `tries`. Those after the third take their penalty."""
    return chance_within(_attempt(notation, **trying), within_limit(tries, "The number of tries", lowest=1))


def _attempt(
    notation: str,
    *,
    modifier: int | None = None,
    score: int | None = None,
    bonus: int = 0,
    edge: Edge = "none",
    take: Take = 0,
    tense: int | None = None,
    tense_die: int = 6,
    acts: bool = False,
) -> Attempt:
    written = parse_check(notation)
    if take not in get_args(Take):
        raise Refusal("There is only Take 10 and Take 20.")
    if edge not in get_args(Edge):
        raise Refusal("The edge is none, advantage or disadvantage.")
    standing = within_limit(modifier or 0, "The modifier")
    own = Part(standing, written.skill)
    if score is not None:
        within_limit(score, "The score", lowest=0)
    if written.shift is not None:
        if score is None:
            raise Refusal(f"A {written} is rolled under an ability score: give the score.", "missing")
        if modifier:
            raise Refusal(f"A {written} is rolled under a score, so it takes a bonus but no modifier.")
        own = Part(score, written.skill)
    elif score is not None and (modifier is None or tense is not None):
        own = Part(ability_modifier(score), f"for a score of {score}")
        standing = own.amount if modifier is None else standing
    moment = None
    if tense is not None:
        level = within_limit(tense, "The level", lowest=0)
        moment = Tense(level, within_limit(tense_die, "The tense die", lowest=2), can_back_out=False)
    parts = (own, Part(within_limit(bonus, "The bonus"), "bonus"))
    return Attempt(written, parts, standing, edge, take, moment, acts=acts)


def _dice(faces: Iterable[int] | None) -> Dice:
    return SystemDice() if faces is None else ScriptedDice(faces)


def _unused(dice: Dice) -> list[int]:
    return [face for face in dice.left if isinstance(face, int)] if isinstance(dice, ScriptedDice) else []


def _too_many(unused: list[int]) -> Refusal:
    return Refusal(f"That is {counted(len(unused), 'face')} more than this roll needs.")
