"""Estimating the odds from seeded runs, where there are too many states to count."""

from collections.abc import Sequence

from closecall.odds.assumptions import Assumptions
from closecall.odds.figures import ScenarioOdds
from closecall.odds.methods.choosing import Chooser, Frontier
from closecall.odds.methods.joint import Walk
from closecall.odds.methods.spreading import Sampler
from closecall.odds.methods.tally import Tally
from closecall.odds.states.machine import Machine
from closecall.odds.states.survey import Survey
from closecall.odds.work import Calculation, Meter

MOST_RUNS = 4000
_FIRST_BATCH = 100
_BATCH = 650
_BUDGET = 6_000_000
"""No further batch starts that would take the work past this."""


class _Batch(Walk):
    """Runs can stand still by chance, so only the budget tells that they go nowhere."""

    def is_over(self, before: Frontier, frontier: Frontier) -> bool:
        if over := self.is_endless(before, frontier):
            self.leave(frontier)
        return over

    def is_endless(self, before: Frontier, frontier: Frontier) -> bool:
        return self.meter.spent > 2 * _BUDGET


def simulate(
    survey: Survey, assumptions: Assumptions, values: Sequence[int] | None
) -> Calculation[ScenarioOdds]:
    """Starts from empty caches, so that the same position always gets the same runs."""
    machine, meter = Machine(survey, sampling=True), Meter()
    chooser, sampler, tally = Chooser(machine, assumptions), Sampler(meter, machine, 0), Tally(machine.layout)
    runs, batch = 0, _FIRST_BATCH
    while batch >= _FIRST_BATCH:
        spent = meter.spent
        yield from _Batch(machine, chooser, assumptions, sampler, tally).run(values, batch)
        runs += batch
        affordable = batch * (_BUDGET - meter.spent) // (meter.spent - spent)
        batch = min(_BATCH, MOST_RUNS - runs, affordable)
        meter.progress = max(runs / MOST_RUNS, min(1.0, meter.spent / _BUDGET))
    return tally.odds(survey, assumptions, runs)
