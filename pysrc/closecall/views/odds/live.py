"""The odds of a run as it stands, and how they have swung."""

from hashlib import sha256
from itertools import islice, pairwise
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from closecall.campaign.odds.commands import odds_desk
from closecall.campaign.odds.records import LiveOdds, OddsDesk
from closecall.campaign.runs.loaded import Live, states_of
from closecall.errors import Refusal
from closecall.odds.assumptions import Assumptions
from closecall.odds.figures import ScenarioOdds
from closecall.odds.solver import Solver
from closecall.odds.work import Task, portion
from closecall.recent import Recent
from closecall.store.campaign import Campaign
from closecall.views.frame.context import Context
from closecall.views.odds.figures import headline, odds_figures
from closecall.views.odds.panel import OddsPanel, assumed, odds_panel
from closecall.words import percent

MOST_SWING_STEPS = 60

_solvers = Recent[Solver](1)
_known = Recent[ScenarioOdds](400)
"""By position, so that undo and the swing chart find what play has already worked out."""


class Swing(Struct, frozen=True):
    labels: list[str]
    chances: list[float]
    biggest: str


class RunOdds(Struct, frozen=True):
    """An ended run has only its swing."""

    panel: OddsPanel
    hidden: bool
    ended: bool
    swing: Swing | None
    swing_progress: float


class _Position(NamedTuple):
    setup: bytes
    assumptions: Assumptions
    values: tuple[int, ...]


class _Point(NamedTuple):
    title: str
    chance: float
    words: str


def run_odds(context: Context, live: Live) -> RunOdds:
    campaign, scenario = context.campaign, live.setup.scenario
    desk, hidden = odds_desk(campaign, live.run.id), campaign.one(LiveOdds).hidden
    position = _position(live, desk)
    odds, progress = None, 0.0
    if not live.run.ended and (desk.open or not hidden):
        odds = _known.get(position)
        progress = 1.0 if odds else context.jobs.want(position, lambda: _odds(live, position)).progress
    swing = None
    if desk.open:
        swing = context.jobs.want((position, live.run.last_entry), lambda: _swing(campaign, live, desk))
    actor = live.board.next_actor()
    next_up = "" if actor is None else live.board.compiled.cast[actor].name
    figures = (
        odds_figures(odds, position.assumptions, scenario, live.setup.party, next_up=next_up, midway=True)
        if odds
        else None
    )
    return RunOdds(
        odds_panel(desk, scenario, figures, progress),
        hidden,
        live.run.ended is not None,
        swing.result if swing else None,
        swing.progress if swing else 0.0,
    )


def _position(live: Live, desk: OddsDesk) -> _Position:
    # Only a digest of the setup is kept, since every position would otherwise hold its own copy.
    setup = sha256(msgspec.json.encode(live.setup)).digest()
    return _Position(setup, assumed(desk, live.setup.scenario), tuple(live.board.values))


def _odds(live: Live, position: _Position) -> Task[ScenarioOdds]:
    odds = _known.get(position)
    if odds is None:
        solver = _solvers.keep(position[:2], lambda: Solver(live.board.compiled, position.assumptions))
        odds = yield from solver.odds(position.values)
    return _known.keep(position, lambda: odds)


def _swing(campaign: Campaign, live: Live, desk: OddsDesk) -> Task[Swing]:
    """Worked out from the log, so it is as right after an undo or a reload as before.

    All its points share one plan: that of the latest, for as far back as that plan can be worked out.
    """
    states = []
    for state in islice(states_of(campaign, live), MOST_SWING_STEPS + 1):
        states.append(state)
        yield 0.0
    points: list[_Point] = []
    plan = None
    for done, (entry, then) in enumerate(states):
        if then.run.ended:
            chance = float(then.run.ended.result in ("win", "bypassed"))
            points.insert(0, _Point(entry.title, chance, percent(chance)))
            continue
        try:
            position = _position(then, desk)
        except Refusal:
            break
        odds = yield from portion(_odds(then, position), done / len(states), (done + 1) / len(states))
        if plan not in (None, odds.plan):
            break
        plan = odds.plan
        desk = replace(desk, assumptions=replace(desk.assumptions, plan=plan))
        points.insert(0, _Point(entry.title, odds.success, headline(odds)))
        yield (done + 1) / len(states)
    swings = [pair for pair in pairwise(points) if pair[0].words != pair[1].words]
    biggest = ""
    if swings:
        before, after = max(swings, key=lambda pair: abs(pair[1].chance - pair[0].chance))
        biggest = f"The biggest swing was from {before.words} to {after.words} ({after.title})."
    return Swing([str(step) for step in range(len(points))], [point.chance for point in points], biggest)
