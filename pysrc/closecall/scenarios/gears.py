"""Switching gears: rulings that change a scenario while it is being played."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from closecall.checks.characters import Name
from closecall.checks.skills import Ability
from closecall.scenarios.builtin import ACTIONS_USED, track_owners
from closecall.scenarios.model import AbilityRoll, Approach, Band, Scenario, SkillRoll, Track
from closecall.scenarios.parts import MOST, Change, Compare, RollTerm, TrackTerm
from closecall.words import unused_name


class Obstacle(Struct, frozen=True):
    """A runner's roll sets a DC. Each opponent must pass `skill` to go on, and loses `loss` a failure."""

    ability: Ability
    skill: Name
    loss: Annotated[int, Meta(ge=0, le=99)]


USUAL_OBSTACLE = Obstacle("str", "Acrobatics", 5)


def with_obstacle(scenario: Scenario, obstacle: Obstacle) -> Scenario:
    """The obstacle's own approach comes last. Nobody is blocked until it is rolled."""
    tracks, names = track_owners(scenario), [approach.name for approach in scenario.approaches]
    dc, blocked = unused_name("Obstacle DC", tracks), unused_name("Blocked", tracks)
    held_up = tuple(
        replace(approach, open_when=(*approach.open_when, Compare(blocked, "at_most", 0)))
        if approach.who == "opponent"
        else approach
        for approach in scenario.approaches
    )
    setback = (Change(scenario.opponent_goal, "subtract", obstacle.loss),) if scenario.opponent_goal else ()
    passing = Approach(
        unused_name("Get past the obstacle", names),
        SkillRoll((obstacle.skill,)),
        TrackTerm(dc),
        (Band("pass", (Change(blocked, "set", 0), Change(ACTIONS_USED, "subtract"))), Band("fail", setback)),
        who="opponent",
        open_when=(Compare(blocked),),
    )
    blocking = Approach(
        unused_name("Block the way", names),
        AbilityRoll(obstacle.ability, plus_level=True),
        bands=(Band("pass", (Change(dc, "set", RollTerm("total")), Change(blocked, "set", 1, "opponents"))),),
    )
    added = (
        Track(dc, min=-MOST, max=MOST, secret=True),
        Track(blocked, "opponent", max=1, look="switch", tone="bad"),
    )
    return replace(scenario, tracks=(*scenario.tracks, *added), approaches=(*held_up, passing, blocking))


def one_skill_approaches(scenario: Scenario) -> list[Approach]:
    """What `opened_to_any_skill` would change: the party's only way forward, if it names what to roll."""
    own = [approach for approach in scenario.approaches if approach.side == "character"]
    return own if len(own) == 1 and own[0].roll != SkillRoll() and own[0].dc is not None else []


def opened_to_any_skill(scenario: Scenario) -> Scenario:
    """Turns a complex check into a complex test: any skill now does what the one skill does."""
    names = [approach.name for approach in scenario.approaches]
    added = (
        replace(one, name=unused_name("Any skill", names), roll=SkillRoll())
        for one in one_skill_approaches(scenario)
    )
    return replace(scenario, approaches=(*scenario.approaches, *added))
