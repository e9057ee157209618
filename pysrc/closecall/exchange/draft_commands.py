"""The command that makes a scenario of pasted text."""

from closecall.campaign.draft import Command, Draft
from closecall.campaign.library_commands import design
from closecall.dice.sources import Dice
from closecall.exchange.drafts import draft_from_text
from closecall.exchange.notes import skills_of


class PrepareFromText(Command, frozen=True):
    text: str

    def decide(self, draft: Draft, dice: Dice) -> None:
        design(draft, draft_from_text(self.text, skills_of(draft.party())))
