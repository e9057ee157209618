"""Checks as adventures write them: "Theft ATC +6/DC 20", "DC 15 Climb", "Dex -2"."""

import re

from closecall.characters.skills import ABILITY_NAMES, Ability, ability_named
from closecall.dice.notation import MAX_LENGTH, plain_signs, quoted
from closecall.errors import Refusal
from closecall.rolls.written import Check, within_limit

MAX_SKILL_LENGTH = 120

_FIGURE = re.compile(
    r"(?<!\w)(?P<kind>DC|ATC|PTC)(?![^\W\d])[\s:=]*(?P<value>(?:[+-]\s*)?\d+(?!\w|[.,]\d))?", re.IGNORECASE
)
_SHIFT = re.compile(r"(?P<skill>.*?)(?P<at>\sat\s?)?\(?(?P<shift>[+-] ?\d+|(?<=\sat )0)\)?", re.IGNORECASE)
_FILLER = re.compile(r"^(?:make )?an? |\b(?:check|roll|save|saving throw|vs|against)\b\.?", re.IGNORECASE)
_BRACKETED = re.compile(r"(?P<outer>[^()]*?) ?\((?P<inner>[^()]+)\)")
_EXAMPLES = "Try Climb DC 15, Theft ATC +6/DC 20 or Dex -2."


def parse_check(text: str) -> Check:
    """Reads one check, in any letter case and order. Figures go from -99 to 99."""
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A check can be {MAX_LENGTH} characters long at most.", "limit")
    plain = " ".join(plain_signs(text).split()).strip(" .")
    if not plain:
        raise Refusal(f"Enter a check. {_EXAMPLES}", "missing")
    figures = _figures(plain)
    if not figures:
        return _rolled_under(plain)
    if "ATC" in figures and "PTC" in figures:
        raise Refusal("A threshold is active (ATC) or passive (PTC), not both.")
    skill, ability = _skill(_FIGURE.sub(" ", plain))
    threshold = figures.get("ATC", figures.get("PTC"))
    return Check(skill, figures.get("DC"), threshold, "PTC" in figures, ability=ability)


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


def _rolled_under(plain: str) -> Check:
    shifted = _SHIFT.fullmatch(plain)
    skill, ability = _skill(shifted["skill"] if shifted else plain)
    # "Climb +7" is how a modifier is written, so a skill needs the "at".
    if not (ability or ability_named(skill) or (shifted and shifted["at"] and skill)):
        raise Refusal(f"{quoted(plain)} has no DC, threshold or ability to roll under. {_EXAMPLES}")
    shift = int(shifted["shift"].replace(" ", "")) if shifted else 0
    return Check(skill, shift=within_limit(shift, "The shift"), ability=ability)


def _skill(rest: str) -> tuple[str, Ability | None]:
    """The skill's name, from what is left once the figures are taken out."""
    name = re.sub(r"[(\[][\s/,;]*[)\]]", " ", _FILLER.sub(" ", rest.strip()))
    name = " ".join(name.split()).strip(" /,;:.-")
    bracketed = _BRACKETED.fullmatch(name)
    outer = bracketed["outer"] if bracketed else name
    if re.search(r"[\d+()]", outer):
        raise Refusal(f"{quoted(name)} is not understood as a skill's name. {_EXAMPLES}")
    if len(name) > MAX_SKILL_LENGTH:
        raise Refusal(f"A skill's name can be {MAX_SKILL_LENGTH} characters long at most.", "limit")
    ability = None
    if bracketed and (not outer or (ability := ability_named(outer))):
        return _skill(bracketed["inner"])[0], ability
    if named := ability_named(name):
        return ABILITY_NAMES[named], None
    return (re.sub(r"(?<![^\s(])\w", lambda first: first[0].upper(), name) if name.islower() else name), None
