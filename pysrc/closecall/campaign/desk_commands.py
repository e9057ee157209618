"""Commands that belong to no one screen."""

from msgspec.structs import replace

from closecall.campaign.draft import Command, Draft
from closecall.campaign.records import Desk, Pending, Settings
from closecall.checks.characters import Id
from closecall.dice.sources import Dice


class Go(Command, frozen=True):
    keeps_question = True

    screen: str
    subject: Id = ""

    def decide(self, draft: Draft, dice: Dice) -> None:
        left_run = draft.one(Desk).left_run
        if self.screen == "runs" and left_run:
            draft.go("run", left_run)
        else:
            draft.go(self.screen, self.subject)


class TurnRound(Command, frozen=True):
    """Shows the players' view of the open run, or of a single check's tense moment."""

    keeps_question = True

    def decide(self, draft: Draft, dice: Dice) -> None:
        desk = draft.one(Desk)
        draft.go("players", desk.subject if desk.screen in ("run", "players") else "")


class CancelQuestion(Command, frozen=True):
    def decide(self, draft: Draft, dice: Dice) -> None:
        draft.delete(Pending)


class LeaveIncidentalsToApp(Command, frozen=True):
    keeps_question = True

    on: bool

    def decide(self, draft: Draft, dice: Dice) -> None:
        draft.put(replace(draft.one(Settings), app_rolls_incidentals=self.on))


DeskCommand = Go | TurnRound | CancelQuestion | LeaveIncidentalsToApp
