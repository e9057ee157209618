"""A check as it is written, and the limits of its figures."""

from msgspec import Struct

from closecall.characters.skills import ABILITY_NAMES, Ability, ability_named
from closecall.errors import Refusal
from closecall.rolls.d20 import Edge
from closecall.words import number, signed

MAX_FIGURE = 99


class Check(Struct, frozen=True, omit_defaults=True):
    """A check as written. With a `shift` it is rolled under; else it has a DC, a threshold or both.

    `ability` is set only where the text names one for a skill, as in "Strength (Intimidate)".
    """

    skill: str = ""
    dc: int | None = None
    threshold: int | None = None
    passive: bool = False
    shift: int | None = None
    ability: Ability | None = None
    edge: Edge = "none"

    @property
    def subject(self) -> str:
        """What is rolled: "Climb", "Strength", "Strength (Intimidate)", or nothing."""
        if not self.ability:
            return self.skill
        ability = ABILITY_NAMES[self.ability]
        return f"{ability} ({self.skill})" if self.skill and not ability_named(self.skill) else ability

    def __str__(self) -> str:
        figures = [] if self.shift is None else [f"check at {signed(self.shift)}"]
        if self.threshold is not None:
            figures.append(f"{'PTC' if self.passive else 'ATC'} {signed(self.threshold)}")
        if self.dc is not None:
            figures.append(f"DC {number(self.dc)}")
        edge = "" if self.edge == "none" else f" with {self.edge}"
        return f"{self.subject} {'/'.join(figures)}{edge}".strip()


def within_limit(value: int, name: str, field: str = "", lowest: int = -MAX_FIGURE) -> int:
    """The value, if it is one that a check's figures can take."""
    if not lowest <= value <= MAX_FIGURE:
        raise Refusal(f"{name} goes from {number(lowest)} to {MAX_FIGURE}.", "limit", field)
    return value
