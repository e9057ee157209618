"""The examples that ship with the package."""

from functools import cache
from importlib.resources import files

from closecall.errors import Refusal
from closecall.formats import decoded
from closecall.scenarios.model import Scenario

EXAMPLES = ("black-market", "market-chase", "blade-room", "burning-building", "toll-bridge", "vault-job")


@cache
def example(name: str) -> Scenario:
    if name not in EXAMPLES:
        raise Refusal(f"There is no example named “{name}”. There are: {', '.join(EXAMPLES)}.", "missing")
    text = files("closecall.scenarios").joinpath(f"examples/{name}.json").read_bytes()
    return decoded(text, Scenario, "example")
