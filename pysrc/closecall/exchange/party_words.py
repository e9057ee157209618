"""A character's figures in words."""

from closecall.checks.characters import Character, Skill
from closecall.checks.skills import ABILITY_NAMES
from closecall.words import counted, signed


def figure_words(character: Character) -> list[str]:
    """Such as "Level 4", "HP 24" and "Dex 16", for each figure that was entered."""
    attack, modifier = character.attack, character.modifier
    figures = {
        "Level": character.level,
        "HP": character.hit_points,
        "Luck": character.luck,
        "AC": character.armor_class,
        "Attack": None if attack is None else signed(attack),
        "Damage": character.damage or None,
        "Modifier": None if modifier is None else signed(modifier),
    } | {key.title(): character.abilities.get(key) for key in ABILITY_NAMES}
    return [f"{label} {value}" for label, value in figures.items() if value is not None]


def skill_words(skill: Skill) -> str:
    """Such as "Climb +7", "Climb 3 ranks" or, for a tick, "Climb"."""
    ranks = "" if skill.ranks is None else counted(skill.ranks, "rank")
    if skill.modifier is None:
        return f"{skill.name} {ranks}".rstrip()
    return f"{skill.name} {signed(skill.modifier)}" + (f" ({ranks})" if ranks else "")
