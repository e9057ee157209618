"""Changing the kind of a check or a run midway, with tallies and history carried over."""

from collections.abc import Mapping

from msgspec.structs import replace

from closecall.campaign.checks.situation import Situation
from closecall.campaign.frame.commands import Command, Rolling
from closecall.campaign.party.records import party_of
from closecall.campaign.runs.cast import MemberEdit
from closecall.campaign.runs.loaded import LoadedRun, compile_run
from closecall.campaign.runs.playing import act
from closecall.campaign.runs.records import MOST_HISTORY, stand_in
from closecall.campaign.runs.referee import RollOptions
from closecall.campaign.runs.steps import apply_ruling, log_step, start_run
from closecall.characters.model import Character, Id
from closecall.dice.sources import Dice
from closecall.rolls.written import MAX_FIGURE
from closecall.scenarios.board import Board
from closecall.scenarios.builtin import ROUND
from closecall.scenarios.compiled import NOBODY, needs_number
from closecall.scenarios.model import SkillRoll
from closecall.scenarios.parts import StepsTerm
from closecall.scenarios.rulings import Obstacle, opened_to_any_skill, with_obstacle, with_what_fits
from closecall.scenarios.shapes import (
    FAILURES,
    SHAPES,
    SUCCESSES,
    Shape,
    ShapeKind,
    default_shape,
    from_shape,
)
from closecall.store.transaction import Transaction
from closecall.words import listed

_SHAPE_NAMES = {name for name, _ in SHAPES.values()}


class GrowCheck(Command, frozen=True):
    """The check on screen becomes a complex test, in which everyone rolls what they would have rolled."""

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        now, usual = Situation(transaction), default_shape("successes")
        successes, failures, history = _tried_so_far(now)
        skill = now.setup.skill or "The check"
        goal, limit = max(usual.goal, successes + 1), max(usual.failures, failures + 1)
        scenario = opened_to_any_skill(from_shape(Shape("successes", goal, limit, (now.dc,), skill=skill)))
        scenario = replace(scenario, name=now.task.name or skill)
        party = [
            _rolling(one, skill, Situation(transaction, one.id).standing) for one in party_of(transaction)
        ]
        if now.character is None and (now.by_hand.modifier is not None or not party):
            party.insert(0, stand_in(_bounded(now.standing)))
        loaded = start_run(transaction, dice, scenario, party)
        board = loaded.board
        board.values[board.compiled.slot(SUCCESSES)] = successes
        board.values[board.compiled.slot(FAILURES)] = failures
        values = board.compiled.stored(board.values)
        run = replace(loaded.run, values=values, history=history, last_actor=now.character_id)
        log_step(transaction, run, f"{scenario.name} becomes a complex test")


def _tried_so_far(now: Situation) -> tuple[int, int, tuple[str, ...]]:
    """Successes, failures and history. A check with no name has only the roll that is still on the table."""
    task, last = now.task, now.results.check
    if not task.name and last and last.title == now.title:
        return (
            int(last.outcome == "success"),
            int(last.outcome == "failure"),
            (f"{last.title}: {last.lines[-1]}",),
        )
    return task.successes, task.failures, task.history[-MOST_HISTORY:]


def _bounded(modifier: int) -> int:
    return max(-MAX_FIGURE, min(modifier, MAX_FIGURE))


def _rolling(member: Character, skill: str, modifier: int) -> Character:
    if member.skill_modifier(skill) == modifier:
        return member
    return MemberEdit(modifier=_bounded(modifier), skill=skill).applied_to(member)


class OpenToAnySkill(Command, frozen=True):
    run: Id

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        loaded = LoadedRun.load(transaction, self.run)
        run_scenario = replace(loaded.run_scenario, scenario=opened_to_any_skill(loaded.scenario))
        apply_ruling(
            transaction, dice, loaded, run_scenario, "It becomes a complex test: any skill may be tried"
        )


class ImproviseObstacle(Rolling, frozen=True):
    """Adds the obstacle's rules, and has the present runner roll it."""

    run: Id
    obstacle: Obstacle

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        loaded = LoadedRun.load(transaction, self.run)
        runners = loaded.board.compiled.sides["character"]
        runner = loaded.actor if loaded.actor in runners else runners[0]
        scenario = with_obstacle(loaded.scenario, self.obstacle)
        ruled = apply_ruling(transaction, dice, loaded, replace(loaded.run_scenario, scenario=scenario), "")
        act(
            transaction,
            dice,
            ruled,
            scenario.approaches[-1],
            runner,
            RollOptions(bonus=loaded.controls.options.bonus),
        )


class ChangeKind(Command, frozen=True):
    run: Id
    kind: ShapeKind

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        loaded = LoadedRun.load(transaction, self.run)
        old = loaded.board
        before = loaded.scenario
        scenario = with_what_fits(from_shape(_carried_shape(old, self.kind, loaded.run.values)), before)
        if dropped := [one.name for one in before.rules if one not in scenario.rules]:
            transaction.lines.append(f"No longer applies: {listed(dropped)}")
        # Pursuers wait in the scenario, ids and all, in case it turns into a race again.
        opponents = loaded.run_scenario.opponents or tuple(
            replace(one, id=one.id or transaction.new_id()) for one in before.opponents or scenario.opponents
        )
        name = SHAPES[self.kind][0] if before.name in _SHAPE_NAMES else before.name
        scenario = replace(scenario, name=name, opponents=opponents)
        run_scenario = replace(
            loaded.run_scenario, scenario=scenario, opponents=opponents if scenario.opponent_goal else ()
        )
        new = compile_run(run_scenario)
        values = new.restored(loaded.run.values)
        tallies = _goal_tallies(old)
        for holder in new.holders(scenario.goal):
            values[new.slot(scenario.goal, holder)] = tallies.get(holder, max(tallies.values(), default=0))
        run = replace(
            loaded.run, values=new.stored(values, loaded.run.values), ended=None, turn=loaded.run.turn + 1
        )
        apply_ruling(
            transaction,
            dice,
            LoadedRun(run, run_scenario, loaded.controls),
            run_scenario,
            f"It becomes: {SHAPES[self.kind][0].lower()}",
        )


def _goal_tallies(board: Board) -> dict[int, int]:
    goal = board.compiled.scenario.goal
    return {holder: board.get(goal, holder) for holder in board.compiled.holders(goal)} if goal else {}


def _carried_shape(board: Board, kind: ShapeKind, stored: Mapping[str, int]) -> Shape:
    """The new kind, with the old numbers where they mean the same, and with room left to play."""
    compiled, shape = board.compiled, default_shape(kind)
    tallies = _goal_tallies(board)
    main = next(iter(board.listed_for(0)), None)
    if main and tallies and needs_number(main, passed=True) == (kind in ("degree", "race")):
        dc = board.check(main, 0).dc
        top = compiled.high[compiled.slot(compiled.scenario.goal, next(iter(tallies)))]
        shape = replace(shape, goal=top, dcs=shape.dcs if dc is None else (dc,))
        if isinstance(main.dc, StepsTerm):
            shape = replace(shape, dcs=main.dc.values)
    if main and isinstance(main.roll, SkillRoll) and main.roll.skills and kind != "successes":
        shape = replace(shape, skill=main.roll.skills[0])
    if (best := max(tallies.values(), default=0)) >= shape.goal:
        shape = replace(shape, goal=best + default_shape(kind).goal)
    if compiled.owners.get(FAILURES) == "shared":
        shape = replace(shape, failures=compiled.high[compiled.slot(FAILURES)])
    shape = replace(shape, failures=max(shape.failures, stored.get(f"/{FAILURES}", 0) + 1))
    return replace(shape, rounds=board.get(ROUND, NOBODY) + shape.rounds - 1)


SwitchingCommand = GrowCheck | OpenToAnySkill | ImproviseObstacle | ChangeKind
