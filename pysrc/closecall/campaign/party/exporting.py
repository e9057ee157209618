"""A party as CSV that `read_party` reads back, and in which a spreadsheet finds no formula."""

import csv
import io
from collections.abc import Sequence

from closecall.characters.model import Character, Skill
from closecall.characters.skills import ABILITY_NAMES, skill_key
from closecall.errors import Refusal
from closecall.reading.party.files import MOST_PARTY_BYTES
from closecall.reading.party.grids import MOST_CELLS, guarded
from closecall.reading.party.labels import HEADINGS, Label, label_of
from closecall.words import counted


def party_csv(party: Sequence[Character]) -> str:
    """It starts with a byte-order mark, without which Excel garbles accents."""
    skills = {skill_key(skill.name): skill.name for character in party for skill in character.skills}
    names = [skills[key] for key in sorted(skills)]
    if len(names) * len(party) > MOST_PARTY_BYTES:
        raise _too_large()
    *figures, _ = HEADINGS
    rows: list[list[object]] = [
        [*map(HEADINGS.get, figures), *map(str.title, ABILITY_NAMES), *map(_heading, names), HEADINGS["id"]]
    ]
    rows += (
        [
            *(getattr(character, figure) for figure in figures),
            *map(character.abilities.get, ABILITY_NAMES),
            *(_cell(character.skill(name)) for name in names),
            character.id,
        ]
        for character in party
    )
    lines = io.StringIO()
    writer = csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([guarded(value) if isinstance(value, str) else value for value in row] for row in rows)
    text, filled = "\ufeff" + lines.getvalue(), sum(value is not None for row in rows for value in row)
    if len(text.encode()) > MOST_PARTY_BYTES or filled > MOST_CELLS:
        raise _too_large()
    return text


def _too_large() -> Refusal:
    return Refusal(
        "This party is too large for a CSV that could be imported again. Share it as a file.", "limit"
    )


def _heading(skill: str) -> str:
    return skill if label_of(skill) == Label("skill", skill) else f"Skill: {skill}"


def _cell(skill: Skill | None) -> str | int | None:
    if skill is None:
        return None
    if skill.ranks is None and skill.ability is None:
        return "x" if skill.modifier is None else skill.modifier
    ranks = None if skill.ranks is None else counted(skill.ranks, "rank")
    pieces = (ranks, skill.ability and skill.ability.title(), skill.modifier)
    return ", ".join(str(piece) for piece in pieces if piece is not None)
