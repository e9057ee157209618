"""Opposed checks: the higher total wins, then the higher modifier, then both roll again."""

from msgspec.structs import replace

from closecall.dice.sources import Dice
from closecall.rolls.asking import roll_check
from closecall.rolls.d20 import D20Check, RollResult, degree_of


def wins(total: int, modifier: int, their_total: int, their_modifier: int) -> bool | None:
    """None when both must roll again."""
    ours, theirs = (total, modifier), (their_total, their_modifier)
    return None if ours == theirs else ours > theirs


def roll_opposed(ours: D20Check, theirs: D20Check, dice: Dice) -> tuple[RollResult, list[str]]:
    """Our last roll, which succeeds if we won, and the working. Both checks must have `needs_total`."""
    lines, purpose = [], ours.purpose
    while True:
        own, other = roll_check(ours, dice), roll_check(theirs, dice)
        lines += [f"{own.working} ({own.source})", f"{theirs.purpose}: {other.working} ({other.source})"]
        won = wins(own.total or 0, ours.modifier, other.total or 0, theirs.modifier)
        if won is None:
            lines.append("Equal totals and modifiers: both roll again")
            ours = replace(ours, purpose=f"A tie, so again: {purpose}")
            continue
        if own.total == other.total:
            lines.append("Equal totals: the higher modifier wins")
        return replace(own, degree=degree_of(won), margin=abs((own.total or 0) - (other.total or 0))), lines
