"""Turning the tablet round for the players."""

from closecall.campaign.frame.commands import Command
from closecall.campaign.frame.navigation import Navigation, go
from closecall.dice.sources import Dice
from closecall.store.transaction import Transaction


class TurnRound(Command, frozen=True):
    """Shows the players' view of the open run, or of a single check's tense moment."""

    keeps_question = True

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        navigation = transaction.one(Navigation)
        go(transaction, "players", navigation.subject if navigation.screen in ("run", "players") else "")
