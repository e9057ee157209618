"""Every format that is stored or shared, with its chain of upgrades.

A kind's name is in its records' keys, so it never changes. To change what a format holds, add an upgrade
here and raise the `tag` of its class. A new field that may be absent needs neither.
"""

from closecall.formats import Format, read_versioned
from closecall.scenarios.model import Scenario
from closecall.scenarios.validation import require_playable

SCENARIO = Format()

_HOLDS_SCENARIO = (("scenario", SCENARIO),)

RECORD_KINDS: dict[str, Format] = {
    "settings": Format(),
    "backup": Format(),
    "name": Format(),
    "desk": Format(),
    "pending": Format(),
    "log": Format(),
    "character": Format(),
    "paste": Format(),
    "scenario": Format(holds=_HOLDS_SCENARIO),
    "shelf": Format(),
    "drawing": Format(),
    "stand-ins": Format(),
    "page": Format(),
    "bookmark": Format(),
    "oddsdesk": Format(),
    "liveodds": Format(),
    "check-form": Format(),
    "check-rules": Format(),
    "check-table": Format(),
    "task": Format(),
    "tense-ending": Format(),
    "staging": Format(holds=_HOLDS_SCENARIO),
    "setup": Format(holds=_HOLDS_SCENARIO),
    "run": Format(),
    "rundesk": Format(),
}

SHARED = Format(
    holds=(
        ("shared.scenario", SCENARIO),
        ("shared.page", RECORD_KINDS["page"]),
        ("shared.setup", RECORD_KINDS["setup"]),
        ("shared.run", RECORD_KINDS["run"]),
    )
)
"""What a link or a shared file holds."""

BACKUP = Format()
"""Its records are texts, each upgraded when it is read."""


def read_scenario(text: str | bytes) -> Scenario:
    """A playable scenario from its JSON, or a `Refusal` with the place and the cause."""
    scenario = read_versioned(text, Scenario, "scenario", SCENARIO)
    require_playable(scenario)
    return scenario
