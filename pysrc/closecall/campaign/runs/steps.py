"""What every command on a run does: play it, then write down what came of it."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from closecall.campaign.frame.navigation import go
from closecall.campaign.runs.loaded import LoadedRun, compile_run
from closecall.campaign.runs.records import MOST_NOTICES, Ended, Posted, Run, RunControls, RunScenario
from closecall.campaign.runs.referee import AskingReferee
from closecall.characters.model import Character
from closecall.dice.sources import Dice
from closecall.scenarios.differences import differences
from closecall.scenarios.model import Ending, Scenario
from closecall.scenarios.play import Play
from closecall.store.transaction import Transaction

Step = Callable[[Play], Ending | None]


def played(transaction: Transaction, loaded: LoadedRun, referee: AskingReferee, step: Step) -> Run:
    """The run after a step. The step's working, and a line of what it changed, go into the transaction."""
    compiled = loaded.board.compiled
    play = Play(compiled, list(loaded.board.values), referee)
    ending = step(play)
    transaction.lines += referee.lines
    if referee.tense_ending:
        transaction.put(referee.tense_ending)
    if changed := differences(loaded.board, play):
        transaction.lines.append(". ".join(changed))
    transaction.lines += [notice.line for notice in referee.notices]
    ended = loaded.run.ended
    if not (ended and ended.by_hand):
        ended = Ended(ending.name, ending.result, ending.text) if ending else None
    if ended and ended != loaded.run.ended:
        transaction.lines.append(f"It ends: {ended.name}")
    posted = (*loaded.run.posted, *(Posted(transaction.new_id(), notice) for notice in referee.notices))
    values = compiled.stored(play.values, loaded.run.values)
    return replace(loaded.run, values=values, ended=ended, posted=posted[-MOST_NOTICES:])


def log_step(transaction: Transaction, run: Run, title: str) -> None:
    transaction.title, transaction.follows = title, run.last_entry
    transaction.topic = transaction.require(RunScenario, run.id).scenario.name
    transaction.put(replace(run, last_entry=transaction.log.done + 1, played=transaction.now))


def apply_ruling(
    transaction: Transaction, dice: Dice, loaded: LoadedRun, run_scenario: RunScenario, title: str
) -> LoadedRun:
    """Logs a ruling that changes the scenario or the cast, which may end the run or reopen it."""
    transaction.put(run_scenario)
    ruled = LoadedRun(loaded.run, run_scenario, loaded.controls)
    run = played(transaction, ruled, AskingReferee(ruled.board.compiled, dice), Play.ending)
    # A tally above a lowered top is only cut when play goes on, so that a slip of the finger can be mended.
    run = replace(run, values=run.values | loaded.run.values)
    log_step(transaction, run, title)
    return LoadedRun(run, run_scenario, loaded.controls)


def start_run(
    transaction: Transaction,
    dice: Dice,
    scenario: Scenario,
    party: Sequence[Character],
    opponents: Sequence[Character] | None = None,
) -> LoadedRun:
    """Starts a clean run on copies of the scenario and the cast, and opens it."""
    run_id = transaction.new_id()
    if opponents is None:
        opponents = [replace(opponent, id=transaction.new_id()) for opponent in scenario.opponents]
    run_scenario = RunScenario(scenario, tuple(party), tuple(opponents), id=run_id)
    referee = AskingReferee(compile_run(run_scenario), dice)
    transaction.put(run_scenario)
    controls = RunControls(id=run_id)
    run = played(transaction, LoadedRun(Run(id=run_id), run_scenario, controls), referee, Play.begin)
    log_step(transaction, run, f"Start {scenario.name}")
    go(transaction, "run", run_id)
    return LoadedRun(run, run_scenario, controls)
