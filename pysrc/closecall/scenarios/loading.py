"""Reading scenario files, and the examples that ship with the package."""

from functools import cache
from importlib.resources import files

from closecall.errors import Refusal
from closecall.formats import read_versioned
from closecall.scenarios.model import FORMAT_VERSION, Scenario
from closecall.scenarios.validation import require_playable

EXAMPLES = ("black-market", "market-chase", "blade-room", "burning-building", "toll-bridge", "vault-job")


def read_scenario(text: str | bytes) -> Scenario:
    """A playable scenario from its JSON, or a `Refusal` with the place and the cause."""
    scenario = read_versioned(text, Scenario, "scenario", FORMAT_VERSION)
    require_playable(scenario)
    return scenario


@cache
def example(name: str) -> Scenario:
    if name not in EXAMPLES:
        raise Refusal(f"There is no example named “{name}”. There are: {', '.join(EXAMPLES)}.", "missing")
    return read_scenario(files("closecall.scenarios").joinpath(f"examples/{name}.json").read_bytes())
