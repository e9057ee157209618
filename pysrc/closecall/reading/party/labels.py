"""What the headings of a party's sheet mean."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from closecall.characters.model import FIGURES, LONGEST_NAME
from closecall.characters.skills import Ability, ability_named, default_ability

HEADINGS = {
    "name": "Name",
    **{str(key): label for key, (label, _, _) in FIGURES.items()},
    "damage": "Damage",
    "id": "Close Call ID",
}
"""As they are exported."""

_ALSO = {
    "name": "names, character, characters, character name, char, char name, pc, pcs, pc name, hero",
    "level": "lvl, lv, lev, character level",
    "hit_points": "hit points, hitpoints, max hp, hp max, health",
    "luck": "luck points",
    "armor_class": "armor class, armour class, armor, armour",
    "attack": "attack bonus, attack modifier, atk, to hit",
    "damage": "dmg, damage dice, weapon damage",
    "modifier": "mod, bonus",
    "skills": "skills, skill, proficiencies",
}
_FIGURES = {heading.casefold(): kind for kind, heading in HEADINGS.items()} | {
    word: kind for kind, words in _ALSO.items() for word in words.split(", ")
}
_OTHER_GAMES_SKILLS = re.compile(
    r"(bushcraft|climb(ing| walls)|crafting|dungeoneering|(find|remove) traps|fly|hear noise|hide in shadows"
    r"|languages|linguistics|lock ?picking|(\w+ )?lore|occultism|open locks|pick (locks?|pockets?)|riding"
    r"|sneak|society|swimming|thieves['’] tools|tinkering|track(ing)?)( \(.*\))?"
)


class Label(NamedTuple):
    """`kind` is a key of `HEADINGS`, or "ability", "skill", "ranks" or "skills" (a list in one cell)."""

    kind: str
    skill: str = ""
    ability: Ability | None = None


def label_of(heading: str, own_skills: frozenset[str] = frozenset()) -> Label | None:
    """`own_skills` are further names, casefolded, that the GM has called skills."""
    if len(heading) > 2 * LONGEST_NAME:
        return None
    return _label_of(heading, own_skills)


def could_be_skill(heading: str) -> bool:
    """False for what sheets keep beside skills: "Str mod", "Passive Perception", "Attack +5/"."""
    return not re.search(
        r"\bpassive\b|[+-] ?\d|^(str|dex|con|int|wis|cha)\w* (mod|bonus)", heading, re.IGNORECASE
    )


def skill_label(name: str) -> Label:
    """A name typed all in one case is written as the books write it."""
    if name.isupper() or name.islower():
        name = re.sub(r"(?<=\w)(’S|'S| Of| In)\b", lambda small: small[0].lower(), name.title())
    return Label("skill", name)


@lru_cache(maxsize=2048)
def _label_of(heading: str, own_skills: frozenset[str]) -> Label | None:
    if marked := re.fullmatch(r"skill ?: ?(.+)", heading, re.IGNORECASE):
        return Label("skill", marked[1])
    plain = " ".join(unicodedata.normalize("NFKC", heading).replace("_", " ").replace("(", " (").split())
    plain = plain.strip(":.* ")
    folded = plain.casefold()
    if folded in _FIGURES:
        return Label(_FIGURES[folded])
    if ability := ability_named(folded.removesuffix(" score")):
        return Label("ability", ability=ability)
    if ending := re.fullmatch(r"(.+) \(?(ranks?|mod|modifier|bonus)\)?", plain, re.IGNORECASE):
        skill = _skill(ending[1], own_skills)
        return skill._replace(kind="ranks") if skill and ending[2][0] in "rR" else skill
    return _skill(plain, own_skills)


def _skill(name: str, own_skills: frozenset[str]) -> Label | None:
    bare, _, bracket = name.rpartition(" (")
    if bare and not ability_named(bare) and (ability := ability_named(bracket.removesuffix(")"))):
        label = skill_label(bare)
        return label if ability == default_ability(bare) else label._replace(ability=ability)
    folded = name.casefold()
    known = default_ability(name) or folded in own_skills or _OTHER_GAMES_SKILLS.fullmatch(folded)
    return skill_label(name) if known and could_be_skill(name) and not ability_named(name) else None
