"""Changing who takes part in a run."""

from msgspec import Struct
from msgspec.structs import replace

from closecall.campaign.frame.commands import Command
from closecall.campaign.party.records import party_of
from closecall.campaign.runs.loaded import Live
from closecall.campaign.runs.records import Setup
from closecall.campaign.runs.referee import TableReferee
from closecall.campaign.runs.steps import rule
from closecall.characters.model import Character, Id, Modifier, Name, Skill
from closecall.dice.sources import Dice
from closecall.errors import Refusal
from closecall.scenarios.builtin import DAMAGE_TAKEN, HIT_POINTS
from closecall.scenarios.model import Side
from closecall.scenarios.parts import Label
from closecall.scenarios.play import Play
from closecall.store.campaign import Campaign
from closecall.store.transaction import Draft
from closecall.words import signed, unused_name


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
        setup = _with_members(live.setup, party_of(draft))
        new = Live(live.run, setup, live.desk).board
        play = Play(new.compiled, new.values, TableReferee(new.compiled, dice))
        for actor, (old, member) in enumerate(zip(live.setup.party, setup.party, strict=True)):
            if member.hit_points != old.hit_points and member.hit_points is not None:
                play.set(HIT_POINTS, actor, member.hit_points - play.get(DAMAGE_TAKEN, actor))
        run = replace(live.run, values=new.compiled.stored(play.values, live.run.values))
        rule(draft, dice, Live(run, setup, live.desk), setup, "Use the party's new figures")


def absent_from(campaign: Campaign, setup: Setup) -> list[Character]:
    present = {member.id for member in (*setup.party, *setup.opponents)}
    return [member for member in party_of(campaign) if member.id not in present]


def party_has_changed(campaign: Campaign, setup: Setup) -> bool:
    return _with_members(setup, party_of(campaign)).party != setup.party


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


CastCommand = AddParticipant | RemoveParticipant | EditParticipant | RefreshParty
