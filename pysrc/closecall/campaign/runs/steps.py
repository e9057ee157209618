"""What every command on a run does: play it, then write down what came of it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from closecall.campaign.frame.navigation import go
from closecall.campaign.runs.loaded import Live, compile_setup
from closecall.campaign.runs.records import MOST_NOTICES, Ended, Posted, Run, RunDesk, Setup
from closecall.campaign.runs.referee import TableReferee
from closecall.characters.model import Character
from closecall.dice.sources import Dice
from closecall.scenarios.differences import differences
from closecall.scenarios.model import Ending, Scenario
from closecall.scenarios.play import Play
from closecall.store.transaction import Draft

Step = Callable[[Play], Ending | None]


def played(draft: Draft, live: Live, referee: TableReferee, step: Step) -> Run:
    """The run after a step. The step's working, and a line of what it changed, go into the draft."""
    compiled = live.board.compiled
    play = Play(compiled, list(live.board.values), referee)
    ending = step(play)
    draft.lines += referee.lines
    if referee.tense_ending:
        draft.put(referee.tense_ending)
    if changed := differences(live.board, play):
        draft.lines.append(". ".join(changed))
    draft.lines += [notice.line for notice in referee.notices]
    ended = live.run.ended
    if not (ended and ended.by_hand):
        ended = Ended(ending.name, ending.result, ending.text) if ending else None
    if ended and ended != live.run.ended:
        draft.lines.append(f"It ends: {ended.name}")
    posted = (*live.run.posted, *(Posted(draft.new_id(), notice) for notice in referee.notices))
    values = compiled.stored(play.values, live.run.values)
    return replace(live.run, values=values, ended=ended, posted=posted[-MOST_NOTICES:])


def log_step(draft: Draft, run: Run, title: str) -> None:
    draft.title, draft.follows = title, run.last_entry
    draft.topic = draft.require(Setup, run.id).scenario.name
    draft.put(replace(run, last_entry=draft.log.done + 1, played=draft.now))


def rule(draft: Draft, dice: Dice, live: Live, setup: Setup, title: str) -> Live:
    """Logs a ruling that changes the scenario or the cast, which may end the run or reopen it."""
    draft.put(setup)
    ruled = Live(live.run, setup, live.desk)
    run = played(draft, ruled, TableReferee(ruled.board.compiled, dice), Play.ending)
    # A tally above a lowered top is only cut when play goes on, so that a slip of the finger can be mended.
    run = replace(run, values=run.values | live.run.values)
    log_step(draft, run, title)
    return Live(run, setup, live.desk)


def start_run(
    draft: Draft,
    dice: Dice,
    scenario: Scenario,
    party: Sequence[Character],
    opponents: Sequence[Character] | None = None,
) -> Live:
    """Starts a clean run on copies of the scenario and the cast, and opens it."""
    run_id = draft.new_id()
    if opponents is None:
        opponents = [replace(opponent, id=draft.new_id()) for opponent in scenario.opponents]
    setup = Setup(scenario, tuple(party), tuple(opponents), id=run_id)
    referee = TableReferee(compile_setup(setup), dice)
    draft.put(setup)
    desk = RunDesk(id=run_id)
    run = played(draft, Live(Run(id=run_id), setup, desk), referee, Play.begin)
    log_step(draft, run, f"Start {scenario.name}")
    go(draft, "run", run_id)
    return Live(run, setup, desk)
