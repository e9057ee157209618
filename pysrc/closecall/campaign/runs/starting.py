"""Commands that set a run up and start it."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from closecall.campaign.frame.commands import Command, Rolling
from closecall.campaign.frame.navigation import go
from closecall.campaign.library.records import Prepared
from closecall.campaign.odds.records import OddsDesk
from closecall.campaign.party.records import party_of
from closecall.campaign.runs.cast import MemberEdit, newcomer
from closecall.campaign.runs.records import Setup, Staging, stand_in
from closecall.campaign.runs.steps import start_run
from closecall.characters.model import Character, Id, Modifier
from closecall.characters.samples import SAMPLE_PARTY
from closecall.characters.skills import Ability
from closecall.dice.sources import Dice
from closecall.formats import as_valid
from closecall.scenarios.adjustable import with_dial, with_racing_ability
from closecall.scenarios.model import Scenario
from closecall.scenarios.parts import Label
from closecall.scenarios.shapes import MOST_GOAL, SHAPES, Shape, ShapeKind, default_shape, from_shape
from closecall.scenarios.shipped import example
from closecall.scenarios.validation import require_playable
from closecall.store.campaign import Campaign
from closecall.store.transaction import Draft


def stage(draft: Draft, scenario: Scenario, shape: Shape | None = None) -> None:
    """Opens the set-up screen on a scenario."""
    require_playable(scenario)
    draft.put(Staging(scenario, shape))
    draft.delete(OddsDesk)
    go(draft, "staging")


def on_offer(campaign: Campaign, staging: Staging) -> list[Character]:
    """Who could take part."""
    return list(SAMPLE_PARTY) if staging.use_sample else party_of(campaign)


def staged_party(campaign: Campaign, staging: Staging) -> list[Character]:
    present = [member for member in on_offer(campaign, staging) if member.id not in staging.absent]
    return present or [stand_in(staging.modifier)]


class StageShape(Command, frozen=True):
    kind: ShapeKind

    def decide(self, draft: Draft, dice: Dice) -> None:
        shape = default_shape(self.kind)
        stage(draft, from_shape(shape), shape)


class StageExample(Command, frozen=True):
    example: Label

    def decide(self, draft: Draft, dice: Dice) -> None:
        stage(draft, example(self.example))


class StagePrepared(Command, frozen=True):
    scenario: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        stage(draft, draft.require(Prepared, self.scenario).scenario)


class ChangeShape(Command, frozen=True):
    """`changes` are fields of the staged `Shape`."""

    changes: dict[str, Any]

    def decide(self, draft: Draft, dice: Dice) -> None:
        staging = draft.require(Staging)
        shape = as_valid(msgspec.to_builtins(staging.shape or Shape()) | self.changes, Shape, "number")
        draft.put(reshaped(staging, shape))


def reshaped(staging: Staging, shape: Shape) -> Staging:
    scenario = replace(from_shape(shape), opponents=staging.scenario.opponents)
    return replace(staging, shape=shape, scenario=scenario)


class TurnStagedDial(Command, frozen=True):
    dial: Label
    value: Annotated[int, Meta(ge=1, le=MOST_GOAL)]

    def decide(self, draft: Draft, dice: Dice) -> None:
        staging = draft.require(Staging)
        draft.put(replace(staging, scenario=with_dial(staging.scenario, self.dial, self.value)))


class SetStagedAbility(Command, frozen=True):
    ability: Ability

    def decide(self, draft: Draft, dice: Dice) -> None:
        staging = draft.require(Staging)
        shape = staging.shape and replace(staging.shape, ability=self.ability)
        draft.put(replace(staging, shape=shape, scenario=with_racing_ability(staging.scenario, self.ability)))


class SetStagedParty(Command, frozen=True):
    """Changes whichever is given. `toggle` takes a character out, or puts them back in."""

    toggle: Id = ""
    use_sample: bool | None = None
    modifier: Modifier | None = None

    def decide(self, draft: Draft, dice: Dice) -> None:
        staging = draft.require(Staging)
        if self.toggle:
            staging = replace(staging, absent=tuple(sorted(set(staging.absent) ^ {self.toggle})))
        if self.use_sample is not None:
            staging = replace(staging, use_sample=self.use_sample)
        draft.put(staging if self.modifier is None else replace(staging, modifier=self.modifier))


class SetStagedOpponent(Command, frozen=True):
    """Edits or removes the opponent at `position`. A position past the last adds one."""

    position: Annotated[int, Meta(ge=0)]
    edit: MemberEdit | None = None
    remove: bool = False

    def decide(self, draft: Draft, dice: Dice) -> None:
        staging = draft.require(Staging)
        opponents = list(staging.scenario.opponents)
        if self.remove:
            del opponents[self.position : self.position + 1]
        elif self.position >= len(opponents):
            opponents.append(newcomer("opponent", staging.scenario.opponents, ""))
        elif self.edit:
            opponents[self.position] = self.edit.applied_to(opponents[self.position])
        draft.put(replace(staging, scenario=replace(staging.scenario, opponents=tuple(opponents))))


class StartStaged(Rolling, frozen=True):
    def decide(self, draft: Draft, dice: Dice) -> None:
        staging = draft.require(Staging)
        scenario, shape = staging.scenario, staging.shape
        if shape:
            # Its numbers would go stale in the name, which the players see too.
            scenario = replace(scenario, name=SHAPES[shape.kind][0])
        live = start_run(draft, dice, scenario, staged_party(draft, staging))
        if desk := draft.get(OddsDesk):
            draft.put(OddsDesk(desk.assumptions, id=live.run.id))


class TryExample(Rolling, frozen=True):
    """Starts at once, with the sample party where none was entered."""

    example: Label

    def decide(self, draft: Draft, dice: Dice) -> None:
        start_run(draft, dice, example(self.example), party_of(draft) or SAMPLE_PARTY)


class RunAgain(Rolling, frozen=True):
    run: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        setup = draft.require(Setup, self.run)
        start_run(draft, dice, setup.scenario, setup.party, setup.opponents)


StartingCommand = (
    StageShape
    | StageExample
    | StagePrepared
    | ChangeShape
    | TurnStagedDial
    | SetStagedAbility
    | SetStagedParty
    | SetStagedOpponent
    | StartStaged
    | TryExample
    | RunAgain
)
