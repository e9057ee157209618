"""Running a command to its end, or to the first question that the GM has yet to answer."""

from collections.abc import Sequence

import msgspec

from closecall.campaign.frame.commands import Command, Rolling
from closecall.campaign.frame.questions import Pending
from closecall.dice.sources import Answer, AnsweredDice, Dice, Unanswered
from closecall.store.campaign import Campaign
from closecall.store.settings import Settings
from closecall.store.texts import Store
from closecall.store.transaction import File, Transaction


def execute(
    store: Store, command: Command, app_dice: Dice, answers: Sequence[Answer] | None = None
) -> File | None:
    """`answers` take the place of the command's own, when it is run again after a question."""
    if answers is None:
        answers = command.answers if isinstance(command, Rolling) else ()
    transaction = Transaction(store)
    dice = AnsweredDice(
        answers, app_dice, app_rolls_incidentals=transaction.one(Settings).app_rolls_incidentals
    )
    try:
        command.decide(transaction, dice)
    except Unanswered as stop:
        asking = Transaction(store)
        asking.put(Pending(msgspec.to_builtins(command), stop.answers, stop.question))
        asking.commit()
        return None
    transaction.commit()
    if not command.keeps_question:
        drop_question(store)
    return transaction.file


def drop_question(store: Store) -> None:
    store.write(Campaign(store).key(Pending), None)
