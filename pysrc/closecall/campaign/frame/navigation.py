"""Which screen is open."""

from typing import Literal

from closecall.campaign.frame.commands import Command
from closecall.characters.model import Id
from closecall.dice.sources import Dice
from closecall.store.records import Record
from closecall.store.transaction import Draft

TabName = Literal["check", "runs", "notes", "prepare", "party", "log", "campaign"]
ScreenName = (
    TabName
    | Literal[
        "check-charts", "dice", "staging", "run", "players", "design", "print", "character", "party-import"
    ]
)


class Desk(Record, frozen=True):
    """Which screen the GM has open, and on what."""

    kind = "desk"
    logged = False

    screen: ScreenName = "check"
    subject: Id = ""
    left_run: Id = ""
    """The run that was left for another tab, rather than parked."""


def go(draft: Draft, screen: ScreenName, subject: str = "") -> None:
    desk = draft.one(Desk)
    left_run = desk.subject if desk.screen == "run" else desk.left_run
    draft.put(Desk(screen, subject, "" if screen in ("run", "runs", "staging") else left_run))


class Go(Command, frozen=True):
    keeps_question = True

    screen: ScreenName
    subject: Id = ""

    def decide(self, draft: Draft, dice: Dice) -> None:
        left_run = draft.one(Desk).left_run
        if self.screen == "runs" and left_run:
            go(draft, "run", left_run)
        else:
            go(draft, self.screen, self.subject)
