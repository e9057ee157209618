"""The list of runs, and everything that one can be started from."""

import heapq

from msgspec import Struct

from closecall.campaign.library.records import Prepared
from closecall.campaign.party.records import party_of
from closecall.campaign.runs.records import Run, Setup
from closecall.scenarios.shapes import SHAPES, ShapeKind
from closecall.scenarios.shipped import EXAMPLES, example
from closecall.views.frame.context import Context, Screen
from closecall.views.runs.run import RESULTS
from closecall.words import day_of, listed

MOST_FINISHED = 12
MOST_PREPARED = 6


class Card(Struct, frozen=True):
    id: str
    name: str
    text: str


class RunsScreen(Screen, frozen=True):
    open: list[Card]
    shapes: list[tuple[ShapeKind, str, str]]
    prepared: list[Card]
    examples: list[Card]
    finished: list[Card]
    more_finished: int
    has_party: bool


def runs_screen(context: Context) -> RunsScreen:
    """The subject "all" lists every finished run."""
    campaign = context.campaign
    runs = sorted(campaign.all(Run), key=lambda run: (run.played, run.last_entry), reverse=True)
    finished = [run for run in runs if run.ended]
    listed_finished = finished if context.subject == "all" else finished[:MOST_FINISHED]

    def cards(its_runs: list[Run]) -> list[Card]:
        return [_card(run, setup) for run in its_runs if (setup := campaign.get(Setup, run.id))]

    prepared = heapq.nlargest(MOST_PREPARED, campaign.all(Prepared), key=lambda record: record.edited)
    return RunsScreen(
        open=cards([run for run in runs if not run.ended]),
        shapes=[(kind, name, text) for kind, (name, text) in SHAPES.items()],
        prepared=[Card(record.id, record.scenario.name, record.scenario.summary) for record in prepared],
        examples=[Card(name, example(name).name, example(name).summary) for name in EXAMPLES],
        finished=cards(listed_finished),
        more_finished=len(finished) - len(listed_finished),
        has_party=bool(party_of(campaign)),
    )


def _card(run: Run, setup: Setup) -> Card:
    if run.ended:
        state = f"{RESULTS[run.ended.result]}: {run.ended.name}"
    else:
        state = listed([member.name for member in setup.party])
    return Card(run.id, setup.scenario.name, f"{state}. {day_of(run.played)}")
