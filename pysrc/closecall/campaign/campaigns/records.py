"""What is stored about a campaign itself."""

from closecall.characters.model import Name
from closecall.store.records import Record


class CampaignName(Record, frozen=True):
    kind = "name"
    logged = False

    name: Name = "My campaign"
    deleted: bool = False
