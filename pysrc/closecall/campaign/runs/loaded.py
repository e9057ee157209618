"""A stored run, made ready to read and to play."""

from collections.abc import Iterator
from contextlib import suppress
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
from closecall.store.events import evolve
from closecall.store.log import Entry, Log
from closecall.store.records import Record
from closecall.store.texts import read_record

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
    runs, setups = (_earlier(campaign, kind, live.run) for kind in (Run, Setup))
    for entry in entries_of(campaign, live.run):
        yield entry, live
        run, setup = next(runs, None), next(setups, None)
        if not (isinstance(run, Run) and isinstance(setup, Setup)):
            return
        live = Live(run, setup, live.desk)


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
