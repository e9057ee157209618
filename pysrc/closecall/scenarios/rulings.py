"""Rulings that change a scenario while it is being played."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from closecall.characters.model import Name
from closecall.characters.skills import Ability
from closecall.scenarios.builtin import ACTIONS_USED, track_owners
from closecall.scenarios.model import AbilityRoll, Approach, Band, Scenario, SkillRoll, Track
from closecall.scenarios.parts import MOST, Change, Compare, RollTerm, TrackTerm
from closecall.scenarios.validation import problems
from closecall.scenarios.walking import parts_in
from closecall.words import unused_name


class Obstacle(Struct, frozen=True):
    """A runner's roll sets a DC. Each opponent must pass `skill` to go on, and loses `loss` a failure."""

    ability: Ability
    skill: Name
    loss: Annotated[int, Meta(ge=0, le=99)]


USUAL_OBSTACLE = Obstacle("str", "Acrobatics", 5)


_OBSTACLE_DC = "Obstacle DC"


def with_obstacle(scenario: Scenario, obstacle: Obstacle) -> Scenario:
    """The obstacle's own approach comes last. Nobody is blocked until it is rolled."""
    scenario = _without_obstacle(scenario)
    tracks, names = track_owners(scenario), [approach.name for approach in scenario.approaches]
    dc, blocked = unused_name(_OBSTACLE_DC, tracks), unused_name("Blocked", tracks)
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


def _without_obstacle(scenario: Scenario) -> Scenario:
    """A second obstacle replaces the first."""
    passing = next((one for one in scenario.approaches if one.dc == TrackTerm(_OBSTACLE_DC)), None)
    blocked = passing.open_when[0] if passing and passing.open_when else None
    if not isinstance(blocked, Compare):
        return scenario
    approaches = (
        replace(
            one,
            open_when=tuple(when for when in one.open_when if when != Compare(blocked.track, "at_most", 0)),
        )
        for one in scenario.approaches
        if all(getattr(part, "track", "") != _OBSTACLE_DC for part in parts_in(one))
    )
    tracks = (track for track in scenario.tracks if track.name not in (_OBSTACLE_DC, blocked.track))
    return replace(scenario, tracks=tuple(tracks), approaches=tuple(approaches))


def with_what_fits(scenario: Scenario, before: Scenario) -> Scenario:
    """A new kind of test, keeping the earlier one's notes, and those of its rules that still make sense."""
    taken = {*track_owners(scenario), before.goal, before.opponent_goal}
    scenario = replace(
        scenario, notes=before.notes, allow_takes=before.allow_takes, three_tries=before.three_tries
    )
    for rule in before.rules:
        named = {getattr(part, "track", "") for part in parts_in(rule)} - taken
        tracks = (*scenario.tracks, *(track for track in before.tracks if track.name in named))
        with_rule = replace(scenario, tracks=tracks, rules=(*scenario.rules, rule))
        if not problems(with_rule):
            scenario, taken = with_rule, taken | named
    return scenario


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
