"""Finding the checks in an adventure's running text."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct

from closecall.characters.skills import ABILITY_NAMES, KNOWN_SKILLS
from closecall.dice.notation import plain_signs
from closecall.errors import Refusal
from closecall.reading.checks import parse_check
from closecall.rolls.written import Check

_NOT_SKILLS = "A|An|And|At|But|If|It|Make|Needs|On|Or|Requires|Roll|The|Then|This|To|With"


class FoundCheck(Struct, frozen=True):
    """`text[start:end]` is the check as written."""

    start: int
    end: int
    check: Check


def find_checks(text: str, skills: Iterable[str] = ()) -> list[FoundCheck]:
    """Every check in the text, in order and never overlapping.

    A skill is a well-known one or one of `skills`, in any letter case, or else capitalised words.
    """
    found = []
    for match in _pattern(frozenset(skills)).finditer(plain_signs(text)):
        # What only looks like a check, such as DC 2000, stays prose.
        with suppress(Refusal):
            found.append(FoundCheck(match.start(), match.end(), parse_check(match[0])))
    return found


@lru_cache(maxsize=4)
def _pattern(skills: frozenset[str]) -> re.Pattern[str]:
    gap = r"[^\S\n]{0,3}"
    value = rf"{gap}:?{gap}(?:[+-]{gap})?\d+\b"
    figures = rf"(?i:[AP]TC{value}(?:{gap}[/,]{gap}DC{value})?|DC{value})"
    ability = "|".join([*ABILITY_NAMES.values(), *ABILITY_NAMES])
    names = "|".join(map(re.escape, sorted(filter(None, {*KNOWN_SKILLS, *skills}), key=len, reverse=True)))
    speciality = rf"(?:{gap}\([^()\d\n]{{1,40}}\))?"
    known = rf"(?i:{names}|{ability})\b{speciality}"
    word = rf"(?!(?:{_NOT_SKILLS})\b|{known})[A-Z][^\W\dA-Z]{{1,30}}\b"
    unknown = rf"{word}(?: {word})?{speciality}"
    check = rf"(?:{gap}(?i:check)\b)"
    then_figures = rf"{check}?{gap}(?:\({figures}\)|{figures})"
    return re.compile(
        rf"(?<!\w)(?:{known}{then_figures}"
        rf"|(?<=\(){known},{gap}{figures}(?=\))"
        rf"|{unknown}{then_figures}(?!{gap}{known}(?!{then_figures}))"
        rf"|{figures}(?:{gap}(?:{known}{check}?|{unknown}{check}))?"
        rf"|(?i:{ability})\b(?:{check}?{gap}(?:at )?[+-]\d+\b|{check}))"
    )
