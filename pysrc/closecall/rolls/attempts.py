"""One attempt at a single check, whichever way it is tried."""

from typing import Literal

from msgspec import Struct

from closecall.dice.sources import Dice, Suspense
from closecall.errors import Refusal
from closecall.rolls.d20 import (
    Addend,
    D20Check,
    D20Result,
    Edge,
    Take,
    UnderCheck,
    check_chance,
    roll_check,
    roll_under,
)
from closecall.rolls.opposed import roll_opposed
from closecall.rolls.tense import play_tense
from closecall.rolls.written import Check
from closecall.words import signed

AID_DC = 10
AID_BONUS = 2

Outcome = Literal["success", "failure", "below-threshold", "backed-out"]
OUTCOME_NAMES: dict[Outcome, str] = {
    "success": "Success",
    "failure": "Failure",
    "below-threshold": "Below the threshold",
    "backed-out": "Backed out",
}


class Tense(Struct, frozen=True):
    """Makes an attempt a tense moment. The fields are those of `play_tense`."""

    level: int
    sides: int = 6
    trained: bool = True
    faces: tuple[int, ...] = ()
    can_back_out: bool = True
    paid_from: str = ""


class Attempt(Struct, frozen=True):
    """`parts` are the modifier that is rolled, or the score that is rolled under, with any bonuses.

    `standing` is the character's own modifier, which alone meets a threshold. `acts` allows the roll
    below a passive threshold. With an `opponent`, their roll takes the place of the DC.
    """

    check: Check
    parts: tuple[Addend, ...]
    standing: int = 0
    edge: Edge = "none"
    take: Take = 0
    tense: Tense | None = None
    opponent: Addend | None = None
    acts: bool = False
    purpose: str = ""

    def __post_init__(self) -> None:
        if self.take and self.check.shift is not None:
            raise Refusal(f"A roll-under check has no total, so Take {self.take} does not apply.")
        if self.take and self.tense:
            raise Refusal(f"Take {self.take} needs calm, so it cannot be a tense moment.")
        if self.take and self.edge != "none":
            raise Refusal(f"Take {self.take} rolls no d20, so {self.edge} does not apply.")
        if self.opponent and (self.tense or self.check.shift is not None):
            raise Refusal("An opposed check cannot be rolled under or be a tense moment.")

    @property
    def unrolled(self) -> Outcome | None:
        """The outcome where a threshold settles it with no roll."""
        check = self.check
        if check.threshold is None:
            return None
        if meets(self.standing, check.threshold):
            return "success"
        return "below-threshold" if check.dc is None or (check.passive and not self.acts) else None

    @property
    def roll(self) -> D20Check | UnderCheck:
        purpose = self.purpose or str(self.check)
        if self.check.shift is not None:
            return UnderCheck(purpose, (*self.parts, Addend(self.check.shift, "shift")), self.edge)
        dc = None if self.opponent else self.check.dc
        return D20Check(purpose, self.parts, dc, edge=self.edge, take=self.take, needs_total=dc is None)

    @property
    def opposing_roll(self) -> D20Check | None:
        if self.opponent is None:
            return None
        return D20Check(self.opponent.reason, (Addend(self.opponent.amount, ""),), None, needs_total=True)


class CheckResult(Struct, frozen=True):
    """How a check went. `lines` are its working; `total` and `face` are those of the last roll, if known."""

    outcome: Outcome
    lines: tuple[str, ...]
    total: int | None = None
    face: int | None = None


class Resolution(Struct, frozen=True):
    """A result, with what a tense moment leaves behind: its last scene and what was paid."""

    result: CheckResult
    scene: Suspense | None = None
    paid: int = 0


def meets(modifier: int, threshold: int) -> bool:
    return modifier >= threshold


def aid_check(purpose: str, parts: tuple[Addend, ...]) -> D20Check:
    """A helper's roll; passing it gives `AID_BONUS`."""
    return D20Check(purpose, parts, AID_DC)


def resolve(attempt: Attempt, dice: Dice) -> Resolution:
    """Reads any threshold, then rolls if there is anything to roll."""
    lines = _threshold_lines(attempt)
    if outcome := attempt.unrolled:
        return Resolution(CheckResult(outcome, lines))
    check, opposing, tense = attempt.roll, attempt.opposing_roll, attempt.tense

    def roll(dice: Dice) -> D20Result:
        return roll_under(check, dice) if isinstance(check, UnderCheck) else roll_check(check, dice)

    if tense:
        moment = play_tense(
            roll,
            dice,
            level=tense.level,
            trained=tense.trained,
            chance=check_chance(check),
            sides=tense.sides,
            faces=tense.faces,
            can_back_out=tense.can_back_out,
            paid_from=tense.paid_from,
        )
        result = result_of(moment.passed, moment.last, (*lines, *moment.lines))
        return Resolution(result, moment.scene if tense.trained else None, moment.paid)
    if opposing and isinstance(check, D20Check):
        won, last, working = roll_opposed(check, opposing, dice)
        return Resolution(result_of(won, last, (*lines, *working)))
    last = roll(dice)
    return Resolution(result_of(last.passed, last, (*lines, f"{last.working} ({last.source})")))


def result_of(passed: bool | None, last: D20Result, lines: tuple[str, ...]) -> CheckResult:
    outcome: Outcome = "backed-out" if passed is None else "success" if passed else "failure"
    return CheckResult(outcome, lines, last.total, last.face)


def _threshold_lines(attempt: Attempt) -> tuple[str, ...]:
    if attempt.check.threshold is None:
        return ()
    standing, threshold = signed(attempt.standing), signed(attempt.check.threshold)
    if attempt.unrolled == "success":
        return (f"{standing} meets the threshold of {threshold}, so no roll is needed",)
    below = f"{standing} is below the threshold of {threshold}"
    if attempt.unrolled is None:
        return (below,)
    if attempt.check.passive and not attempt.acts:
        return (f"{below}; nothing is rolled unless the player acts and the GM allows it",)
    return (f"{below}; the GM picks a DC or rules a failure",)
