"""What a link or a shared file can hold, and how each kind joins a campaign as a copy."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from closecall.campaign.draft import Draft
from closecall.campaign.library_commands import shelve
from closecall.campaign.party_commands import add_members
from closecall.campaign.records import Prepared
from closecall.campaign.state import Campaign
from closecall.checks.characters import MOST_CHARACTERS, Character
from closecall.exchange.party_words import character_line
from closecall.scenarios.loading import EXAMPLES, example
from closecall.scenarios.model import Scenario
from closecall.scenarios.validation import problems
from closecall.words import counted

PARCEL_VERSION = 1

Shareable = Literal["party", "scenario"]


class Description(NamedTuple):
    kind: str
    title: str
    lines: list[str]
    action: str


class Shared(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    def described(self, campaign: Campaign) -> Description:
        """For the preview. Raises `Refusal` if it could not be added to this campaign."""
        raise NotImplementedError

    def add_to(self, draft: Draft) -> None:
        raise NotImplementedError


class SharedParty(Shared, frozen=True, tag="party"):
    characters: Annotated[tuple[Character, ...], Meta(min_length=1, max_length=MOST_CHARACTERS)]

    def described(self, campaign: Campaign) -> Description:
        size = counted(len(self.characters), "character")
        return Description("Party", size, [character_line(one) for one in self.characters], f"Add {size}")

    def add_to(self, draft: Draft) -> None:
        add_members(draft, self.characters)
        draft.title = f"Add {counted(len(self.characters), 'shared character')}"
        draft.go("party")


class SharedScenario(Shared, frozen=True, tag="scenario"):
    scenario: Scenario

    def described(self, campaign: Campaign) -> Description:
        scenario = self.scenario
        lines = [scenario.summary] if scenario.summary else []
        for heading, parts in (
            ("Tracks", scenario.tracks),
            ("To try", scenario.approaches),
            ("Endings", scenario.endings),
        ):
            if parts:
                lines.append(f"{heading}: {', '.join(part.name for part in parts)}")
        lines += [f"A draft that cannot be played yet. {problem}" for problem in problems(scenario)[:1]]
        return Description("Scenario", scenario.name, lines, "Add to my library")

    def add_to(self, draft: Draft) -> None:
        shelve(draft, self.scenario, "Add")
        draft.go("prepare")


class Parcel(Struct, frozen=True, forbid_unknown_fields=True, tag_field="version", tag=PARCEL_VERSION):
    shared: SharedParty | SharedScenario


def packed(campaign: Campaign, what: Shareable, subject: str) -> Parcel:
    """`subject` is the id of the thing; an example's name will do for a scenario."""
    if what == "party":
        return Parcel(SharedParty(tuple(campaign.party())))
    scenario = example(subject) if subject in EXAMPLES else campaign.require(Prepared, subject).scenario
    return Parcel(SharedScenario(scenario))
