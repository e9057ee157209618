"""Whole scenarios from a name, a line or a file, and their odds: what `closecall` exports of them."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from closecall.checks.characters import Character
from closecall.checks.notation import within_limit
from closecall.errors import Refusal
from closecall.formats import MOST_BYTES
from closecall.odds.runs.assumptions import MOST_ROUNDS, PLANS, Assumptions, Plan
from closecall.odds.runs.figures import ScenarioOdds
from closecall.scenarios import loading
from closecall.scenarios.compiled import Compiled
from closecall.scenarios.model import Scenario
from closecall.scenarios.notation import parse_test
from closecall.scenarios.shapes import from_shape
from closecall.words import listed

_EXAMPLE_OR_FILE = re.compile(r"[a-z]+(-[a-z]+)+|.*\.json", re.IGNORECASE)


def names_scenario(text: str) -> bool:
    """Whether `text` is meant for `load_scenario`, even if it is a missing file or a misspelt example."""
    if _example_name(text) in loading.EXAMPLES:
        return True
    # `Path.is_file` raises on a long text.
    return bool(_EXAMPLE_OR_FILE.fullmatch(text) or os.path.isfile(text) or parse_test(text))  # noqa: PTH113


def load_scenario(source: str | os.PathLike[str]) -> Scenario:
    """An example by its name, a test such as "5 before 3, DC 25", or a scenario file."""
    if isinstance(source, str):
        if (name := _example_name(source)) in loading.EXAMPLES:
            return loading.example(name)
        if test := parse_test(source):
            return from_shape(test.shape)
    try:
        with Path(source).open("rb") as file:
            return loading.load_scenario(file.read(MOST_BYTES + 1))
    except OSError as error:
        examples = listed(loading.EXAMPLES)
        raise Refusal(
            f"{source} cannot be read: {error.strerror}. The examples are {examples}.", "missing"
        ) from error


def _example_name(text: str) -> str:
    return "-".join(text.casefold().split()).removeprefix("the-")


def scenario_odds(
    scenario: Scenario,
    party: Sequence[int | Character],
    *,
    against: Sequence[int | Character] | None = None,
    plan: Plan = "turns",
    pin: str = "",
    rounds: int | None = None,
) -> ScenarioOdds:
    """The odds from the start. A number stands for someone with that modifier for everything.

    `against` replaces the scenario's opponents. `pin` names an approach to take whenever it is open, and
    `rounds` is the last round counted.
    """
    # Late, since a program that only rolls dice never needs the solver.
    from closecall.odds.runs.solver import Solver
    from closecall.odds.runs.work import finished

    if not party:
        raise Refusal("The odds need a party of at least one.", "missing")
    if plan not in PLANS:
        raise Refusal(f"The plan is {listed(list(PLANS), 'or')}.")
    if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
        raise Refusal(f"The count can stop after round 1 to {MOST_ROUNDS}.", "limit")
    if against and all(approach.side != "opponent" for approach in scenario.approaches):
        raise Refusal(f"“{scenario.name}” has nothing for opponents to do.")
    opponents = None if against is None else cast_of(against, "Opponent")
    compiled = Compiled(scenario, cast_of(party, "Character"), opponents)
    return finished(Solver(compiled, Assumptions(plan, pin, rounds)).odds())


def cast_of(members: Sequence[int | Character], noun: str) -> list[Character]:
    return [
        member
        if isinstance(member, Character)
        else Character(f"{noun} {place}", modifier=within_limit(member, "A modifier"))
        for place, member in enumerate(members, 1)
    ]
