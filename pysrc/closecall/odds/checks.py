"""Exact chances for single checks, counted over the same rules that play uses."""

from fractions import Fraction

from closecall.checks.d20 import TAKE_20_BASE, D20Check, Edge, UnderCheck, passes, passes_under


def check_chance(check: D20Check | UnderCheck) -> Fraction:
    """The chance that one attempt passes."""
    if isinstance(check, UnderCheck):
        return _with_edge(
            Fraction(sum(passes_under(face, check.target) for face in range(1, 21)), 20), check.edge
        )
    faces = {0: range(1, 21), 10: range(10, 11), 20: range(TAKE_20_BASE + 1, TAKE_20_BASE + 7)}[check.take]
    modifier, attack = check.modifier, check.attack and not check.take
    single = Fraction(sum(passes(face, modifier, check.dc, attack) for face in faces), len(faces))
    return single if check.take else _with_edge(single, check.edge)


def _with_edge(single: Fraction, edge: Edge) -> Fraction:
    if edge == "advantage":
        return 1 - (1 - single) ** 2
    return single**2 if edge == "disadvantage" else single
