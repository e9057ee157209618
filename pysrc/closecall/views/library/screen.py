"""The Prepare screen: the GM's scenarios, and the ways to start another."""

from msgspec import Struct

from closecall.campaign.library.records import DeletedScenario, LibrarySearch, Prepared
from closecall.designer.warnings import lacks
from closecall.scenarios.model import Scenario
from closecall.scenarios.shapes import ShapeKind
from closecall.views.frame.context import Context, Screen
from closecall.views.runs.overview import StartCard, runs_screen
from closecall.words import counted, day_of, listed

_RUNS_OFFERED = 6


class LibraryCard(Struct, frozen=True):
    """`lacks` is the first thing that keeps it a draft, if any."""

    id: str
    name: str
    about: str
    lacks: str


class LibraryScreen(Screen, frozen=True):
    search: str
    total: int
    scenarios: list[LibraryCard]
    more: int
    shapes: list[tuple[ShapeKind, str, str]]
    examples: list[StartCard]
    runs: list[StartCard]
    deleted: list[StartCard]


def library_screen(context: Context) -> LibraryScreen:
    search = context.campaign.one(LibrarySearch)
    library = sorted(context.campaign.all(Prepared), key=lambda one: (-one.edited, one.scenario.name))
    words = search.search.casefold().split()
    found = [one for one in library if not words or _matches(one.scenario, words)]
    starts = runs_screen(context._replace(subject=""))
    deleted = sorted(context.campaign.all(DeletedScenario), key=lambda one: -one.deleted)
    return LibraryScreen(
        search.search,
        len(library),
        [_card(prepared) for prepared in found[: search.shown]],
        len(found[search.shown :]),
        starts.shapes,
        starts.examples,
        [*starts.finished, *starts.open][:_RUNS_OFFERED],
        [StartCard(one.id, one.scenario.name, f"Deleted on {day_of(one.deleted)}") for one in deleted],
    )


def _matches(scenario: Scenario, words: list[str]) -> bool:
    names = [track.name for track in scenario.tracks] + [approach.name for approach in scenario.approaches]
    text = " ".join((scenario.name, scenario.summary, scenario.notes, *names)).casefold()
    return all(word in text for word in words)


def _card(prepared: Prepared) -> LibraryCard:
    scenario = prepared.scenario
    contents = [
        counted(len(scenario.approaches), "approach", "approaches"),
        counted(len(scenario.rules), "rule"),
        counted(len(scenario.endings), "ending"),
    ]
    lacking = next((str(problem) for problem in lacks(scenario)), "")
    return LibraryCard(prepared.id, scenario.name, scenario.summary or f"{listed(contents)}.", lacking)
