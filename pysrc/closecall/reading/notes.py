"""An adventure's text as paragraphs of words, checks and complex tests."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from closecall.characters.model import Character
from closecall.reading.challenges.notation import find_challenges
from closecall.reading.prose import find_checks
from closecall.rolls.written import Check
from closecall.scenarios.shapes import Shape


class Stretch(NamedTuple):
    """A run of text as written, and the check or complex test that it stands for, if any."""

    text: str
    meaning: Check | Shape | None = None


def skills_of(party: Iterable[Character]) -> frozenset[str]:
    return frozenset(skill.name for character in party for skill in character.skills)


def paragraphs(text: str, skills: frozenset[str] = frozenset()) -> list[tuple[Stretch, ...]]:
    """One for each line that is not empty. Joined again, a paragraph's stretches are that line."""
    return [_stretches(line, skills) for line in text.splitlines() if line.strip()]


# Typing changes one line at a time, so the rest need not be read again.
@lru_cache(maxsize=1000)
def _stretches(line: str, skills: frozenset[str]) -> tuple[Stretch, ...]:
    """A complex test comes first, so that its DC is not taken for a check of its own."""
    stretches: list[Stretch] = []
    at = 0
    for challenge in find_challenges(line):
        stretches += [
            *_checks(line[at : challenge.start], skills),
            Stretch(line[challenge.start : challenge.end], challenge.shape),
        ]
        at = challenge.end
    return tuple(stretch for stretch in (*stretches, *_checks(line[at:], skills)) if stretch.text)


def _checks(text: str, skills: frozenset[str]) -> list[Stretch]:
    stretches: list[Stretch] = []
    at = 0
    for found in find_checks(text, skills):
        stretches += [Stretch(text[at : found.start]), Stretch(text[found.start : found.end], found.check)]
        at = found.end
    return [*stretches, Stretch(text[at:])]
