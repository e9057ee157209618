"""An adventure's text as paragraphs of words, checks and complex tests."""

import re
from functools import lru_cache
from typing import NamedTuple

from closecall.characters.vocabulary import BOOKS, Vocabulary
from closecall.reading.challenges.notation import find_challenges
from closecall.reading.prose import find_checks
from closecall.rolls.written import Check
from closecall.scenarios.shapes import Shape

_SECRET = re.compile(r"[(/]?\b(?:DC|ATC|PTC|check at)[\s:]*[+−-]?\d+\)?", re.IGNORECASE)


class Stretch(NamedTuple):
    """A run of text as written, and the check or complex test that it stands for, if any."""

    text: str
    meaning: Check | Shape | None = None


def paragraphs(text: str, vocabulary: Vocabulary = BOOKS) -> list[tuple[Stretch, ...]]:
    """One for each line that is not empty. Joined again, a paragraph's stretches are that line."""
    return [_stretches(line, vocabulary) for line in text.splitlines() if line.strip()]


# Typing changes one line at a time, so the rest need not be read again.
@lru_cache(maxsize=1000)
def _stretches(line: str, vocabulary: Vocabulary) -> tuple[Stretch, ...]:
    """A complex test comes first, so that its DC is not taken for a check of its own."""
    stretches: list[Stretch] = []
    at = 0
    for challenge in find_challenges(line):
        stretches += [
            *_checks(line[at : challenge.start], vocabulary),
            Stretch(line[challenge.start : challenge.end], challenge.shape),
        ]
        at = challenge.end
    return tuple(stretch for stretch in (*stretches, *_checks(line[at:], vocabulary)) if stretch.text)


def _checks(text: str, vocabulary: Vocabulary) -> list[Stretch]:
    stretches: list[Stretch] = []
    at = 0
    for found in find_checks(text, vocabulary):
        stretches += [Stretch(text[at : found.start]), Stretch(text[found.start : found.end], found.check)]
        at = found.end
    return [*stretches, Stretch(text[at:])]


def name_for_players(name: str) -> str:
    """A task's or a run's name without its DCs, and without the title of a page of notes before them."""
    written = name.rpartition(": ")[2]
    if not (_SECRET.search(name) or any(find_challenges(written))):
        return name
    return " ".join(_SECRET.sub(" ", written).split()).strip(" /,;:")
