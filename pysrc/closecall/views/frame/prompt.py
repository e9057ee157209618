"""The sheet that asks for dice, a number or a decision."""

from msgspec import Struct

from closecall.campaign.frame.questions import Pending
from closecall.dice.sources import Question
from closecall.store.campaign import Campaign
from closecall.store.settings import Settings


class PromptView(Struct, frozen=True):
    question: Question
    answered: int
    app_rolls_incidentals: bool


def prompt_view(campaign: Campaign) -> PromptView | None:
    pending = campaign.get(Pending)
    if pending is None:
        return None
    return PromptView(pending.question, len(pending.answers), campaign.one(Settings).app_rolls_incidentals)
