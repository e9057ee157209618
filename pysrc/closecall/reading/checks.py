"""Checks as adventures write them: "Theft ATC +6/DC 20", "DC 15 Climb", "Dex -2"."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from closecall.characters.model import Character
from closecall.characters.skills import ability_named
from closecall.characters.vocabulary import BOOKS, NamedSkill, Vocabulary, vocabulary_of
from closecall.dice.notation import MAX_LENGTH, plain_signs, quoted
from closecall.errors import Refusal
from closecall.rolls.d20 import Edge
from closecall.rolls.written import Check, within_limit
from closecall.words import tidy

MAX_SKILL_LENGTH = 120

_FIGURE = re.compile(
    r"(?<!\w)(?P<kind>DC|ATC|PTC)(?![^\W\d])[\s:=]*(?P<value>(?:[+-]\s*)?\d+(?!\w|[.,]\d))?", re.IGNORECASE
)
_SHIFT = re.compile(r"(?P<skill>.*?)(?P<at>\sat\s?)?\(?(?P<shift>[+-] ?\d+|(?<=\sat )0)\)?", re.IGNORECASE)
_FILLER = re.compile(r"^(?:make )?an? |\b(?:check|roll|save|saving throw|vs|against)\b\.?", re.IGNORECASE)
_EDGE = re.compile(r"[(\[]?\b(?:(?:with|at|w/) ?)?(dis)?adv(?:antage)?\b\.?[)\]]?", re.IGNORECASE)
_INSTRUCTION = re.compile(
    r"\b(?:tense(?: moment)?|twice|re-?roll\w*|opposed|(?:with )?(?:aid|help)|take (?:ten|twenty))\)?$",
    re.IGNORECASE,
)

_EXAMPLES = "Try Climb DC 15, Theft ATC +6/DC 20 or Dex -2."


def parse_check(text: str, vocabulary: Vocabulary = BOOKS) -> Check:
    """Reads one check, in any letter case and order. Figures go from -99 to 99."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A check can be {MAX_LENGTH} characters long at most.", "limit")
    plain = " ".join(plain_signs(text).split()).strip(" .")
    if not plain:
        raise Refusal(f"Enter a check. {_EXAMPLES}", "missing")
    edges: set[Edge] = {"disadvantage" if found[1] else "advantage" for found in _EDGE.finditer(plain)}
    if len(edges) > 1:
        raise Refusal("A check has advantage or disadvantage, not both. Leave both out for one d20.")
    edge: Edge = edges.pop() if edges else "none"
    plain = " ".join(_EDGE.sub(" ", plain).split()).strip(" ,;")
    figures = _figures(plain)
    if not figures:
        return replace(_rolled_under(plain, vocabulary), edge=edge)
    if "ATC" in figures and "PTC" in figures:
        raise Refusal("A threshold is active (ATC) or passive (PTC), not both.")
    skill, ability = _skill(_FIGURE.sub(" ", plain), vocabulary)
    threshold = figures.get("ATC", figures.get("PTC"))
    return Check(skill, figures.get("DC"), threshold, "PTC" in figures, ability=ability, edge=edge)


def read_typed_check(text: str, party: Sequence[Character]) -> tuple[Character | None, Check]:
    """A check that a character's sheet will be read for, and whoever it names to roll it.

    Words beside a known skill are refused: they would make a new skill of it, at +0.
    """
    vocabulary, roller, typed = vocabulary_of(party), None, tidy(text)
    for member in sorted(party, key=lambda one: -len(one.name)):
        name = re.escape(member.name)
        naming = rf"^{name}(?:['’]s)?[ ,:]+(?:(?:rolls|makes|tries) )?|,? (?:for |by )?{name}$"
        rest, is_named = re.subn(naming, "", typed, count=1, flags=re.IGNORECASE)
        # Someone may be called Spot.
        if is_named and (not vocabulary.knows(member.name) or vocabulary.within(rest)):
            roller, typed = member, rest
            break
    check = parse_check(typed, vocabulary)
    if not vocabulary.knows(check.skill) and (known := vocabulary.within(check.skill)):
        raise Refusal(
            f"{quoted(check.skill)} is not one skill, and names nobody in the party. "
            f"Type {known} alone, or enter a new skill under Skill."
        )
    return roller, check


def _figures(plain: str) -> dict[str, int]:
    figures: dict[str, int] = {}
    for found in _FIGURE.finditer(plain):
        kind = found["kind"].upper()
        if found["value"] is None:
            raise Refusal(
                f"{kind} needs a whole number after it, as in {kind} {15 if kind == 'DC' else '+6'}."
            )
        if kind in figures:
            raise Refusal(f"{quoted(plain)} has more than one {kind}. Give one check at a time.")
        figures[kind] = within_limit(int(found["value"].replace(" ", "")), f"The {kind}")
    return figures


def _rolled_under(plain: str, vocabulary: Vocabulary) -> Check:
    shifted = _SHIFT.fullmatch(plain)
    skill, ability = _skill(shifted["skill"] if shifted else plain, vocabulary)
    # "Climb +7" is how a modifier is written, so a skill needs the "at".
    if not (ability or ability_named(skill) or (shifted and shifted["at"] and skill)):
        raise Refusal(f"{quoted(plain)} has no DC, threshold or ability to roll under. {_EXAMPLES}")
    shift = int(shifted["shift"].replace(" ", "")) if shifted else 0
    return Check(skill, shift=within_limit(shift, "The shift"), ability=ability)


def _skill(rest: str, vocabulary: Vocabulary) -> NamedSkill:
    """The skill's name, from what is left once the figures are taken out."""
    name = re.sub(r"[(\[][\s/,;]*[)\]]", " ", _FILLER.sub(" ", rest.strip()))
    name = " ".join(name.split()).strip(" /,;:.-").replace(" )", ")")
    if len(name) > MAX_SKILL_LENGTH:
        raise Refusal(f"A skill's name can be {MAX_SKILL_LENGTH} characters long at most.", "limit")
    named = vocabulary.meaning(name)
    if re.search(r"[\d+()]", re.sub(r"\([^()]+\)$", "", named.name)):
        raise Refusal(f"{quoted(name)} is not understood as a skill's name. {_EXAMPLES}")
    instruction = _INSTRUCTION.search(name)
    if instruction and vocabulary.within(name[: instruction.start()]) and name not in vocabulary:
        raise Refusal(
            f"{quoted(instruction[0].rstrip(')'))} cannot be typed in a check. Set it as an option."
        )
    return named
