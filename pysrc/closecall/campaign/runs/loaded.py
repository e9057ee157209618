"""A stored run, made ready to read and to play."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from closecall.campaign.checks.records import CheckRules
from closecall.campaign.runs.records import Run, RunControls, RunScenario
from closecall.campaign.runs.referee import RollOptions
from closecall.errors import Refusal
from closecall.recent import Recent
from closecall.scenarios.board import Board
from closecall.scenarios.compiled import Compiled
from closecall.scenarios.model import Scenario
from closecall.store.campaign import Campaign
from closecall.store.events import evolve
from closecall.store.log import Entry, Log
from closecall.store.records import Record
from closecall.store.texts import read_record

_compiled = Recent[tuple[RunScenario, Compiled]](8)
"""By the identity of the `RunScenario`, which the store keeps until the record changes."""


def compile_run(run_scenario: RunScenario) -> Compiled:
    known = _compiled.keep(
        id(run_scenario),
        lambda: (run_scenario, Compiled(run_scenario.scenario, run_scenario.party, run_scenario.opponents)),
    )
    return known[1]


@dataclass(frozen=True)
class LoadedRun:
    run: Run
    run_scenario: RunScenario
    controls: RunControls

    @classmethod
    def load(cls, campaign: Campaign, run_id: str) -> "LoadedRun":
        run = campaign.require(Run, run_id)
        controls = campaign.get(RunControls, run_id) or RunControls(id=run_id)
        if controls.turn != run.turn:
            options = RollOptions(tense_die=campaign.one(CheckRules).rules.tense_die)
            controls = replace(controls, turn=run.turn, actor="", options=options)
        return cls(run, campaign.require(RunScenario, run_id), controls)

    @property
    def scenario(self) -> Scenario:
        return self.run_scenario.scenario

    @cached_property
    def board(self) -> Board:
        compiled = compile_run(self.run_scenario)
        return Board(compiled, compiled.restored(self.run.values))

    def participant(self, participant_id: str) -> int | None:
        cast = self.board.compiled.cast
        return next((actor for actor, member in enumerate(cast) if member.id == participant_id), None)

    @cached_property
    def actor(self) -> int:
        """Whoever the GM picked; or the last to act, while they have more to do; or the next in turn."""
        picked, last = self.participant(self.controls.actor), self.participant(self.run.last_actor)
        if picked is not None:
            return picked
        if last is not None and next(self.board.options(last), None):
            return last
        return next((actor for actor in (self.board.next_actor(), last) if actor is not None), 0)


def playable(campaign: Campaign, run_id: str) -> LoadedRun | None:
    """None where the run is gone, or is too damaged to play."""
    try:
        loaded = LoadedRun.load(campaign, run_id)
        return loaded if loaded.board.compiled.cast else None
    except Refusal:
        return None


def entries_of(campaign: Campaign, run: Run) -> Iterator[Entry]:
    """The run's entries in the log, newest first."""
    log, number = Log(campaign), run.last_entry
    while entry := log.entry(number):
        yield entry
        number = entry.follows if entry.follows < number else 0


def states_of(campaign: Campaign, loaded: LoadedRun) -> Iterator[tuple[Entry, LoadedRun]]:
    """Each entry with the run as it left it, newest first, found by taking its events back."""
    runs, run_scenarios = (_earlier(campaign, kind, loaded.run) for kind in (Run, RunScenario))
    for entry in entries_of(campaign, loaded.run):
        yield entry, loaded
        run, run_scenario = next(runs, None), next(run_scenarios, None)
        if not (isinstance(run, Run) and isinstance(run_scenario, RunScenario)):
            return
        loaded = LoadedRun(run, run_scenario, loaded.controls)


def _earlier(campaign: Campaign, kind: type[Record], run: Run) -> Iterator[Record | None]:
    """One of a run's records before each of its entries. Events fit the stored text, of whatever version."""
    name, text, record = (
        f"{kind.kind}/{run.id}",
        campaign.store.text(campaign.key(kind, run.id)),
        campaign.get(kind, run.id),
    )
    with suppress(Refusal):
        for entry in entries_of(campaign, run):
            if events := [event.inverse() for event in reversed(entry.events) if event.record == name]:
                text = evolve(text, events)
                record = None if text is None else read_record(text, kind)
            yield record
