"""Charts that compare the ways of making the check on screen."""

from collections.abc import Callable

from msgspec import Struct

from closecall.campaign.checks.records import CheckSetup
from closecall.campaign.checks.situation import Situation
from closecall.odds.comparisons import Curves, tense_by_level, threshold_cliff, ways_by_dc
from closecall.rolls.attempts import Attempt
from closecall.rolls.d20 import Addend
from closecall.rolls.written import Check
from closecall.views.frame.context import Context, Screen
from closecall.words import number, percent, signed


class CheckCurve(Struct, frozen=True):
    name: str
    chances: list[float]


class CheckChart(Struct, frozen=True):
    """`reading` gives the figures at the marked point in words."""

    title: str
    axis: str
    labels: list[str]
    series: list[CheckCurve]
    marked: int | None
    reading: str


class CheckChartsScreen(Screen, frozen=True):
    setup: CheckSetup
    modifier: int
    level: int
    dc: int
    charts: list[CheckChart]


def check_charts_screen(context: Context) -> CheckChartsScreen:
    now = Situation(context.campaign)
    setup, modifier, die = now.setup, now.standing, now.rules.tense_die
    dc = now.dc
    if setup.way == "under":
        roll, rolled = Attempt(now.check, now.own_parts(now.modifier), edge=setup.edge), now.name
    else:
        parts = now.own_parts(now.rolled_modifier)
        roll = Attempt(Check(dc=dc), (Addend(sum(part.amount for part in parts), ""),), edge=setup.edge)
        rolled = f"{signed(roll.parts[0].amount)} against DC {number(dc)}"
    charts = [
        curves_chart(
            f"Each way of trying, at {signed(modifier)}",
            "DC",
            ways_by_dc(modifier, setup.edge, now.rules.tries),
            dc,
        ),
        curves_chart(
            f"The cliff at a threshold of {signed(setup.threshold)}, with DC {number(dc)} below it",
            "Modifier",
            threshold_cliff(setup.threshold, dc),
            modifier,
            signed,
        ),
        curves_chart(f"Tense moments with a d{die}: {rolled}", "Level", tense_by_level(roll, die), now.level),
    ]
    return CheckChartsScreen(setup, now.modifier.amount, now.level, dc, charts)


def curves_chart(
    title: str, axis: str, curves: Curves, here: int | None, label: Callable[[int], str] = number
) -> CheckChart:
    points = list(next(iter(curves.values())))
    series = [
        CheckCurve(name, [float(chance) for chance in curve.values()]) for name, curve in curves.items()
    ]
    labels = [label(point) for point in points]
    if here is None or here not in points:
        return CheckChart(title, axis, labels, series, None, "")
    figures = "; ".join(f"{name}: {percent(curve[here])}" for name, curve in curves.items())
    return CheckChart(title, axis, labels, series, points.index(here), f"{axis} {label(here)}. {figures}.")
