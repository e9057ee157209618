"""Reading a run's numbers: values, conditions, current DCs, what is open and whose turn it is."""

from collections.abc import Iterator
from typing import NamedTuple

from closecall.characters.skills import ABILITY_NAMES
from closecall.rolls.d20 import Addend, D20Check
from closecall.scenarios.builtin import ACTIONS_USED, DOWN, counter
from closecall.scenarios.compiled import NOBODY, Compiled, figure_of
from closecall.scenarios.model import (
    AbilityRoll,
    Approach,
    AttackRoll,
    Cap,
    Ending,
    SkillRoll,
    Trigger,
    While,
)
from closecall.scenarios.parts import (
    AskTerm,
    Compare,
    Condition,
    Conditions,
    FigureTerm,
    StepsTerm,
    Sum,
    Term,
    TrackTerm,
    Value,
    terms_of,
)
from closecall.words import number

TRIES = 3


class Spent(NamedTuple):
    """An approach that the three tries have closed."""

    misses: int


Closure = Condition | Cap | Spent


class Board:
    """A compiled scenario with its present values. Reading changes nothing and rolls no dice."""

    def __init__(self, compiled: Compiled, values: list[int]) -> None:
        self.compiled = compiled
        self.values = values

    def get(self, track: str, actor: int = NOBODY) -> int:
        return self.values[self.compiled.slot(track, actor)]

    def value(self, value: Value, actor: int) -> int:
        if not isinstance(value, Sum):
            return self.term(value, actor)
        total = sum(self.term(term, actor) for term in value.terms)
        return total if value.floor is None else max(total, value.floor)

    def term(self, term: Term, actor: int) -> int:
        if isinstance(term, int):
            return term
        if isinstance(term, TrackTerm):
            return term.times * (self._reading(term, actor) // term.per)
        if isinstance(term, StepsTerm):
            return term.values[max(0, min(self.get(term.track, actor), len(term.values) - 1))]
        if isinstance(term, FigureTerm):
            return term.times * figure_of(self.compiled.cast[actor], term.figure)
        if isinstance(term, AskTerm):
            return term.assume
        raise TypeError(f"{term} can only be worked out in play")

    def _reading(self, term: TrackTerm, actor: int) -> int:
        if term.of == "own":
            return self.get(term.track, actor)
        readings = [self.get(term.track, holder) for holder in self.compiled.holders(term.track)]
        if term.of == "total":
            return sum(readings)
        return max(readings, default=0) if term.of == "highest" else min(readings, default=0)

    def hold(self, conditions: Conditions, actor: int, skill: str = "") -> bool:
        return all(self.holds(condition, actor, skill) for condition in conditions)

    def holds(self, condition: Condition, actor: int, skill: str = "") -> bool:
        if not isinstance(condition, Compare):
            return self.compiled.cast[actor].skill(condition.skill or skill) is not None
        if condition.who == "own":
            return self.meets(condition, actor, actor)
        holders = self.compiled.holders(condition.track)
        met = (self.meets(condition, holder, actor) for holder in holders)
        return any(met) if condition.who == "any" else bool(holders) and all(met)

    def meets(self, condition: Compare, holder: int, actor: int) -> bool:
        """Whether one holder's track passes the test."""
        reading = self.get(condition.track, holder)
        if condition.test in ("full", "not_full"):
            top = self.compiled.high[self.compiled.slot(condition.track, holder)]
            return (reading >= top) == (condition.test == "full")
        bound = self.value(condition.value, actor)
        return reading >= bound if condition.test == "at_least" else reading <= bound

    def out_of_play(self, actor: int) -> str | None:
        """Why a participant takes no more turns, such as "down", or None while they do."""
        if self.get(DOWN, actor):
            return "down"
        side = self.compiled.side(actor)
        outs = self.compiled.scenario.turns.out
        return next((out.label for out in outs if out.side == side and self.hold(out.when, actor)), None)

    def in_play(self, participants: range) -> list[int]:
        return [actor for actor in participants if self.out_of_play(actor) is None]

    def actions_left(self, actor: int) -> int:
        return self.compiled.scenario.turns.actions - self.get(ACTIONS_USED, actor)

    def closed_by(self, approach: Approach, actor: int, skill: str = "") -> Closure | None:
        """The first thing that closes an approach to this actor, or None where it is open."""
        for condition in approach.open_when:
            if not self.holds(condition, actor, skill or self.best_skill(approach, actor)):
                return condition
        if approach.cap and self.cap_used(approach, approach.cap, actor) >= approach.cap.times:
            return approach.cap
        if self.compiled.scenario.three_tries:
            misses = self.get(counter(approach, "misses", own=approach.who != "group"), actor)
            if misses >= TRIES:
                return Spent(misses)
        return None

    def cap_used(self, approach: Approach, cap: Cap, actor: int) -> int:
        return self.get(counter(approach, cap.counts, own=cap.per == "character"), actor)

    def listed_for(self, actor: int) -> list[Approach]:
        """The approaches on this participant's side, open or not."""
        side = self.compiled.side(actor)
        approaches = self.compiled.scenario.approaches
        return [
            approach for approach in approaches if approach.side == side and not approach.only_when_called
        ]

    def options(self, actor: int) -> Iterator[Approach]:
        """What a participant can do now: open approaches that they have the actions for."""
        left = self.actions_left(actor)
        if left > 0 and self.out_of_play(actor) is None:
            for approach in self.listed_for(actor):
                if approach.actions <= left and self.closed_by(approach, actor) is None:
                    yield approach

    def next_actor(self) -> int | None:
        """The first in turn order with something to do, or None when the round is played out."""
        return next((actor for actor in self.compiled.turn_order if next(self.options(actor), None)), None)

    def best_skill(self, approach: Approach, actor: int) -> str:
        """The actor's best among the listed skills, or among their own where none is listed."""
        if not isinstance(approach.roll, SkillRoll):
            return ""
        character = self.compiled.cast[actor]
        skills = approach.roll.skills or [skill.name for skill in character.skills]
        if any(not isinstance(needed, Compare) and not needed.skill for needed in approach.open_when):
            skills = [skill for skill in skills if character.skill(skill)] or skills
        return max(skills, key=character.skill_modifier, default="")

    def dc_working(self, approach: Approach, actor: int, skill: str = "") -> list[Addend]:
        """What makes up the current DC, base first. Empty where only the total matters."""
        if approach.dc is None:
            return []
        return [Addend(self.value(approach.dc, actor), "base"), *self._by_rules(approach, "dc", actor, skill)]

    def check(self, approach: Approach, actor: int, skill: str = "") -> D20Check:
        """The roll as it stands, with `skill` in place of the approach's own if given."""
        skill = skill or self.best_skill(approach, actor)
        parts = [self._modifier(approach, actor, skill), *self._by_rules(approach, "roll", actor, skill)]
        waiting = (self.get(track, actor) for track in self.boosts_for(approach))
        parts += [Addend(amount, "carried over") for amount in waiting if amount]
        dc_parts = self.dc_working(approach, actor, skill)
        return D20Check(
            purpose=f"{self.compiled.cast[actor].name}: {approach.name}",
            parts=tuple(parts),
            dc=sum(part.amount for part in dc_parts) if dc_parts else None,
            attack=isinstance(approach.roll, AttackRoll),
        )

    def boosts_for(self, approach: Approach) -> list[str]:
        """The hidden tracks whose waiting bonus this approach would use up."""
        return [
            track
            for track, boost in self.compiled.boosts.items()
            if boost.approach in ("", approach.name)
            and not approach.is_hazard
            and (boost.on != "party" or approach.side == "character")
        ]

    def _modifier(self, approach: Approach, actor: int, skill: str) -> Addend:
        character, roll = self.compiled.cast[actor], approach.roll
        if isinstance(roll, AttackRoll) and roll.bonus is not None:
            return Addend(roll.bonus, "attack")
        if skill:
            return Addend(character.skill_modifier(skill), skill)
        if isinstance(roll, AttackRoll):
            return Addend(character.attack_modifier(), "attack")
        if not isinstance(roll, AbilityRoll):
            return Addend(character.modifier or 0, "modifier")
        if roll.plus_level:
            return Addend(character.level_modifier(roll.ability), f"level and {ABILITY_NAMES[roll.ability]}")
        return Addend(character.ability_modifier(roll.ability), ABILITY_NAMES[roll.ability])

    def _by_rules(self, approach: Approach, changes: str, actor: int, skill: str) -> Iterator[Addend]:
        for rule in self.compiled.modifiers[approach.name]:
            if rule.changes == changes and self.hold(rule.when, actor, skill):  # noqa: SIM102
                if amount := self.value(rule.by, actor):
                    yield Addend(amount, self._reason(rule, actor))

    def _reason(self, rule: While, actor: int) -> str:
        """A measured track explains itself ("3 ft of water"); anything else goes by its rule's name."""
        for term in terms_of(rule.by):
            if isinstance(term, TrackTerm) and (track := self.compiled.tracks.get(term.track)) and track.unit:
                return f"{number(self._reading(term, actor))} {track.unit} of {track.name.lower()}"
        return rule.name

    def subjects(self, rule: Trigger) -> range:
        """Who a rule is tried for."""
        return self.compiled.sides[rule.for_each] if rule.for_each else range(NOBODY, NOBODY + 1)

    def ending(self) -> Ending | None:
        endings = self.compiled.scenario.endings
        return next((ending for ending in endings if ending.when and self.hold(ending.when, NOBODY)), None)
