"""Commands for the library of scenarios and for the designer."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from closecall.campaign.frame.commands import Command
from closecall.campaign.frame.navigation import go
from closecall.campaign.library.records import SHELF_SIZE, Drawing, Headcount, Prepared, Shelf, StandIns
from closecall.campaign.party.records import party_of
from closecall.campaign.runs.records import Setup
from closecall.characters.model import Id, Modifier
from closecall.designer.editing import Edit, apply_edit, what_is_new
from closecall.dice.sources import Dice
from closecall.reading.challenges.published import draft_from_text
from closecall.reading.notes import skills_of
from closecall.scenarios.model import Scenario
from closecall.scenarios.parts import Label
from closecall.scenarios.shapes import SHAPES, ShapeKind, default_shape, from_shape
from closecall.scenarios.shipped import example
from closecall.store.transaction import Draft
from closecall.words import unused_name


def shelve(draft: Draft, scenario: Scenario, verb: str) -> str:
    """Adds a scenario to the library under a name of its own, and gives its id."""
    taken = [prepared.scenario.name for prepared in draft.all(Prepared)]
    name = unused_name(scenario.name, taken)
    prepared = Prepared(replace(scenario, name=name), draft.now, id=draft.new_id())
    draft.put(prepared)
    draft.put(Shelf())
    draft.title = f"{verb} {name}"
    return prepared.id


def design(draft: Draft, scenario: Scenario) -> None:
    go(draft, "design", shelve(draft, scenario, "Prepare"))


class PrepareEmpty(Command, frozen=True):
    def decide(self, draft: Draft, dice: Dice) -> None:
        design(draft, Scenario("New scenario"))


class PrepareShape(Command, frozen=True):
    kind: ShapeKind

    def decide(self, draft: Draft, dice: Dice) -> None:
        # A shape names itself by its numbers, which are about to be changed.
        design(draft, replace(from_shape(default_shape(self.kind)), name=SHAPES[self.kind][0]))


class PrepareExample(Command, frozen=True):
    example: Label

    def decide(self, draft: Draft, dice: Dice) -> None:
        design(draft, example(self.example))


class PrepareFromText(Command, frozen=True):
    text: str

    def decide(self, draft: Draft, dice: Dice) -> None:
        design(draft, draft_from_text(self.text, skills_of(party_of(draft))))


class KeepRun(Command, frozen=True):
    """Prepares a run's scenario as it now stands, with the GM's rulings and its opponents."""

    run: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        setup = draft.require(Setup, self.run)
        opponents = tuple(replace(opponent, id="") for opponent in setup.opponents)
        design(draft, replace(setup.scenario, opponents=opponents))


class CopyScenario(Command, frozen=True):
    scenario: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        shelve(draft, draft.require(Prepared, self.scenario).scenario, "Copy as")


class DeleteScenario(Command, frozen=True):
    scenario: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        draft.title = f"Delete {draft.require(Prepared, self.scenario).scenario.name}"
        draft.delete(Prepared, self.scenario)


class SearchLibrary(Command, frozen=True):
    search: Annotated[str, Meta(max_length=4000)]

    def decide(self, draft: Draft, dice: Dice) -> None:
        draft.put(Shelf(self.search))


class ShowMoreScenarios(Command, frozen=True):
    def decide(self, draft: Draft, dice: Dice) -> None:
        shelf = draft.one(Shelf)
        draft.put(replace(shelf, shown=shelf.shown + SHELF_SIZE))


class SetStandIns(Command, frozen=True):
    """Changes whichever is given."""

    count: Headcount | None = None
    modifier: Modifier | None = None

    def decide(self, draft: Draft, dice: Dice) -> None:
        now = draft.one(StandIns)
        draft.put(StandIns(self.count or now.count, now.modifier if self.modifier is None else self.modifier))


class OpenBlank(Command, frozen=True):
    """Opens a blank's menu or, with no blank, closes it."""

    scenario: Id
    blank: Label = ""

    def decide(self, draft: Draft, dice: Dice) -> None:
        draft.put(Drawing(self.scenario, self.blank))


class EditScenario(Command, frozen=True):
    scenario: Id
    edit: Edit

    def decide(self, draft: Draft, dice: Dice) -> None:
        prepared = draft.require(Prepared, self.scenario)
        scenario, title, is_partial = apply_edit(prepared.scenario, self.edit)
        save(draft, prepared, scenario, title)
        if not is_partial:
            added, unwritten = what_is_new(prepared.scenario, scenario)
            draft.put(Drawing(self.scenario, unwritten, added))
        elif not self.edit.choice:
            draft.merges = f"{self.scenario} {self.edit.blank}"


def save(draft: Draft, prepared: Prepared, scenario: Scenario, title: str) -> None:
    """An edit that changes nothing is no step, and leaves the record as it was."""
    if scenario != prepared.scenario:
        draft.put(replace(prepared, scenario=scenario, edited=draft.now))
        draft.title, draft.topic = title, scenario.name


LibraryCommand = (
    PrepareEmpty
    | PrepareShape
    | PrepareExample
    | PrepareFromText
    | KeepRun
    | CopyScenario
    | DeleteScenario
    | SearchLibrary
    | ShowMoreScenarios
    | SetStandIns
    | OpenBlank
    | EditScenario
)
