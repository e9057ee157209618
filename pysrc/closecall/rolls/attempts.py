"""One attempt at a single check, whichever way it is tried."""

from typing import Literal

from msgspec import Struct

from closecall.dice.addends import Addend
from closecall.dice.sources import Dice, Suspense
from closecall.errors import Refusal
from closecall.rolls.asking import roll_check
from closecall.rolls.d20 import D20Check, Edge, Needs, RollResult, Take, UnderCheck
from closecall.rolls.opposed import roll_opposed
from closecall.rolls.tense import Tense, play_tense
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
    attack: bool = False
    needs: Needs = Needs()
    assumed: tuple[str, ...] = ()
    """What stands in for figures that nobody entered."""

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
        return D20Check(purpose, self.parts, dc, self.attack, self.edge, self.take, dc is None, self.needs)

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
    """`roll` is the one that settled it: None after a threshold, or backing out.

    A tense moment leaves its last scene, and what was paid.
    """

    result: CheckResult
    roll: RollResult | None = None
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
    if tense:
        moment = play_tense(check, tense, dice)
        last = moment.last
        result = CheckResult(
            "backed-out" if moment.backed_out else last.degree, (*lines, *moment.lines), last.total, last.face
        )
        return Resolution(
            result, None if moment.backed_out else last, moment.scene if tense.trained else None, moment.paid
        )
    if opposing and isinstance(check, D20Check):
        last, working = roll_opposed(check, opposing, dice)
    else:
        last = roll_check(check, dice)
        working = [f"{last.working} ({last.source})"]
    return Resolution(CheckResult(last.degree, (*lines, *working), last.total, last.face), last)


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
