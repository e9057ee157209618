"""The choice that maximises the chance of a full win, in every state that play can reach."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from closecall.odds.assumptions import Assumptions
from closecall.odds.methods.choosing import Chooser, Frontier
from closecall.odds.methods.spreading import Spreader
from closecall.odds.states.machine import Machine, Move, Step
from closecall.odds.states.survey import Survey
from closecall.odds.work import STATE_COST, Calculation, Meter, OverBudget
from closecall.scenarios.builtin import ROUND
from closecall.scenarios.compiled import Compiled

MOST_SOLVED = 100_000
"""How many states best play may look at."""
_MOST_EDGES = 300_000
_GAIN = 1e-14
"""Less than this is rounding, and must not draw the plan into a choice that only marks time."""


def has_choices(compiled: Compiled) -> bool:
    listed = [one for one in compiled.scenario.approaches if one.side == "character"]
    return sum(not one.only_when_called for one in listed) > 1 or any(one.offer for one in listed)


class _Option(NamedTuple):
    """A step, the chance that it wins outright, and the states where play goes on."""

    step: Step
    won: float
    onward: Frontier


class BestPlay:
    """Keeps the value of each state that it has solved, which covers the rest of a run as it goes on."""

    def __init__(self, compiled: Compiled, assumptions: Assumptions) -> None:
        self.machine = Machine(Survey(compiled, assumptions.rounds))
        self._chooser = Chooser(self.machine, assumptions)
        self._last_round = assumptions.rounds
        layout = self.machine.layout
        self._relevant = ~(layout.summary - layout.ending_code)
        self._wins = {place for place, one in enumerate(compiled.scenario.endings, 1) if one.result == "win"}
        self._values: dict[int, float] = {}
        self._steps: dict[int, Step] = {}
        self._most_values = MOST_SOLVED

    def forget(self) -> None:
        self._values, self._steps = {}, {}

    def make_room(self) -> None:
        """Call before each position, so that what is kept never costs it any of its own budget."""
        if len(self._values) > MOST_SOLVED:
            self.forget()
        self._most_values = len(self._values) + MOST_SOLVED

    def sort(self, frontier: Frontier, meter: Meter) -> Calculation[dict[Step, Frontier]]:
        groups: dict[Step, Frontier] = {}
        for state, mass in frontier.items():
            if state & self._relevant not in self._steps:
                yield from self._solve(state & self._relevant, meter)
            groups.setdefault(self._steps[state & self._relevant], {})[state] = mass
            if meter.due(STATE_COST):
                yield meter.progress
        return groups

    def choices(self, values: Sequence[int] | None, meter: Meter) -> Calculation[dict[str, float]]:
        """The chance of a win after each approach open to the character who is next, where one is."""
        machine = self.machine
        opening = machine.opening if values is None else []
        start = yield from self._option(
            machine.rest, [machine.settle, *opening], machine.state_of(values), meter
        )
        chances: dict[str, float] = {}
        if list(start.onward.values()) != [1.0]:
            return chances
        (state,) = start.onward
        decision = yield from self._chooser.decisions.at(state, meter)
        for move in self._free_moves(decision.moves):
            step = machine.attempt(move)
            option = yield from self._option(step, [step], state, meter)
            for onward in option.onward:
                if onward not in self._values:
                    yield from self._solve(onward, meter)
            chances[move.approach] = max(_worth(option, self._values), chances.get(move.approach, 0.0))
        return chances

    def _free_moves(self, moves: Iterable[Move]) -> list[Move]:
        """The moves that are the party's to choose, each with and without buying off a failure."""
        approaches = self.machine.compiled.approaches
        free = [move for move in moves if approaches[move.approach].side == "character"]
        offers = ((move, approaches[move.approach].offer) for move in free)
        return free + [move._replace(buys_off=not offer.assume_taken) for move, offer in offers if offer]

    def _options(self, state: int, meter: Meter) -> Calculation[list[_Option]]:
        """What `turns` would do comes first, so that it is taken among equals."""
        machine = self.machine
        decision = yield from self._chooser.decisions.at(state, meter)
        usual = yield from decision.at(state, meter)
        if usual is machine.rest:
            last = self._last_round and machine.reader(state).get(ROUND) >= self._last_round
            option = yield from self._option(
                usual, machine.closing + ([] if last else machine.opening), state, meter
            )
            return [option._replace(onward={}) if last else option]
        options = []
        for step in dict.fromkeys([usual, *map(machine.attempt, self._free_moves(decision.moves))]):
            options.append((yield from self._option(step, [step], state, meter)))  # noqa: PERF401
        return options

    def _option(self, choice: Step, steps: Iterable[Step], state: int, meter: Meter) -> Calculation[_Option]:
        settle, ending_code, spreader = self.machine.settle, self.machine.layout.ending_code, Spreader(meter)
        won, frontier = 0.0, {state: 1.0}
        for step in steps:
            for one in dict.fromkeys((step, settle)):
                reached: Frontier = {}
                yield from spreader.spread(one, frontier, reached)
                frontier = {}
                for after, mass in reached.items():
                    if not after & ending_code:
                        frontier[after & self._relevant] = frontier.get(after & self._relevant, 0.0) + mass
                    elif after & ending_code in self._wins:
                        won += mass
                if meter.due(2 * STATE_COST + 2 * len(reached)):
                    yield meter.progress
        return _Option(choice, won, frontier)

    def _solve(self, root: int, meter: Meter) -> Calculation[None]:
        """A path-based search for strongly connected states, which solves each group as it closes."""
        values = self._values
        open_states: list[tuple[int, list[_Option]]] = []
        places: dict[int, int] = {}
        group_starts: list[int] = []
        path: list[tuple[int, list[int]]] = [(-1, [root])]
        edges = 0
        while path:
            place, waiting = path[-1]
            if not waiting:
                path.pop()
                if group_starts and group_starts[-1] == place:
                    group = open_states[group_starts.pop() :]
                    del open_states[place:]
                    yield from self._solve_group(group, meter)
                    for state, options in group:
                        del places[state]
                        edges -= sum(len(option.onward) for option in options)
            elif (state := waiting.pop()) in places:
                while group_starts[-1] > places[state]:
                    group_starts.pop()
            elif state not in values:
                options = yield from self._options(state, meter)
                onward = [one for option in options for one in option.onward]
                edges += len(onward)
                if edges > _MOST_EDGES or len(values) + len(places) > self._most_values:
                    raise OverBudget
                places[state] = len(open_states)
                group_starts.append(len(open_states))
                path.append((len(open_states), [one for one in onward if one not in values]))
                open_states.append((state, options))

    def _solve_group(self, group: list[tuple[int, list[_Option]]], meter: Meter) -> Calculation[None]:
        """Raises each value from 0 until none moves. A choice changes only for a gain, so none loops idly."""
        known = {state: 0.0 for state, _ in group}
        steps = {state: options[0].step for state, options in group}
        loops = len(group) > 1 or any(group[0][0] in option.onward for option in group[0][1])
        moving = True
        while moving:
            moving = False
            for state, options in reversed(group):
                for option in options:
                    worth = option.won
                    for onward, chance in option.onward.items():
                        worth += chance * (known[onward] if onward in known else self._values[onward])
                    if worth > known[state] * (1 + _GAIN):
                        known[state], steps[state], moving = worth, option.step, loops
                    if meter.due(STATE_COST + len(option.onward)):
                        yield meter.progress
        self._values |= known
        self._steps |= steps


def _worth(option: _Option, values: dict[int, float]) -> float:
    return option.won + sum(chance * values[state] for state, chance in option.onward.items())
