"""What is stored. Each record is one versioned JSON text under the key `<campaign>/<kind>/<id>`."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from closecall.checks.characters import Character, Id, Name
from closecall.dice.sources import Answer, Question
from closecall.scenarios.model import Scenario

RECORD_VERSION = 1
FIRST_CAMPAIGN = "first"

Theme = Literal["system", "dark", "light"]
Seconds = Annotated[int, Meta(ge=0, lt=10**11)]
"""A time, counted from 1970."""


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="version", tag=RECORD_VERSION):
    """A kind with only one record in a campaign leaves `id` empty."""

    kind: ClassVar[str]
    logged: ClassVar[bool] = True
    """False for what is merely on screen, such as a half-filled form: saved, but no step to undo."""
    device_wide: ClassVar[bool] = False

    id: Id = ""


class Settings(Record, frozen=True):
    kind = "settings"
    logged = False
    device_wide = True

    campaign: Id = FIRST_CAMPAIGN
    theme: Theme = "system"
    app_rolls_incidentals: bool = False


class CampaignName(Record, frozen=True):
    kind = "name"
    logged = False

    name: Name = "My campaign"
    deleted: bool = False


class Desk(Record, frozen=True):
    """Which screen the GM has open, and on what."""

    kind = "desk"
    logged = False

    screen: str = "check"
    subject: Id = ""
    left_run: Id = ""
    """The run that was left for another tab, rather than parked."""


class Pending(Record, frozen=True):
    """A command that is waiting for an answer."""

    kind = "pending"
    logged = False

    command: dict[str, Any]
    answers: tuple[Answer, ...]
    question: Question


class Member(Record, frozen=True):
    """A character in the party. The record's id is the character's."""

    kind = "character"

    character: Character
    position: int = 0


class Prepared(Record, frozen=True):
    """A scenario in the GM's library. It may be a draft that cannot be played yet."""

    kind = "scenario"

    scenario: Scenario
    edited: Seconds = 0
