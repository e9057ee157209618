"""What a character brings to a roll: their modifier, level and training, and what had to be assumed."""

from msgspec import Struct

from closecall.characters.model import Character
from closecall.characters.skills import (
    ABILITY_NAMES,
    Ability,
    ability_modifier,
    ability_named,
    default_ability,
)
from closecall.dice.addends import Addend, total_of

AVERAGE_SCORE = 10


class Aptitude(Struct, frozen=True):
    """`plain` is the skill's ability alone, where its score is known and it differs from the skill.

    A `level` or `score` of None was never entered. `adds_level` is level as modifier.
    """

    modifier: Addend
    plain: Addend | None = None
    ability: Ability | None = None
    score: int | None = None
    level: int | None = None
    adds_level: bool = False
    trained: bool = True
    assumed_modifier: str = ""
    assumed_training: str = ""

    @property
    def counted_level(self) -> int:
        return self.level or 0

    @property
    def counted_score(self) -> int:
        return AVERAGE_SCORE if self.score is None else self.score

    @property
    def addends(self) -> tuple[Addend, ...]:
        return (Addend(self.counted_level, "level"), self.modifier) if self.adds_level else (self.modifier,)

    @property
    def standing(self) -> int:
        """The whole modifier that is the character's own, which alone meets a threshold."""
        return total_of(self.addends)


def aptitude_of(
    character: Character | None, skill: str = "", ability: Ability | None = None, *, add_level: bool = False
) -> Aptitude:
    """For a skill, an ability, or a skill with another ability. With no character, every figure is blank."""
    usual = character.ability_for(skill) if character else default_ability(skill)
    used = ability or usual or ("dex" if add_level else None)
    is_skill = bool(skill) and not ability_named(skill)
    reason = ABILITY_NAMES[used] if used and (add_level or not is_skill) else skill
    if character is None:
        return Aptitude(Addend(0, reason), ability=used, adds_level=add_level)

    score = character.abilities.get(used) if used else None
    entry = None if add_level else character.skill(skill)
    has_figure = entry is not None and (entry.modifier, entry.ranks) != (None, None)
    is_blank = score is None and not has_figure and (add_level or usual not in character.abilities)
    amount = character.ability_modifier(used) if add_level else character.skill_modifier(skill, ability)
    plain, assumed = None, ""
    if is_blank and character.modifier is None:
        assumed = f"{character.name} has no figure for {reason or 'this roll'}, so it counts as +0"
    elif is_blank and add_level:
        # A general modifier stands for the whole of a roll, level and all.
        add_level, reason = False, ""
    if used and score is not None and is_skill and not add_level:
        plain = Addend(ability_modifier(score), ABILITY_NAMES[used])
    unlisted = f"{character.name} has no skills entered, and is taken to have this one"
    return Aptitude(
        Addend(amount, reason or "modifier"),
        plain,
        used,
        score,
        character.level,
        add_level,
        trained=not (is_skill and character.skills) or character.skill(skill) is not None,
        assumed_modifier=assumed,
        assumed_training=unlisted if is_skill and not character.skills else "",
    )


def attack_aptitude(character: Character) -> Aptitude:
    return Aptitude(Addend(character.attack_modifier(), "attack"), level=character.level)
