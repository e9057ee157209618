"""A stored run, made ready to read and to play."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from closecall.campaign.checks.records import CheckRules
from closecall.campaign.runs.records import Run, RunDesk, Setup
from closecall.campaign.runs.referee import Manner
from closecall.errors import Refusal
from closecall.recent import Recent
from closecall.scenarios.board import Board
from closecall.scenarios.compiled import Compiled
from closecall.store.campaign import Campaign
from closecall.store.events import canonical, evolve
from closecall.store.log import Entry, Log
from closecall.store.texts import R, read_record

_compiled = Recent[tuple[Setup, Compiled]](8)
"""By the identity of the setup, which the store keeps until the record changes."""


def compile_setup(setup: Setup) -> Compiled:
    known = _compiled.keep(id(setup), lambda: (setup, Compiled(setup.scenario, setup.party, setup.opponents)))
    return known[1]


@dataclass(frozen=True)
class Live:
    run: Run
    setup: Setup
    desk: RunDesk

    @classmethod
    def load(cls, campaign: Campaign, run_id: str) -> "Live":
        run = campaign.require(Run, run_id)
        desk = campaign.get(RunDesk, run_id) or RunDesk(id=run_id)
        if desk.turn != run.turn:
            manner = Manner(tense_die=campaign.one(CheckRules).rules.tense_die)
            desk = replace(desk, turn=run.turn, actor="", manner=manner)
        return cls(run, campaign.require(Setup, run_id), desk)

    @cached_property
    def board(self) -> Board:
        compiled = compile_setup(self.setup)
        return Board(compiled, compiled.restored(self.run.values))

    def participant(self, participant_id: str) -> int | None:
        cast = self.board.compiled.cast
        return next((actor for actor, member in enumerate(cast) if member.id == participant_id), None)

    @cached_property
    def actor(self) -> int:
        """Whoever the GM picked; or the last to act, while they have more to do; or the next in turn."""
        picked, last = self.participant(self.desk.actor), self.participant(self.run.last_actor)
        if picked is not None:
            return picked
        if last is not None and next(self.board.options(last), None):
            return last
        return next((actor for actor in (self.board.next_actor(), last) if actor is not None), 0)


def playable(campaign: Campaign, run_id: str) -> Live | None:
    """None where the run is gone, or is too damaged to play."""
    try:
        live = Live.load(campaign, run_id)
        return live if live.board.compiled.cast else None
    except Refusal:
        return None


def entries_of(campaign: Campaign, run: Run) -> Iterator[Entry]:
    """The run's entries in the log, newest first."""
    log, number = Log(campaign), run.last_entry
    while entry := log.entry(number):
        yield entry
        number = entry.follows if entry.follows < number else 0


def states_of(campaign: Campaign, live: Live) -> Iterator[tuple[Entry, Live]]:
    """Each entry with the run as it left it, newest first, found by taking its events back."""
    for entry in entries_of(campaign, live.run):
        yield entry, live
        try:
            run, setup = _before(entry, live.run), _before(entry, live.setup)
        except Refusal:
            return
        if run is None or setup is None:
            return
        live = Live(run, setup, live.desk)


def _before(entry: Entry, record: R) -> R | None:
    events = [
        event.inverse() for event in reversed(entry.events) if event.record == f"{record.kind}/{record.id}"
    ]
    if not events:
        return record
    text = evolve(canonical(record), events)
    return None if text is None else read_record(text, type(record))
