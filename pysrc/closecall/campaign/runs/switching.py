"""Switching gears midway, with tallies and history carried over."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from closecall.campaign.draft import Command, Draft, Rolling
from closecall.campaign.referee import Manner
from closecall.campaign.runs.live import Live, compile_setup
from closecall.campaign.runs.playing import act
from closecall.campaign.runs.records import MOST_HISTORY, stand_in
from closecall.campaign.runs.steps import log_step, rule, start_run
from closecall.checks.characters import Id, Modifier
from closecall.dice.sources import Dice
from closecall.scenarios.board import Board
from closecall.scenarios.builtin import ROUND
from closecall.scenarios.compiled import NOBODY, needs_number
from closecall.scenarios.gears import Obstacle, opened_to_any_skill, with_obstacle
from closecall.scenarios.model import SkillRoll
from closecall.scenarios.parts import Label
from closecall.scenarios.shapes import (
    FAILURES,
    MOST_GOAL,
    SHAPES,
    SUCCESSES,
    Shape,
    ShapeKind,
    default_shape,
    from_shape,
)

Tally = Annotated[int, Meta(ge=0, lt=MOST_GOAL)]


class GrowCheck(Command, frozen=True):
    """A single check becomes a complex test. `modifier` is for when there is no party."""

    name: Label = ""
    skill: Label = ""
    dc: int = 15
    successes: Tally = 0
    failures: Tally = 0
    history: tuple[str, ...] = ()
    modifier: Modifier = 0

    def decide(self, draft: Draft, dice: Dice) -> None:
        usual = default_shape("successes")
        shape = replace(
            usual,
            goal=max(usual.goal, self.successes + 1),
            failures=max(usual.failures, self.failures + 1),
            dcs=(self.dc,),
            skill=self.skill,
        )
        scenario = opened_to_any_skill(from_shape(shape))
        scenario = replace(scenario, name=self.name or self.skill or scenario.name)
        live = start_run(draft, dice, scenario, draft.party() or [stand_in(self.modifier)])
        board = live.board
        board.values[board.compiled.slot(SUCCESSES)] = self.successes
        board.values[board.compiled.slot(FAILURES)] = self.failures
        run = replace(
            live.run, values=board.compiled.stored(board.values), history=self.history[-MOST_HISTORY:]
        )
        log_step(draft, run, f"{scenario.name} becomes a complex test")


class OpenToAnySkill(Command, frozen=True):
    run: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        setup = replace(live.setup, scenario=opened_to_any_skill(live.setup.scenario))
        rule(draft, dice, live, setup, "It becomes a complex test: any skill may be tried")


class ImproviseObstacle(Rolling, frozen=True):
    """Adds the obstacle's rules, and has the present runner roll it."""

    run: Id
    obstacle: Obstacle

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        runners = live.board.compiled.sides["character"]
        runner = live.actor if live.actor in runners else runners[0]
        scenario = with_obstacle(live.setup.scenario, self.obstacle)
        ruled = rule(draft, dice, live, replace(live.setup, scenario=scenario), "")
        act(draft, dice, ruled, scenario.approaches[-1], runner, Manner(bonus=live.desk.manner.bonus))


class ChangeKind(Command, frozen=True):
    run: Id
    kind: ShapeKind

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        old = live.board
        scenario = from_shape(_carried_shape(old, self.kind))
        opponents = live.setup.opponents or tuple(
            replace(one, id=draft.new_id()) for one in scenario.opponents
        )
        setup = replace(live.setup, scenario=scenario, opponents=opponents if scenario.opponent_goal else ())
        new = compile_setup(setup)
        values = new.restored(live.run.values)
        tallies = _goal_tallies(old)
        for holder in new.holders(scenario.goal):
            values[new.slot(scenario.goal, holder)] = tallies.get(holder, max(tallies.values(), default=0))
        run = replace(live.run, values=new.stored(values), ended=None, turn=live.run.turn + 1)
        rule(draft, dice, Live(run, setup, live.desk), setup, f"It becomes: {SHAPES[self.kind][0].lower()}")


def _goal_tallies(board: Board) -> dict[int, int]:
    goal = board.compiled.scenario.goal
    return {holder: board.get(goal, holder) for holder in board.compiled.holders(goal)} if goal else {}


def _carried_shape(board: Board, kind: ShapeKind) -> Shape:
    """The new kind, with the old numbers where they mean the same, and with room left to play."""
    compiled, shape = board.compiled, default_shape(kind)
    tallies = _goal_tallies(board)
    main = next(iter(board.listed_for(0)), None)
    if main and tallies and needs_number(main, passed=True) == (kind in ("degree", "race")):
        dc = board.check(main, 0).dc
        top = compiled.high[compiled.slot(compiled.scenario.goal, next(iter(tallies)))]
        shape = replace(shape, goal=top, dcs=shape.dcs if dc is None else (dc,))
    if main and isinstance(main.roll, SkillRoll) and main.roll.skills and kind != "successes":
        shape = replace(shape, skill=main.roll.skills[0])
    if (best := max(tallies.values(), default=0)) >= shape.goal:
        shape = replace(shape, goal=best + default_shape(kind).goal)
    if compiled.owners.get(FAILURES) == "shared":
        shape = replace(shape, failures=max(compiled.high[compiled.slot(FAILURES)], board.get(FAILURES) + 1))
    return replace(shape, rounds=board.get(ROUND, NOBODY) + shape.rounds - 1)


SwitchingCommand = GrowCheck | OpenToAnySkill | ImproviseObstacle | ChangeKind
