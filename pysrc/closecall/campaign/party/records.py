"""What is stored of the party."""

from closecall.characters.model import Character
from closecall.store.campaign import Campaign
from closecall.store.records import Record


class Member(Record, frozen=True):
    """A character in the party. The record's id is the character's."""

    kind = "character"

    character: Character
    position: int = 0


def party_of(campaign: Campaign) -> list[Character]:
    return [member.character for member in sorted(campaign.all(Member), key=lambda member: member.position)]
