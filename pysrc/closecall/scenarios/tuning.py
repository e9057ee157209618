"""Making a whole scenario harder or easier."""

from collections.abc import Iterator

from msgspec.structs import replace

from closecall.scenarios.model import Approach, NoRoll, Scenario
from closecall.scenarios.parts import MOST, StepsTerm, Sum, Term, Value, terms_of


def move_dcs(scenario: Scenario, by: int) -> Scenario:
    """Every DC that the party rolls against, raised by `by`. Opponents and hazards keep theirs."""
    approaches = tuple(
        replace(one, dc=_with_move(one.dc, by)) if one.dc is not None and _is_tuned(one) else one
        for one in scenario.approaches
    )
    return replace(scenario, approaches=approaches)


def has_dcs(scenario: Scenario) -> bool:
    return any(one.dc is not None and _is_tuned(one) for one in scenario.approaches)


def written_dcs(scenario: Scenario) -> list[tuple[str, int]]:
    """The approaches that the party can choose whose DC starts at a plain number, with that number."""
    return [(name, steps[0]) for name, steps in _first_terms(scenario)]


def dc_span(scenario: Scenario) -> tuple[int, int]:
    """The lowest and the highest of the `written_dcs`, every step included."""
    numbers = [dc for _, first in _first_terms(scenario) for dc in first]
    return min(numbers, default=MOST), max(numbers, default=0)


def _first_terms(scenario: Scenario) -> Iterator[tuple[str, tuple[int, ...]]]:
    for one in scenario.approaches:
        if one.dc is not None and _is_tuned(one) and not one.only_when_called:
            for first in terms_of(one.dc)[:1]:
                if isinstance(first, int | StepsTerm):
                    yield one.name, first.values if isinstance(first, StepsTerm) else (first,)


def _is_tuned(approach: Approach) -> bool:
    return approach.side == "character" and not approach.is_hazard and not isinstance(approach.roll, NoRoll)


def _with_move(dc: Value, by: int) -> Value:
    if not by:
        return dc
    terms = list(terms_of(dc))
    place = next((place for place, term in enumerate(terms) if isinstance(term, int | StepsTerm)), None)
    if place is None:
        terms.append(by)
    elif (moved := _moved(terms[place], by)) == 0 and place:
        del terms[place]
    else:
        terms[place] = moved
    floor = dc.floor if isinstance(dc, Sum) else None
    if floor is None:
        return terms[0] if len(terms) == 1 else Sum(tuple(terms))
    return Sum(tuple(terms), _bounded(floor + by))


def _moved(term: Term, by: int) -> Term:
    if isinstance(term, StepsTerm):
        return replace(term, values=tuple(_bounded(value + by) for value in term.values))
    return _bounded(term + by) if isinstance(term, int) else term


def _bounded(number: int) -> int:
    return max(-MOST, min(MOST, number))
