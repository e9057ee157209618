"""Ready-made characters, for trying things before a party is entered."""

from closecall.characters.model import Character, Skill
from closecall.characters.skills import ABILITY_NAMES


def _sample(
    name: str, scores: tuple[int, ...], figures: tuple[int, int, int, str], **skills: int
) -> Character:
    hit_points, armor_class, attack, damage = figures
    return Character(
        name,
        id=f"sample-{name.lower()}",
        level=4,
        abilities=dict(zip(ABILITY_NAMES, scores, strict=True)),
        skills=tuple(Skill(skill, modifier) for skill, modifier in skills.items()),
        hit_points=hit_points,
        armor_class=armor_class,
        attack=attack,
        damage=damage,
    )


SAMPLE_PARTY = (
    _sample(
        "Mira",
        (10, 17, 12, 13, 10, 14),
        (24, 16, 5, "1d6+1"),
        Acrobatics=7,
        Swim=2,
        Theft=9,
        Stealth=8,
        Streetwise=12,
        Climb=5,
    ),
    _sample(
        "Tam",
        (13, 15, 13, 10, 14, 9),
        (30, 15, 6, "1d8+1"),
        Acrobatics=5,
        Swim=0,
        Survival=9,
        Perception=8,
        Stealth=6,
        Climb=7,
    ),
    _sample(
        "Brann",
        (17, 12, 16, 9, 11, 10),
        (38, 18, 7, "1d10+3"),
        Acrobatics=3,
        Swim=5,
        Athletics=8,
        Intimidate=7,
        Climb=6,
    ),
    _sample(
        "Isolde",
        (8, 12, 10, 18, 13, 12),
        (18, 12, 1, "1d4"),
        Acrobatics=1,
        Swim=1,
        Arcana=11,
        History=10,
        Bluff=5,
    ),
    _sample(
        "Odo",
        (14, 10, 14, 11, 16, 15),
        (32, 17, 5, "1d8+2"),
        Acrobatics=0,
        Swim=4,
        Diplomacy=9,
        Religion=7,
        Insight=8,
        Heal=8,
    ),
)


def stand_ins(count: int, modifier: int) -> list[Character]:
    """Who rolls when no party was entered."""
    if count == 1:
        return [Character("The party", "anyone", modifier=modifier)]
    return [Character(f"Character {n}", f"anyone-{n}", modifier=modifier) for n in range(1, count + 1)]
