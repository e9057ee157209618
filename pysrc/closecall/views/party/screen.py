"""The party screen, and one character's sheet."""

from msgspec import Struct

from closecall.campaign.party.records import Member, party_of
from closecall.characters.model import FIGURES, Character, Figure, Skill
from closecall.characters.skills import ABILITY_NAMES, Ability
from closecall.characters.words import figure_words, skill_words
from closecall.views.frame.context import Context, Screen
from closecall.views.party.skills import skill_names
from closecall.words import counted, signed

_USUAL: dict[str, tuple[int, int, int]] = {
    "level": (0, 20, 1),
    "hit_points": (1, 48, 10),
    "luck": (0, 20, 10),
    "armor_class": (5, 30, 10),
    "attack": (-3, 20, 0),
    "modifier": (-5, 20, 0),
}
"""The lowest and highest that are one tap away, and where an empty figure starts."""


class CharacterCard(Struct, frozen=True):
    id: str
    name: str
    figures: list[str]
    skills: list[str]


class PartyScreen(Screen, frozen=True):
    characters: list[CharacterCard]


class FigureField(Struct, frozen=True):
    figure: Figure | Ability
    label: str
    value: int | None
    min: int
    max: int
    usual: tuple[int, int]
    start: int


class SkillField(Struct, frozen=True):
    name: str
    modifier: int | None
    ranks: int | None
    ability: Ability | None
    total: int
    working: str


class CharacterScreen(Screen, frozen=True):
    id: str
    name: str
    damage: str
    figures: list[FigureField]
    abilities: list[FigureField]
    ability_names: list[tuple[Ability, str]]
    skills: list[SkillField]
    suggested_skills: list[str]
    party: list[tuple[str, str]]
    """Ids and names, for going straight from one sheet to the next."""


def character_card(character: Character) -> CharacterCard:
    skills = [skill_words(skill) for skill in character.skills]
    return CharacterCard(character.id, character.name, figure_words(character), skills)


def party_screen(context: Context) -> PartyScreen:
    return PartyScreen([character_card(character) for character in party_of(context.campaign)])


def character_screen(context: Context) -> CharacterScreen | None:
    member = context.campaign.get(Member, context.subject)
    if member is None:
        return None
    character, party = member.character, party_of(context.campaign)
    figures = [
        FigureField(key, label, getattr(character, key), low, high, _USUAL[key][:2], _USUAL[key][2])
        for key, (label, low, high) in FIGURES.items()
    ]
    abilities = [
        FigureField(key, name, character.abilities.get(key), 0, 99, (3, 22), 10)
        for key, name in ABILITY_NAMES.items()
    ]
    known = skill_names(party)
    return CharacterScreen(
        member.id,
        character.name,
        character.damage,
        figures,
        abilities,
        list(ABILITY_NAMES.items()),
        [_skill_field(character, skill) for skill in character.skills],
        sorted((name for name in known if character.skill(name) is None), key=str.casefold),
        [(other.id, other.name) for other in party],
    )


def _skill_field(character: Character, skill: Skill) -> SkillField:
    ability, total = character.ability_for(skill.name), character.skill_modifier(skill.name)
    working = "as entered"
    if skill.modifier is None:
        parts = [] if skill.ranks is None else [counted(skill.ranks, "rank")]
        if ability in character.abilities:
            parts.append(f"{ABILITY_NAMES[ability]} {signed(character.ability_modifier(ability))}")
        elif character.modifier is not None:
            parts.append(f"modifier {signed(character.modifier)}")
        working = ", ".join(parts) or "just a tick"
    return SkillField(skill.name, skill.modifier, skill.ranks, ability, total, working)
