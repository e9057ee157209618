"""The GM's last word in a run: ending it, pausing a rule, changing the cast, choosing what players see."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from closecall.campaign.draft import Command, Draft
from closecall.campaign.runs.live import Live
from closecall.campaign.runs.records import Ended, Run, RunDesk, Setup
from closecall.campaign.runs.steps import log_step, rule
from closecall.campaign.state import Campaign
from closecall.checks.characters import Character, Id, Modifier, Name, Skill
from closecall.dice.sources import Dice
from closecall.errors import Refusal
from closecall.scenarios.dials import with_dial
from closecall.scenarios.model import Side
from closecall.scenarios.parts import Label
from closecall.scenarios.shapes import MOST_GOAL
from closecall.words import signed, unused_name

Verdict = Literal["win", "loss", "bypassed"]
VERDICTS: dict[Verdict, str] = {"win": "Won", "loss": "Lost", "bypassed": "Bypassed"}

Option = Literal["allow_takes", "three_tries", "reveals_dcs", "reveals_hit_points"]
OPTIONS: dict[Option, str] = {
    "allow_takes": "Allow Take 10 and Take 20",
    "three_tries": "Three failures close an approach",
    "reveals_dcs": "Players see the DCs",
    "reveals_hit_points": "Players see hit points",
}


class MemberEdit(Struct, frozen=True, omit_defaults=True):
    """A new name, or a new modifier: for `skill` if one is named, and otherwise for everything else."""

    name: Name | None = None
    modifier: Modifier | None = None
    skill: Label = ""

    def applied_to(self, member: Character) -> Character:
        if self.modifier is None:
            return replace(member, name=self.name or member.name)
        if not self.skill:
            return replace(member, modifier=self.modifier)
        others = (skill for skill in member.skills if skill is not member.skill(self.skill))
        return replace(member, skills=(*others, Skill(self.skill, self.modifier)))

    def __str__(self) -> str:
        if self.modifier is None:
            return f"is now {self.name}"
        return f"rolls {self.skill or 'everything'} at {signed(self.modifier)}"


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
        draft.put(replace(live.desk, menu_open=False))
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


class AddParticipant(Command, frozen=True):
    """A member of the party by id, or else somebody new."""

    run: Id
    side: Side
    member: Id = ""

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        setup = live.setup
        side = setup.party if self.side == "character" else setup.opponents
        joining = next((member for member in absent_from(draft, setup) if member.id == self.member), None)
        joining = joining or newcomer(self.side, side, draft.new_id())
        setup = replace(setup, **{"party" if self.side == "character" else "opponents": (*side, joining)})
        rule(draft, dice, live, setup, f"{joining.name} joins")


class RemoveParticipant(Command, frozen=True):
    run: Id
    participant: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        leaving = _member(live, self.participant)
        party, opponents = (
            tuple(member for member in side if member is not leaving)
            for side in (live.setup.party, live.setup.opponents)
        )
        if not party:
            raise Refusal("A test needs someone to roll. Add another character first.", "not-allowed")
        rule(
            draft, dice, live, replace(live.setup, party=party, opponents=opponents), f"{leaving.name} leaves"
        )


class EditParticipant(Command, frozen=True):
    run: Id
    participant: Id
    edit: MemberEdit

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        member = _member(live, self.participant)
        setup = _with_members(live.setup, [self.edit.applied_to(member)])
        rule(draft, dice, live, setup, f"{member.name} {self.edit}")


class RefreshParty(Command, frozen=True):
    """Takes over what was changed on the Party screen since the run began."""

    run: Id

    def decide(self, draft: Draft, dice: Dice) -> None:
        live = Live.load(draft, self.run)
        setup = _with_members(live.setup, draft.party())
        rule(draft, dice, live, setup, "Use the party's new figures")


def absent_from(campaign: Campaign, setup: Setup) -> list[Character]:
    present = {member.id for member in (*setup.party, *setup.opponents)}
    return [member for member in campaign.party() if member.id not in present]


def party_has_changed(campaign: Campaign, setup: Setup) -> bool:
    return _with_members(setup, campaign.party()).party != setup.party


def newcomer(side: Side, others: tuple[Character, ...], new_id: str) -> Character:
    """Somebody like the last of their side."""
    name = unused_name("Ally" if side == "character" else "Opponent", (other.name for other in others))
    return Character(name, new_id, modifier=others[-1].modifier or 0 if others else 0)


def _member(live: Live, participant_id: str) -> Character:
    actor = live.participant(participant_id)
    if actor is None:
        raise Refusal("They are no longer in this test.", "missing")
    return live.board.compiled.cast[actor]


def _with_members(setup: Setup, members: list[Character]) -> Setup:
    by_id = {member.id: member for member in members}
    party, opponents = (
        tuple(by_id.get(member.id, member) for member in side) for side in (setup.party, setup.opponents)
    )
    return replace(setup, party=party, opponents=opponents)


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
    | AddParticipant
    | RemoveParticipant
    | EditParticipant
    | RefreshParty
)
