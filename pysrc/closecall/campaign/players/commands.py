"""Turning the tablet round for the players."""

from closecall.campaign.frame.commands import Command
from closecall.campaign.frame.navigation import Desk, go
from closecall.dice.sources import Dice
from closecall.store.transaction import Draft


class TurnRound(Command, frozen=True):
    """Shows the players' view of the open run, or of a single check's tense moment."""

    keeps_question = True

    def decide(self, draft: Draft, dice: Dice) -> None:
        desk = draft.one(Desk)
        go(draft, "players", desk.subject if desk.screen in ("run", "players") else "")
