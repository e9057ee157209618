"""The skills that are offered for a tap."""

from collections.abc import Sequence

from msgspec import Struct

from closecall.characters.model import Character
from closecall.characters.skills import ABILITY_NAMES, COMMON_SKILLS, skill_key
from closecall.words import signed


class SkillChoice(Struct, frozen=True):
    name: str
    modifier: str
    trained: bool


def skill_names(party: Sequence[Character]) -> list[str]:
    """The party's own skills, then the common ones."""
    names: dict[str, str] = {}
    for name in (*sorted(skill.name for character in party for skill in character.skills), *COMMON_SKILLS):
        names.setdefault(skill_key(name), name)
    return list(names.values())


def skill_choices(roller: Character | None, party: Sequence[Character]) -> list[SkillChoice]:
    """With the roller's modifier in each, and their own skills first. The plain abilities come last."""
    names = dict.fromkeys((*skill_names(party), *ABILITY_NAMES.values()))
    if roller is None:
        return [SkillChoice(name, "", trained=False) for name in names]
    choices = (
        SkillChoice(name, signed(roller.skill_modifier(name)), bool(roller.skill(name))) for name in names
    )
    return sorted(choices, key=lambda choice: not choice.trained)
