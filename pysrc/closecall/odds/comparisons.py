"""The figures behind the charts that compare ways of making a single check."""

from fractions import Fraction

from msgspec.structs import replace

from closecall.rolls.attempts import Attempt, Tense
from closecall.rolls.chances import attempt_chance, chance_within
from closecall.rolls.d20 import Addend, Edge
from closecall.rolls.tries import DEFAULT_LIMIT
from closecall.rolls.written import Check
from closecall.words import counted

Curves = dict[str, dict[int, Fraction]]
"""For each named curve, the chance at each point along the axis."""


def ways_by_dc(modifier: int, edge: Edge = "none", tries: int = DEFAULT_LIMIT) -> Curves:
    """Chance against DC for each way of trying, from a sure thing to an impossible one."""
    parts = (Addend(modifier, ""),)
    rolls = {dc: Attempt(Check(dc=dc), parts, edge=edge) for dc in range(modifier + 1, modifier + 26)}
    return {
        "One roll": {dc: attempt_chance(roll) for dc, roll in rolls.items()},
        f"Up to {counted(tries, 'roll')}": {
            dc: chance_within(roll, tries, tries) for dc, roll in rolls.items()
        },
        "Take 10": {dc: attempt_chance(Attempt(Check(dc=dc), parts, take=10)) for dc in rolls},
        "Take 20": {dc: attempt_chance(Attempt(Check(dc=dc), parts, take=20)) for dc in rolls},
    }


def threshold_cliff(threshold: int, dc: int | None) -> Curves:
    """Chance against modifier on both sides of a threshold, and what the DC alone would give."""
    checks = {"With the threshold": Check(dc=dc, threshold=threshold)}
    if dc is not None:
        checks["The DC alone"] = Check(dc=dc)
    return {
        name: {
            modifier: attempt_chance(Attempt(check, (Addend(modifier, ""),), standing=modifier))
            for modifier in range(threshold - 8, threshold + 5)
        }
        for name, check in checks.items()
    }


def tense_by_level(roll: Attempt, sides: int = 6) -> Curves:
    """Tense moments beside two plainer rewards for a skill, from level 0 to 20, for one plain `roll`."""
    levels = range(21)
    return {
        "Tense moment": {level: attempt_chance(replace(roll, tense=Tense(level, sides))) for level in levels},
        "+1 a level": {
            level: attempt_chance(replace(roll, parts=(*roll.parts, Addend(level, "")))) for level in levels
        },
        "One reroll a level": {level: chance_within(roll, level + 1, level + 1) for level in levels},
    }
