"""A character's figures, and the modifiers that follow from them."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from closecall.characters.skills import Ability, ability_modifier, default_ability, skill_key

LONGEST_NAME = 120
LONGEST_DAMAGE = 60
MOST_SKILLS = 200
MOST_CHARACTERS = 60

Id = Annotated[str, Meta(max_length=40, pattern="^[A-Za-z0-9-]*$")]
Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]
Rating = Annotated[int, Meta(ge=0, le=99)]
Pool = Annotated[int, Meta(ge=0, le=9999)]

Figure = Literal["level", "hit_points", "luck", "armor_class", "attack", "modifier"]
FIGURES: dict[Figure, tuple[str, int, int]] = {
    "level": ("Level", 0, 99),
    "hit_points": ("HP", 0, 9999),
    "luck": ("Luck", 0, 9999),
    "armor_class": ("AC", 0, 99),
    "attack": ("Attack", -99, 99),
    "modifier": ("Modifier", -99, 99),
}
"""Each figure's label, and its lowest and highest value. Those that can be negative are shown signed."""


class Skill(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A skill that a character has. With neither a modifier nor ranks it is just a tick."""

    name: Name
    modifier: Modifier | None = None
    ranks: Rating | None = None
    ability: Ability | None = None


class Character(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, dict=True):
    """Only the name is needed. `modifier` stands in wherever nothing more exact was entered."""

    name: Name
    id: Id = ""
    level: Rating | None = None
    abilities: dict[Ability, Rating] = {}
    skills: Annotated[tuple[Skill, ...], Meta(max_length=MOST_SKILLS)] = ()
    hit_points: Pool | None = None
    luck: Pool | None = None
    armor_class: Rating | None = None
    attack: Modifier | None = None
    damage: Annotated[str, Meta(max_length=LONGEST_DAMAGE)] = ""
    modifier: Modifier | None = None

    @cached_property
    def _skills_by_key(self) -> dict[str, Skill]:
        return {skill_key(skill.name): skill for skill in reversed(self.skills)}

    def skill(self, name: str) -> Skill | None:
        return self._skills_by_key.get(skill_key(name))

    def ability_for(self, skill_name: str) -> Ability | None:
        skill = self.skill(skill_name)
        return (skill and skill.ability) or default_ability(skill_name)

    def ability_modifier(self, ability: Ability | None) -> int:
        if ability in self.abilities:
            return ability_modifier(self.abilities[ability])
        return self.modifier or 0

    def skill_modifier(self, name: str, ability: Ability | None = None) -> int:
        """The modifier as entered, or else ranks plus the skill's ability; moved to `ability` if given."""
        skill, usual = self.skill(name), self.ability_for(name)
        moved = ability if ability in self.abilities else usual
        if skill is None or skill.modifier is None:
            return ((skill and skill.ranks) or 0) + self.ability_modifier(moved)
        if usual not in self.abilities:
            return skill.modifier
        return skill.modifier - self.ability_modifier(usual) + self.ability_modifier(moved)

    @property
    def counted_level(self) -> int:
        return self.level or 0

    def attack_modifier(self) -> int:
        return self.attack if self.attack is not None else self.modifier or 0
