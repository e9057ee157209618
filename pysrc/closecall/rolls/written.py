"""A check as it is written, and the limits of its figures."""

from msgspec import Struct

from closecall.characters.skills import ABILITY_NAMES, Ability
from closecall.errors import Refusal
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

    def __str__(self) -> str:
        skill = f"{ABILITY_NAMES[self.ability]} ({self.skill})" if self.ability else self.skill
        if self.shift is not None:
            return f"{skill} check at {signed(self.shift)}".strip()
        figures = []
        if self.threshold is not None:
            figures.append(f"{'PTC' if self.passive else 'ATC'} {signed(self.threshold)}")
        if self.dc is not None:
            figures.append(f"DC {number(self.dc)}")
        return f"{skill} {'/'.join(figures)}".strip()


def within_limit(value: int, name: str, field: str = "", lowest: int = -MAX_FIGURE) -> int:
    """The value, if it is one that a check's figures can take."""
    if not lowest <= value <= MAX_FIGURE:
        raise Refusal(f"{name} goes from {number(lowest)} to {MAX_FIGURE}.", "limit", field)
    return value
