"""The question that a command has stopped at."""

from typing import Any

from msgspec.structs import replace

from closecall.campaign.frame.commands import Command
from closecall.dice.sources import Answer, Dice, Question
from closecall.store.records import Record
from closecall.store.settings import Settings
from closecall.store.transaction import Transaction


class Pending(Record, frozen=True, tag=2):
    """A command that is waiting for an answer."""

    kind = "pending"
    logged = False

    command: dict[str, Any]
    answers: tuple[Answer, ...]
    question: Question


class CancelQuestion(Command, frozen=True):
    def decide(self, transaction: Transaction, dice: Dice) -> None:
        transaction.delete(Pending)


class LeaveIncidentalsToApp(Command, frozen=True):
    keeps_question = True

    on: bool

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        transaction.put(replace(transaction.one(Settings), app_rolls_incidentals=self.on))


QuestionCommand = CancelQuestion | LeaveIncidentalsToApp
