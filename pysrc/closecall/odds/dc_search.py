"""A scenario's chance as its DCs move, and the move that comes nearest to a chance that the GM wants."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from closecall.characters.model import Character
from closecall.odds.assumptions import Assumptions
from closecall.odds.figures import ScenarioOdds
from closecall.odds.solver import Solver
from closecall.odds.work import Task, portion, timed
from closecall.scenarios.compiled import Compiled
from closecall.scenarios.model import Scenario
from closecall.scenarios.tuning import shift_dcs, written_dcs

MOST_SHIFT = 30
_REACH = 5
_MOST_POINTS = 16
_FEWEST_POINTS = 4
_CURVE_SLICES = 6000
"""A curve has fewer points where each is slow, so that together they take about this many slices."""
_SAME = 1e-9


class Ladder:
    """The odds from the start for each shift of the party's DCs, each worked out once."""

    def __init__(
        self,
        scenario: Scenario,
        party: Sequence[Character],
        opponents: Sequence[Character] | None,
        assumptions: Assumptions,
    ) -> None:
        self.rungs: dict[int, ScenarioOdds] = {}
        easiest = min((dc for _, dc in written_dcs(scenario)), default=MOST_SHIFT)
        self.shifts = range(-max(0, min(easiest, MOST_SHIFT)), MOST_SHIFT + 1)
        """The shifts worth trying: none takes a DC below 0."""
        self._scenario = scenario
        self._cast = party, opponents
        self._assumptions = assumptions
        self._slices = 1
        """How long the odds as they stand took to work out."""

    def odds(self, shift: int = 0) -> Task[ScenarioOdds]:
        if shift not in self.rungs:
            # Where best play is out of reach as things stand, every rung falls back alike.
            plan = (yield from self.odds()).plan if shift else self._assumptions.plan
            compiled = Compiled(shift_dcs(self._scenario, shift), *self._cast)
            yield 0.0
            task = Solver(compiled, replace(self._assumptions, plan=plan)).odds()
            self.rungs[shift], slices = yield from timed(task)
            if not shift:
                self._slices += slices
        return self.rungs[shift]

    def curve(self, towards: int) -> Task[dict[int, float]]:
        """The chance of a win for the shifts around 0 and around `towards`, and those between."""
        low, high = min(-_REACH, towards - 2), max(_REACH, towards + 2)
        yield from portion(self.odds(), 0.0, 0.0)
        points = max(_FEWEST_POINTS, min(_MOST_POINTS, _CURVE_SLICES // self._slices))
        stride = 1 + (high - low) // points
        shifts = [shift for shift in self.shifts if low <= shift <= high and shift % stride == 0]
        for done, shift in enumerate(shifts):
            yield from portion(self.odds(shift), done / len(shifts), (done + 1) / len(shifts))
        return {shift: self.rungs[shift].success for shift in shifts}

    def shift_for(self, target: float) -> Task[int]:
        """The smallest shift whose chance is nearest to `target`, taking higher DCs to be harder."""
        easier = (yield from portion(self.odds(), 0.0, 0.1)).success < target
        shifts = range(0, self.shifts.start - 1, -1) if easier else range(self.shifts.stop)
        sign = 1 if easier else -1
        past = yield from portion(self._first(shifts, lambda chance: sign * (chance - target) >= 0), 0.1, 0.7)
        nearest: list[float] = []
        for shift in shifts[max(0, past - 1) : past + 1]:
            nearest.append((yield from portion(self.odds(shift), 0.7, 0.7)).success)  # noqa: PERF401
        best = min(nearest, key=lambda chance: abs(chance - target))
        if past < len(shifts) and best == nearest[-1] != nearest[0]:
            return shifts[past]
        search = self._first(shifts[:past], lambda chance: sign * (chance - best) >= -_SAME)
        return shifts[(yield from portion(search, 0.7, 1.0))]

    def _first(self, shifts: range, reached: Callable[[float], bool]) -> Task[int]:
        """The place of the first shift whose chance has reached something, or the length where none has."""
        low, high, done = 0, len(shifts), 0.0
        while low < high:
            # Small shifts are the likeliest, so the search doubles outwards before it halves.
            middle = min((low + high) // 2, max(2, 2 * (low - 1)))
            start, done = done, done + (1 - done) / 3
            odds = yield from portion(self.odds(shifts[middle]), start, done)
            low, high = (low, middle) if reached(odds.success) else (middle + 1, high)
        return low
