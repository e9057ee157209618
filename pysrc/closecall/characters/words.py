"""A character's figures in words."""

from closecall.characters.model import FIGURES, Character, Skill
from closecall.characters.skills import ABILITY_NAMES
from closecall.words import counted, signed


def figure_words(character: Character) -> list[str]:
    """Such as "Level 4", "HP 24" and "Dex 16", for each figure that was entered."""
    words = [
        f"{label} {signed(value) if low < 0 else value}"
        for key, (label, low, _) in FIGURES.items()
        if (value := getattr(character, key)) is not None
    ]
    if character.damage:
        words.append(f"Damage {character.damage}")
    return words + [
        f"{key.title()} {character.abilities[key]}" for key in ABILITY_NAMES if key in character.abilities
    ]


def skill_words(skill: Skill) -> str:
    """Such as "Climb +7", "Climb 3 ranks" or, for a tick, "Climb"."""
    ranks = "" if skill.ranks is None else counted(skill.ranks, "rank")
    if skill.modifier is None:
        return f"{skill.name} {ranks}".rstrip()
    return f"{skill.name} {signed(skill.modifier)}" + (f" ({ranks})" if ranks else "")


def character_line(character: Character) -> str:
    entries = ", ".join([*figure_words(character), *map(skill_words, character.skills)])
    return f"{character.name}: {entries}" if entries else character.name
