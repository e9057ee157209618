"""Whose turn it is, and what the plans that look only at progress have them do."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from closecall.odds.assumptions import Assumptions, has_own_goals
from closecall.odds.states.machine import Machine, Move, Step
from closecall.odds.states.memory import Memo
from closecall.odds.states.recorder import Recorder
from closecall.odds.states.survey import never_lowers
from closecall.odds.work import CHANGE_COST, PLAY_COST, STATE_COST, Calculation, Meter
from closecall.scenarios.builtin import DOWN

Frontier = dict[int, float]
"""States with their chances or, in a simulation, the number of runs in each."""

_TIE = 1e-12


class Policy(Protocol):
    def sort(self, frontier: Frontier, meter: Meter) -> Calculation[dict[Step, Frontier]]:
        """The states by the step that comes next, which is `rest` where the round is played out."""


class Decision(Memo[Step]):
    """The choice among `moves`, which is empty where nobody can act."""

    def __init__(self, chooser: "Chooser", moves: tuple[Move, ...]) -> None:
        super().__init__(chooser.machine.memory, partial(chooser.choose, moves))
        self.moves = moves


class Chooser:
    """The `turns` and `best-roller` plans. Among equals they take the first in the list."""

    def __init__(self, machine: Machine, assumptions: Assumptions) -> None:
        self.machine = machine
        scenario = machine.compiled.scenario
        self.decisions = Memo(machine.memory, self._decision)
        self._pin = assumptions.pin
        self._rolls_for_others = assumptions.plan == "best-roller" and not has_own_goals(scenario)
        changes = {one.name: machine.survey.goal_changes(one) for one in scenario.approaches}
        self._advancing = {name for name, own in changes.items() if own}
        self._never_back = {name for name, own in changes.items() if all(map(never_lowers, own))}
        self._by_moves: dict[tuple[Move, ...], Decision] = {}

    def sort(self, frontier: Frontier, meter: Meter) -> Calculation[dict[Step, Frontier]]:
        groups: dict[Step, Frontier] = {}
        decisions = self.decisions
        for state, mass in frontier.items():
            decision = decisions.known.get(state & decisions.mask) or (yield from decisions.at(state, meter))
            step = decision.known.get(state & decision.mask) or (yield from decision.at(state, meter))
            if step in groups:
                groups[step][state] = mass
            else:
                groups[step] = {state: mass}
            if meter.due(STATE_COST):
                yield meter.progress
        return groups

    def _decision(self, state: int, meter: Meter) -> Calculation[tuple[Decision, int]]:
        board = self.machine.reader(state)
        actor = board.next_actor()
        moves = () if actor is None else self._moves(board, actor)
        if meter.due(PLAY_COST * (2 + len(moves))):
            yield meter.progress
        decision = self._by_moves.get(moves)
        if decision is None:
            decision = self.machine.memory.keep(self._by_moves, moves, Decision(self, moves), size=8)
        return decision, board.reads

    def _moves(self, board: Recorder, actor: int) -> tuple[Move, ...]:
        moves = [Move(approach.name, actor, actor) for approach in board.options(actor)]
        if self._rolls_for_others and board.compiled.side(actor) == "character":
            others = [one for one in board.in_play(board.compiled.sides["character"]) if one != actor]
            moves += [
                Move(approach.name, actor, roller)
                for approach in board.listed_for(actor)
                if approach.who != "group" and approach.actions <= board.actions_left(actor)
                for roller in others
                if board.closed_by(approach, roller) is None
            ]
        return tuple([move for move in moves if move.approach == self._pin] or moves)

    def choose(self, moves: tuple[Move, ...], state: int, meter: Meter) -> Calculation[tuple[Step, int]]:
        """The most expected progress or, where nothing open helps the goal, whatever best opens the way."""
        machine = self.machine
        if len(moves) < 2:
            return (machine.attempt(moves[0]) if moves else machine.rest), 0
        advancing = [move for move in moves if move.approach in self._advancing]
        if len(advancing) == 1 and advancing[0].approach in self._never_back:
            return machine.attempt(advancing[0]), 0
        best, progress, reads = yield from self._most_progress(advancing, state, meter)
        others = [move for move in moves if move.approach not in self._advancing]
        if best is None or (progress < -_TIE and others):
            best, further_reads = yield from self._most_promise(others, state, meter)
            reads |= further_reads
        return machine.attempt(best), reads

    def _goal_slot(self, move: Move) -> int:
        compiled = self.machine.compiled
        return compiled.slot(self.machine.survey.goal(compiled.approaches[move.approach]), move.actor)

    def _most_progress(
        self, moves: Sequence[Move], state: int, meter: Meter
    ) -> Calculation[tuple[Move | None, float, int]]:
        best, most, reads = None, 0.0, 0
        for move in moves:
            if move.approach in self._advancing:
                slot, step = self._goal_slot(move), self.machine.attempt(move)
                goal = self.machine.layout.fields[slot]
                branching = yield from step.at(state, meter)
                progress = sum(
                    chance * (goal.read(update.applied(state)) - goal.read(state))
                    for chance, mask, _, update in branching.branches
                    if mask & goal.bits
                )
                reads |= step.mask | self.machine.layout.touches.get(slot, 0)
                if best is None or progress > most + _TIE:
                    best, most = move, progress
                if meter.due(CHANGE_COST + STATE_COST * len(branching.branches)):
                    yield meter.progress
        return best, most, reads

    def _most_promise(self, moves: Sequence[Move], state: int, meter: Meter) -> Calculation[tuple[Move, int]]:
        """Free actions come last among equals, or one could be repeated for ever."""
        approaches = self.machine.compiled.approaches
        moves = sorted(moves, key=lambda move: not approaches[move.approach].actions)
        best, most, reads = moves[0], None, 0
        if self.machine.survey.goal(approaches[best.approach]):
            for move in moves:
                promise, read = yield from self._promise(move, state, meter)
                reads |= read
                if most is None or promise > most + _TIE:
                    best, most = move, promise
        return best, reads

    def _promise(self, move: Move, state: int, meter: Meter) -> Calculation[tuple[float, int]]:
        """The progress from a move's rules and from the actor's next action, leaving damage aside."""
        machine, layout = self.machine, self.machine.layout
        slot = self._goal_slot(move)
        goal, reads = layout.fields[slot], layout.touches.get(slot, 0)
        health = 0
        for member in range(len(machine.compiled.cast)):
            health |= layout.touches.get(machine.compiled.slot(DOWN, member), 0)
        reached = {state: 1.0}
        for step in (machine.attempt(move), machine.settle):
            before, reached = reached, {}
            for one, mass in before.items():
                branching = yield from step.at(one, meter)
                for chance, mask, _, update in branching.branches:
                    reads |= mask & ~health
                    after = update.applied(one) & ~health | state & health
                    reached[after] = reached.get(after, 0.0) + mass * chance
                    if meter.due(CHANGE_COST):
                        yield meter.progress
            reads |= step.mask
        promise = 0.0
        for after, mass in reached.items():
            board = machine.reader(after)
            follow_ups = [
                Move(approach.name, move.actor, move.actor)
                for approach in board.listed_for(move.actor)
                if board.closed_by(approach, move.actor) is None
            ]
            _, progress, read = yield from self._most_progress(follow_ups, after, meter)
            promise += mass * (goal.read(after) - goal.read(state) + max(progress, 0.0))
            reads |= board.reads | read
            if meter.due(PLAY_COST):
                yield meter.progress
        return promise, reads
