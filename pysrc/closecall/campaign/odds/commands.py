"""Commands of the odds panel: what it assumes, whether it shows, and moving the DCs."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict, replace

from closecall.campaign.frame.commands import Command
from closecall.campaign.library.commands import save
from closecall.campaign.library.records import Prepared
from closecall.campaign.odds.records import LiveOdds, OddsDesk, Target
from closecall.campaign.runs.records import Staging
from closecall.campaign.runs.starting import reshaped
from closecall.characters.model import Id
from closecall.dice.sources import Dice
from closecall.odds.assumptions import LastRound, Plan
from closecall.scenarios.parts import Label
from closecall.scenarios.tuning import shift_dcs
from closecall.store.campaign import Campaign
from closecall.store.transaction import Draft


def odds_desk(campaign: Campaign, subject: str) -> OddsDesk:
    return campaign.get(OddsDesk, subject) or OddsDesk(id=subject)


class ShowOdds(Command, frozen=True):
    subject: Id
    shown: bool

    def decide(self, draft: Draft, dice: Dice) -> None:
        draft.put(replace(odds_desk(draft, self.subject), open=self.shown))


class HideLiveOdds(Command, frozen=True):
    hidden: bool

    def decide(self, draft: Draft, dice: Dice) -> None:
        draft.put(LiveOdds(self.hidden))


class AssumeForOdds(Command, frozen=True):
    """Changes whichever is given."""

    subject: Id
    plan: Plan | UnsetType = UNSET
    pin: Label | UnsetType = UNSET
    rounds: LastRound | UnsetType | None = UNSET

    def decide(self, draft: Draft, dice: Dice) -> None:
        desk = odds_desk(draft, self.subject)
        given = {name: value for name, value in asdict(self).items() if value is not UNSET}
        del given["subject"]
        draft.put(replace(desk, assumptions=replace(desk.assumptions, **given)))


class AimOddsAt(Command, frozen=True):
    subject: Id
    target: Target

    def decide(self, draft: Draft, dice: Dice) -> None:
        draft.put(replace(odds_desk(draft, self.subject), target=self.target))


class ShiftDcs(Command, frozen=True):
    """In a prepared scenario or, with no subject, in the run that is being set up."""

    subject: Id
    by: Annotated[int, Meta(ge=-99, le=99)]

    def decide(self, draft: Draft, dice: Dice) -> None:
        if self.subject:
            prepared = draft.require(Prepared, self.subject)
            title = f"{'Raise' if self.by > 0 else 'Lower'} the DCs by {abs(self.by)}"
            save(draft, prepared, shift_dcs(prepared.scenario, self.by), title)
        else:
            draft.put(_shifted(draft.require(Staging), self.by))


def _shifted(staging: Staging, by: int) -> Staging:
    """A quick start keeps its form where the form can say the same: a race has one DC for both sides."""
    scenario = shift_dcs(staging.scenario, by)
    if staging.shape:
        dcs = tuple(max(0, min(99, dc + by)) for dc in staging.shape.dcs)
        same_form = reshaped(staging, replace(staging.shape, dcs=dcs))
        if same_form.scenario == scenario:
            return same_form
    return replace(staging, scenario=scenario, shape=None)


OddsCommand = ShowOdds | HideLiveOdds | AssumeForOdds | AimOddsAt | ShiftDcs
