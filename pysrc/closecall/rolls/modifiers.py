"""What a character brings to a written check."""

from collections.abc import Iterable

from msgspec import Struct

from closecall.characters.model import Character
from closecall.characters.skills import Ability, default_ability
from closecall.rolls.attempts import meets
from closecall.rolls.written import Check


class Reading(Struct, frozen=True):
    character: Character
    modifier: int
    meets: bool


def ability_used(character: Character | None, check: Check) -> Ability | None:
    return check.ability or (
        character.ability_for(check.skill) if character else default_ability(check.skill)
    )


def standing_modifier(character: Character, check: Check) -> int:
    """The skill's modifier, moved to another ability where the check names one."""
    usual = character.skill_modifier(check.skill)
    if check.ability not in character.abilities:
        return usual
    own_ability = character.ability_for(check.skill)
    skill = character.skill(check.skill)
    if skill and skill.modifier is not None and own_ability not in character.abilities:
        return usual
    return usual - character.ability_modifier(own_ability) + character.ability_modifier(check.ability)


def read_threshold(party: Iterable[Character], check: Check) -> list[Reading]:
    """Each character's modifier, and whether it meets the check's threshold."""
    modifiers = ((character, standing_modifier(character, check)) for character in party)
    return [
        Reading(character, modifier, check.threshold is not None and meets(modifier, check.threshold))
        for character, modifier in modifiers
    ]
