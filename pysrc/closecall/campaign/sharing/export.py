"""Taking something out of a campaign to share it."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from msgspec.structs import replace

from closecall.campaign.checks.records import CheckForm
from closecall.campaign.library.records import Prepared
from closecall.campaign.notes.records import NotePage
from closecall.campaign.party.records import party_of
from closecall.campaign.runs.loaded import Live, entries_of
from closecall.campaign.runs.records import MOST_HISTORY
from closecall.campaign.sharing.shared import (
    AnyShared,
    SharedCheck,
    SharedNotes,
    SharedParty,
    SharedRun,
    SharedScenario,
)
from closecall.errors import Refusal
from closecall.store.campaign import Campaign

Shareable = Literal["party", "scenario", "notes", "check", "run"]


def packed(campaign: Campaign, what: Shareable, subject: str) -> AnyShared:
    """`subject` is the thing's id, where there can be several."""
    match what:
        case "party":
            if not party_of(campaign):
                raise Refusal("There is no party to share yet.", "missing")
            return SharedParty(tuple(party_of(campaign)))
        case "scenario":
            return SharedScenario(campaign.require(Prepared, subject).scenario)
        case "notes":
            return SharedNotes(replace(campaign.require(NotePage, subject), id="", position=0))
        case "check":
            return SharedCheck(replace(campaign.one(CheckForm).setup, character=""))
        case "run":
            return _packed_run(campaign, Live.load(campaign, subject))


def abridged(shared: AnyShared) -> Iterator[AnyShared]:
    """Ever shorter versions that play the same: a run can do without its older history."""
    while isinstance(shared, SharedRun) and (history := shared.run.history):
        shared = replace(shared, run=replace(shared.run, history=history[len(history) // 3 + 1 :]))
        yield shared


def _packed_run(campaign: Campaign, live: Live) -> SharedRun:
    titles = [entry.title for entry in islice(entries_of(campaign, live.run), MOST_HISTORY)]
    history = (*live.run.history, *reversed(titles))[-MOST_HISTORY:]
    unread = tuple(posted for posted in live.run.posted if posted.id not in live.desk.read)
    run = replace(live.run, id="", posted=unread, history=history, last_entry=0, played=0)
    return SharedRun(replace(live.setup, id=""), run)
