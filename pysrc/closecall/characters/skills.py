"""Abilities, and the ability that each skill uses unless the GM says otherwise."""

from typing import Literal

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]

ABILITY_NAMES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}

_SKILLS_BY_ABILITY: dict[Ability, str] = {
    "str": "Athletics, Climb, Jump, Swim",
    "dex": "Acrobatics, Balance, Escape Artist, Hide, Move Silently, Open Lock, Ride, Sleight of Hand, "
    "Stealth, Theft, Thievery, Tumble, Use Rope",
    "con": "Concentration, Endurance",
    "int": "Appraise, Arcana, Craft, Decipher Script, Disable Device, Forgery, History, Investigation, "
    "Knowledge, Nature, Religion, Search, Spellcraft",
    "wis": "Animal Handling, Heal, Insight, Listen, Medicine, Perception, Profession, Sense Motive, Spot, "
    "Survival",
    "cha": "Bluff, Deception, Diplomacy, Disguise, Gather Information, Handle Animal, Intimidate, "
    "Intimidation, Perform, Performance, Persuasion, Streetwise, Use Magic Device",
}

KNOWN_SKILLS: dict[str, Ability] = {
    skill: ability for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills.split(", ")
}

COMMON_SKILLS = (  # noqa: SIM905
    "Acrobatics, Arcana, Athletics, Bluff, Climb, Craft, Diplomacy, Disable Device, Disguise, Endurance, "
    "Heal, History, Insight, Intimidate, Jump, Nature, Perception, Perform, Religion, Ride, Search, "
    "Stealth, Streetwise, Survival, Swim, Theft"
).split(", ")
"""Offered for a tap, after the party's own skills."""

OTHER_SKILLS = (  # noqa: SIM905
    "Bushcraft, Climb Walls, Climbing, Crafting, Dungeoneering, Find Traps, Fly, Hear Noise, "
    "Hide in Shadows, Languages, Linguistics, Lock Picking, Lockpicking, Lore, Occultism, Open Locks, "
    "Pick Lock, Pick Locks, Pick Pocket, Pick Pockets, Remove Traps, Riding, Sneak, Society, Swimming, "
    "Thieves' Tools, Tinkering, Track, Tracking"
).split(", ")
"""Other games' skills, whose ability only a character's sheet can give."""


def skill_key(name: str) -> str:
    """Two names mean one skill when their keys are equal."""
    return name.casefold().replace("’", "'")


_FOLDED = {skill_key(skill): ability for skill, ability in KNOWN_SKILLS.items()}


def ability_named(name: str) -> Ability | None:
    """The ability that "Dex" or "dexterity" means."""
    folded = name.strip().casefold()
    return next((key for key, full in ABILITY_NAMES.items() if folded in (key, full.casefold())), None)


def default_ability(skill: str) -> Ability | None:
    """A speciality in brackets makes no difference: Knowledge (History) is Knowledge."""
    return _FOLDED.get(skill_key(skill.partition("(")[0].strip())) or ability_named(skill)


def ability_modifier(score: int) -> int:
    return (score - 10) // 2
