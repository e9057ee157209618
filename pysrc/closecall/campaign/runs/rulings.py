"""The GM's last word in a run: ending it, pausing a rule, choosing what players see."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from closecall.campaign.frame.commands import Command
from closecall.campaign.runs.loaded import Live
from closecall.campaign.runs.records import Ended, Run, RunDesk, Setup
from closecall.campaign.runs.steps import log_step, rule
from closecall.characters.model import Id, Name
from closecall.dice.sources import Dice
from closecall.scenarios.adjustable import with_dial
from closecall.scenarios.parts import Label
from closecall.scenarios.shapes import MOST_GOAL
from closecall.store.transaction import Draft

Verdict = Literal["win", "loss", "bypassed"]
VERDICTS: dict[Verdict, str] = {"win": "Won", "loss": "Lost", "bypassed": "Bypassed"}

Option = Literal["allow_takes", "three_tries", "reveals_dcs", "reveals_hit_points"]
OPTIONS: dict[Option, str] = {
    "allow_takes": "Allow Take 10 and Take 20",
    "three_tries": "Three failures close an approach",
    "reveals_dcs": "Players see the DCs",
    "reveals_hit_points": "Players see hit points",
}


class ShowRulings(Command, frozen=True):
    run: Id
    shown: bool

    def decide(self, draft: Draft, dice: Dice) -> None:
        draft.put(replace(Live.load(draft, self.run).desk, menu_open=self.shown))


class EndRun(Command, frozen=True):
    """With one of the scenario's endings if it is named, or else with the GM's own verdict."""

    run: Id
    verdict: Verdict = "win"
    ending: Label = ""

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        ending = next((ending for ending in live.setup.scenario.endings if ending.name == self.ending), None)
        ended = (
            Ended(ending.name, ending.result, ending.text, by_hand=True)
            if ending
            else Ended(VERDICTS[self.verdict], self.verdict, by_hand=True)
        )
        log_step(draft, replace(live.run, ended=ended), f"The GM ends it: {ended.name}")


class ReopenRun(Command, frozen=True):
    run: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        log_step(draft, replace(draft.require(Run, self.run), ended=None), "Play goes on")


class ClearBackedOut(Command, frozen=True):
    run: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        log_step(draft, replace(draft.require(Run, self.run), backed_out={}), "Clear the tense totals")


class DiscardRun(Command, frozen=True):
    run: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        setup = draft.get(Setup, self.run)
        draft.title = f"Discard {setup.scenario.name if setup else 'a test'}"
        draft.delete(Run, self.run)
        draft.delete(Setup, self.run)
        draft.delete(RunDesk, self.run)


class RenameRun(Command, frozen=True):
    run: Id
    name: Name

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        scenario = replace(live.setup.scenario, name=self.name)
        rule(draft, dice, live, replace(live.setup, scenario=scenario), f"Rename to {self.name}")


class PauseRule(Command, frozen=True):
    run: Id
    rule: Label
    paused: bool

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        scenario = live.setup.scenario
        rules = (replace(one, paused=self.paused) if one.name == self.rule else one for one in scenario.rules)
        setup = replace(live.setup, scenario=replace(scenario, rules=tuple(rules)))
        rule(draft, dice, live, setup, f"{'Pause' if self.paused else 'Resume'} “{self.rule}”")


class TurnRunDial(Command, frozen=True):
    run: Id
    dial: Label
    value: Annotated[int, Meta(ge=1, le=MOST_GOAL)]

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        setup = replace(live.setup, scenario=with_dial(live.setup.scenario, self.dial, self.value))
        rule(draft, dice, live, setup, f"{self.dial} is set to {self.value}")


class SetRunOption(Command, frozen=True):
    run: Id
    option: Option
    on: bool

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        setup, change = live.setup, {self.option: self.on}
        if hasattr(setup, self.option):
            setup = replace(setup, **change)
        else:
            setup = replace(setup, scenario=replace(setup.scenario, **change))
        rule(draft, dice, live, setup, f"{OPTIONS[self.option]}: {'on' if self.on else 'off'}")


class RevealTrack(Command, frozen=True):
    run: Id
    track: Label
    shown: bool

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        scenario = live.setup.scenario
        tracks = (
            replace(one, secret=not self.shown) if one.name == self.track else one for one in scenario.tracks
        )
        setup = replace(live.setup, scenario=replace(scenario, tracks=tuple(tracks)))
        rule(draft, dice, live, setup, f"{'Reveal' if self.shown else 'Hide'} {self.track}")


RulingCommand = (
    ShowRulings
    | EndRun
    | ReopenRun
    | ClearBackedOut
    | DiscardRun
    | RenameRun
    | PauseRule
    | TurnRunDial
    | SetRunOption
    | RevealTrack
)
