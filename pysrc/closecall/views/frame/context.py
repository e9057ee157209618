"""What every screen's view is built from."""

from typing import NamedTuple

from msgspec import Struct

from closecall.store.campaign import Campaign
from closecall.views.frame.caches import OddsCaches
from closecall.views.frame.jobs import Jobs


class Context(NamedTuple):
    campaign: Campaign
    subject: str
    """The id of what the screen is open on, if anything."""
    jobs: Jobs
    caches: OddsCaches


class Screen(Struct, frozen=True, tag=True):
    """All that one screen shows. The shell picks its drawing by the class's name."""
