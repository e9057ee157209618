"""What belongs to the device rather than to a campaign."""

from typing import Literal

from closecall.characters.model import Id
from closecall.store.records import Record

FIRST_CAMPAIGN = "first"
Theme = Literal["system", "dark", "light"]


class Settings(Record, frozen=True):
    kind = "settings"
    logged = False
    device_wide = True

    campaign: Id = FIRST_CAMPAIGN
    theme: Theme = "system"
    app_rolls_incidentals: bool = False
