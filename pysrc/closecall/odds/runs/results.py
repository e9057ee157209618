"""The odds of a scenario, and the tally that the solvers fill in to make them."""

from collections import defaultdict
from math import nextafter, sqrt
from typing import Literal

from msgspec import Struct

from closecall.odds.runs.assumptions import Assumptions, Plan, described, has_own_goals
from closecall.odds.runs.layout import Layout
from closecall.odds.runs.survey import Survey
from closecall.scenarios.compiled import Compiled
from closecall.words import percent

LengthUnit = Literal["round", "check"]

NEGLIGIBLE = 1e-12
"""A count stops once no more than this share of runs is still going."""
MOST_LENGTH = 2000
"""Or else after this many rounds or checks."""
_ALMOST_CERTAIN = nextafter(1.0, 0.0)
_Z_95 = 1.96


class ScenarioOdds(Struct, frozen=True, kw_only=True):
    """Every chance is from 0 to 1. `damage` and `downs` are in party order.

    `success` counts full wins only. `unfinished` is the share of runs that reach no ending in the count.
    `lengths` gives the chance of ending in each round, or after each number of further checks.
    An estimate has a `margin`, within which each chance lies 19 times in 20. `complete` says that nothing
    possible was missed, so that a chance of 0 or 1 is certain. `choices` is the chance of a win after each
    approach that is open now, under `best-play`.
    """

    success: float
    exact: bool
    plan: Plan
    unfinished: float
    endings: dict[str, float]
    events: dict[str, float]
    lengths: dict[int, float]
    length_unit: LengthUnit
    damage: list[float]
    downs: list[float]
    margin: float
    complete: bool
    assumption: str
    choices: dict[str, float] = {}


def chance_words(odds: ScenarioOdds, chance: float) -> str:
    """One of the chances in `odds`. An estimate has no decimals, and only certainty reads 100% or 0%."""
    if not odds.exact:
        return "<1%" if chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"
    return percent(chance if odds.complete else min(max(chance, NEGLIGIBLE), _ALMOST_CERTAIN))


def length_unit(compiled: Compiled, assumptions: Assumptions) -> LengthUnit:
    """Rounds where they mean something at the table, and checks where they do not."""
    timed = compiled.counts_rounds or assumptions.rounds or compiled.sides["opponent"]
    return "round" if timed or has_own_goals(compiled.scenario) else "check"


class Tally:
    """How runs came out. `finals` is keyed by an ending's place from 1, or 0, and the marks of a state."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.finals: dict[tuple[int, int], float] = defaultdict(float)
        self.lengths: dict[int, float] = defaultdict(float)
        self.damage: dict[int, float] = defaultdict(float)
        self.downs: list[float] | None = None
        """Given by a solver whose marks do not show who went down."""
        self.complete = True

    def end(self, verdict: int, state: int, length: int, mass: float) -> None:
        if verdict > len(self.layout.compiled.scenario.endings):
            self.leave(state, mass)
        else:
            self.finals[verdict, state & self.layout.summary] += mass
            self.lengths[length] += mass

    def leave(self, state: int, mass: float) -> None:
        self.finals[0, state & self.layout.summary] += mass

    def odds(self, survey: Survey, assumptions: Assumptions, runs: int = 0) -> ScenarioOdds:
        """`runs` is how many were simulated, where the figures are estimates."""
        scenario = survey.compiled.scenario
        total = sum(self.finals.values())
        wins = {place for place, ending in enumerate(scenario.endings, 1) if ending.result == "win"}
        return ScenarioOdds(
            success=self._share([verdict in wins for verdict, _ in self.finals]),
            exact=not runs,
            plan=assumptions.plan,
            unfinished=self._ending_share(0),
            endings={one.name: self._ending_share(place) for place, one in enumerate(scenario.endings, 1)},
            events={
                rule.name: self._mark_share(mark)
                for rule, mark in zip(survey.events, self.layout.event_marks, strict=True)
            },
            lengths={length: mass / total for length, mass in sorted(self.lengths.items())},
            length_unit=length_unit(survey.compiled, assumptions),
            damage=[self.damage[actor] / total for actor in survey.compiled.sides["character"]],
            downs=self.downs or [self._mark_share(mark) for mark in self.layout.down_marks],
            margin=_Z_95 * sqrt(0.25 / runs) if runs else 0.0,
            complete=self.complete and not runs,
            assumption=described(assumptions, scenario),
        )

    def _ending_share(self, place: int) -> float:
        return self._share([verdict == place for verdict, _ in self.finals])

    def _mark_share(self, mark: int) -> float:
        return self._share([bool(marks & mark) for _, marks in self.finals])

    def _share(self, counted: list[bool]) -> float:
        """Exactly 1 only where nothing else happened, whatever the rounding."""
        if all(counted):
            return 1.0
        part = sum(mass for mass, counts in zip(self.finals.values(), counted, strict=True) if counts)
        return min(part / sum(self.finals.values()), _ALMOST_CERTAIN)
