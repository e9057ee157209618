"""Quick-start shapes: whole scenarios from a few numbers."""

from math import ceil
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from closecall.characters.model import Character
from closecall.characters.skills import Ability
from closecall.scenarios.builtin import ROUND
from closecall.scenarios.model import (
    AbilityRoll,
    Approach,
    Band,
    Ending,
    Out,
    Roll,
    Scenario,
    SkillRoll,
    Track,
    Turns,
)
from closecall.scenarios.parts import Change, Compare, Label, RollTerm, StepsTerm, Value
from closecall.words import counted

ShapeKind = Literal["successes", "complex-check", "degree", "race", "clock"]
SUCCESSES = "Successes"
FAILURES = "Failures"
MOST_GOAL = 999
HIGHEST_DC = 99
MOST_DCS = 20

SHAPES: dict[ShapeKind, tuple[str, str]] = {
    "successes": ("Successes before failures", "Any skill that fits the story, until one tally fills."),
    "complex-check": ("Complex check", "One skill, several times, with one DC or a DC for each step."),
    "degree": ("Degree of success", "Each check adds what it beats the DC by, toward a target."),
    "race": ("Opposed race", "Everyone has a tally, and the first side to the target wins."),
    "clock": ("Beat the clock", "Enough successes before the rounds run out."),
}


class Shape(Struct, frozen=True, omit_defaults=True):
    """`goal` is the successes or the Target Number. A `failures` of 0 is no limit."""

    kind: ShapeKind = "successes"
    goal: Annotated[int, Meta(ge=1, le=MOST_GOAL)] = 5
    failures: Annotated[int, Meta(ge=0, le=MOST_GOAL)] = 3
    dcs: Annotated[
        tuple[Annotated[int, Meta(ge=0, le=HIGHEST_DC)], ...], Meta(min_length=1, max_length=MOST_DCS)
    ] = (15,)
    rounds: Annotated[int, Meta(ge=1, le=99)] = 3
    skill: Label = ""
    ability: Ability = "dex"
    opponent_dc: Annotated[int, Meta(ge=0, le=HIGHEST_DC)] | None = None
    """In a race. With none, both sides have the same."""


def default_shape(kind: ShapeKind, party_size: int = 4) -> Shape:
    if kind == "complex-check":
        return Shape(kind, goal=3)
    if kind in ("degree", "race"):
        return Shape(kind, goal=50 if kind == "race" else 30, dcs=(10,))
    shape = Shape(kind)
    return replace(shape, rounds=rounds_for(shape.goal, party_size)) if kind == "clock" else shape


def rounds_for(successes: int, party_size: int) -> int:
    """A clock that gives the party two rolls for each success."""
    return min(99, max(Shape().rounds, ceil(2 * successes / party_size)))


def from_shape(shape: Shape) -> Scenario:
    if shape.kind == "race":
        return _race(shape)
    return _degree(shape) if shape.kind == "degree" else _tallies(shape)


def _skill_roll(shape: Shape) -> tuple[str, Roll]:
    if shape.skill:
        return shape.skill, SkillRoll((shape.skill,))
    return ("The check" if shape.kind == "complex-check" else "Any skill"), SkillRoll()


def _gains_margin(track: str) -> tuple[Band, ...]:
    return (Band("pass", (Change(track, value=RollTerm("margin")),)),)


def _tallies(shape: Shape) -> Scenario:
    name = counted(shape.goal, "success", "successes")
    tracks = [Track(SUCCESSES, max=shape.goal, look="pips", tone="good", adjustable=True)]
    bands = [Band("pass", (Change(SUCCESSES),))]
    endings = [Ending("Success", "win", (Compare(SUCCESSES, "full"),))]
    if shape.kind == "clock":
        name += f" in {counted(shape.rounds, 'round')}"
        endings.append(Ending("Out of time", "loss", (Compare(ROUND, value=shape.rounds + 1),)))
    elif shape.failures:
        name += f" before {counted(shape.failures, 'failure')}"
        tracks.append(Track(FAILURES, max=shape.failures, look="pips", tone="bad", adjustable=True))
        bands.append(Band("fail", (Change(FAILURES),)))
        endings.append(Ending("Failure", "loss", (Compare(FAILURES, "full"),)))
    dc: Value = shape.dcs[0] if len(shape.dcs) == 1 else StepsTerm(SUCCESSES, shape.dcs)
    approach = Approach(*_skill_roll(shape), dc, tuple(bands))
    return Scenario(
        name, tracks=tuple(tracks), approaches=(approach,), endings=tuple(endings), goal=SUCCESSES
    )


def _degree(shape: Shape) -> Scenario:
    return Scenario(
        f"Degree of success to {shape.goal}",
        tracks=(Track("Progress", max=shape.goal, look="course", tone="good", adjustable=True),),
        approaches=(Approach(*_skill_roll(shape), shape.dcs[0], _gains_margin("Progress")),),
        endings=(Ending("Success", "win", (Compare("Progress", "full"),)),),
        goal="Progress",
    )


def _race(shape: Shape) -> Scenario:
    roll = SkillRoll((shape.skill,)) if shape.skill else AbilityRoll(shape.ability, plus_level=True)
    their_dc = shape.dcs[0] if shape.opponent_dc is None else shape.opponent_dc
    caught = Compare("Pursuit", "full", who="any")
    return Scenario(
        f"Race to {shape.goal}",
        tracks=(
            Track("Lead", "character", 0, -MOST_GOAL, shape.goal, "course", "good", adjustable=True),
            Track("Pursuit", "opponent", 0, -MOST_GOAL, shape.goal, "course", "bad", adjustable=True),
        ),
        approaches=(
            Approach("Run", roll, shape.dcs[0], _gains_margin("Lead")),
            Approach("Give chase", roll, their_dc, _gains_margin("Pursuit"), who="opponent"),
        ),
        endings=(
            Ending("All away", "win", (Compare("Lead", "full", who="all"),)),
            Ending("Some are caught", "partial", (caught, Compare("Lead", "full", who="any"))),
            Ending("Caught", "loss", (caught,)),
        ),
        goal="Lead",
        opponent_goal="Pursuit",
        turns=Turns(out=(Out("away", (Compare("Lead", "full"),)),)),
        opponents=(Character("Pursuer", modifier=3),),
    )
