"""Exact chances for single checks, counted over the same rules that play uses."""

from fractions import Fraction

from msgspec.structs import replace

from closecall.rolls.attempts import Attempt
from closecall.rolls.d20 import D20Check, check_chance, face_ways
from closecall.rolls.opposed import wins
from closecall.rolls.tense import tense_chance
from closecall.rolls.tries import DEFAULT_LIMIT, Tries


def attempt_chance(attempt: Attempt) -> Fraction:
    """The chance that one attempt succeeds. A tense moment never backs out."""
    if outcome := attempt.unrolled:
        return Fraction(outcome == "success")
    roll, opposing, tense = attempt.roll, attempt.opposing_roll, attempt.tense
    if opposing and isinstance(roll, D20Check):
        return opposed_chance(roll, opposing)
    if tense and tense.trained:
        return tense_chance(check_chance(roll), tense.level - sum(tense.faces), tense.sides)
    return check_chance(roll)


def chance_within(attempt: Attempt, tries: int, limit: int = DEFAULT_LIMIT) -> Fraction:
    """The chance of a success in this many tries. Those past the limit take their penalty."""
    all_fail = Fraction(1)
    for failures in range(tries):
        penalty = Tries(failures).penalty(limit)
        all_fail *= 1 - attempt_chance(
            replace(attempt, parts=(*attempt.parts, penalty)) if penalty else attempt
        )
        if attempt.tense:
            attempt = replace(attempt, tense=replace(attempt.tense, faces=()))
    return 1 - all_fail


def opposed_chance(ours: D20Check, theirs: D20Check) -> Fraction:
    """The chance that we win. A full tie is rolled again, so it counts for neither side."""
    ways = {True: 0, False: 0, None: 0}
    own, other, their_ways = ours.modifier, theirs.modifier, face_ways(theirs)
    for face, count in face_ways(ours).items():
        for their_face, their_count in their_ways.items():
            ways[wins(face + own, own, their_face + other, other)] += count * their_count
    return Fraction(ways[True], ways[True] + ways[False])
