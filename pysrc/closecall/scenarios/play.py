"""Changing a run's numbers: one action, a round's end, a nudge. Play and odds both run this."""

from collections.abc import Sequence
from typing import Literal, Protocol

from closecall.errors import Refusal
from closecall.rolls.d20 import D20Check, D20Result
from closecall.scenarios.board import Board
from closecall.scenarios.builtin import ACTIONS_USED, DAMAGE_TAKEN, DOWN, HIT_POINTS, ROUND, Counts, counter
from closecall.scenarios.compiled import NOBODY, Compiled, boost_track, fired_track
from closecall.scenarios.model import Approach, Band, Ending, NoRoll, Offer, Row, Table, Trigger
from closecall.scenarios.parts import (
    AskTerm,
    Boost,
    Call,
    Change,
    Damage,
    DiceTerm,
    Effect,
    Effects,
    RollTable,
    RollTerm,
    Term,
    WeaponTerm,
)

MOST_EFFECTS = 2000
"""How many effects one command may set off before it is stopped as endless."""


Phase = Literal["round-start", "turns", "round-end", "count"]
ROUND_ORDER: tuple[Phase, ...] = ("round-start", "turns", "round-end", "count")
"""Play and every method of the odds follow this. The "when" rules react after each phase, and each action."""
_TURNS = ROUND_ORDER.index("turns")
_OPENING, _CLOSING = ROUND_ORDER[:_TURNS], ROUND_ORDER[_TURNS + 1 :]


class Referee(Protocol):
    """Everything that play cannot work out for itself."""

    def check(self, check: D20Check, approach: Approach, actor: int, skill: str) -> D20Result | None:
        """None where the roller backed out, which counts as neither a pass nor a failure."""

    def dice(self, notation: str, purpose: str) -> int: ...

    def weapon(self, notation: str, purpose: str) -> int:
        """As `dice`, but players may call out any total: they know their weapon better than the sheet."""

    def row(self, table: Table) -> Row: ...

    def number(self, term: AskTerm) -> int: ...

    def accepts(self, offer: Offer) -> bool: ...

    def tell(self, source: str, text: str) -> None: ...


class Outcome:
    """How an approach went. `total` and `margin` are 0, and `natural` None, where no number is known."""

    def __init__(self, passed: bool, result: D20Result | None = None, dc: int | None = None) -> None:
        self.passed = passed
        self.natural = result.face if result and result.natural else None
        self.total = self.margin = 0
        if result and result.total is not None:
            self.total = result.total
            over = result.total - (dc or 0)
            self.margin = max(0, over if passed else -over)

    def meets(self, band: Band) -> bool:
        if band.result in ("pass", "fail"):
            return self.passed == (band.result == "pass") and self.margin >= band.by
        return self.natural == (20 if band.result == "natural-20" else 1)


Holding = set[tuple[str, int]]
"""The "when" rules whose conditions hold, each with the participant that it holds for."""


class Play(Board):
    """Applies one command to `values` in place. Each public step gives the ending reached, if any."""

    def __init__(self, compiled: Compiled, values: list[int], referee: Referee) -> None:
        super().__init__(compiled, values)
        self.referee = referee
        self.effects_applied = 0
        self._source = ""
        self._skill = ""
        self._purpose = ""
        self._outcome = Outcome(passed=True)

    def begin(self) -> Ending | None:
        return self.settle(set()) or self._through(_OPENING)

    def act(self, approach: Approach, actor: int, skill: str = "") -> Ending | None:
        """Roll, offer to buy off a failure, apply the bands, run the "when" rules, check the endings."""
        holding = self.holding()
        self.attempt(approach, actor, skill, approach.actions)
        return self.settle(holding)

    def end_round(self) -> Ending | None:
        return self._through((*_CLOSING, *_OPENING))

    def _through(self, phases: Sequence[Phase]) -> Ending | None:
        for phase in phases:
            holding = self.holding()
            self.run_phase(phase)
            if ending := self.settle(holding):
                return ending
        return None

    def run_phase(self, phase: Phase) -> None:
        """Any phase but the turns. Like `attempt`, it is followed by `settle`."""
        if phase != "count":
            self._run_rules(phase)
            return
        self.add(ROUND, NOBODY, 1)
        for actor in range(len(self.compiled.cast)):
            self.set(ACTIONS_USED, actor, 0)

    def nudge(self, track: str, actor: int, amount: int) -> Ending | None:
        holding = self.holding()
        self.add(track, actor, amount)
        return self.settle(holding)

    def set(self, track: str, actor: int, value: int) -> None:
        slot = self.compiled.slot(track, actor)
        value = max(self.compiled.low[slot], min(self.compiled.high[slot], value))
        if track == HIT_POINTS and (value == 0) != (self.values[slot] == 0):
            self.set(DOWN, actor, int(value == 0))
        self.values[slot] = value

    def add(self, track: str, actor: int, amount: int) -> None:
        self.set(track, actor, self.get(track, actor) + amount)

    def attempt(self, approach: Approach, actor: int, skill: str = "", actions: int = 0) -> None:
        """An action up to its bands' effects, before any rule reacts."""
        interrupted = self._source, self._skill, self._outcome
        self._source = approach.name
        if approach.who == "group":
            rollers, actor = self.in_play(self.compiled.sides["character"]), NOBODY
            outcomes = [self._roll(approach, roller, skill, actions) for roller in rollers]
            outcome: Outcome | None = Outcome(
                2 * sum(bool(one and one.passed) for one in outcomes) >= len(rollers)
            )
        else:
            outcome = self._roll(approach, actor, skill, actions)
        if outcome:
            self._count(approach, outcome, NOBODY)
            self._outcome = outcome
            self._apply_bands(approach, outcome, actor)
        self._source, self._skill, self._outcome = interrupted

    def _roll(self, approach: Approach, actor: int, skill: str, actions: int) -> Outcome | None:
        self._skill = skill or self.best_skill(approach, actor)
        outcome: Outcome | None
        if isinstance(approach.roll, NoRoll):
            outcome = Outcome(approach.roll.result == "pass")
        else:
            check = self.check(approach, actor, skill)
            result = self.referee.check(check, approach, actor, self._skill)
            outcome = Outcome(result.passed, result, check.dc) if result else None
            for track in self.boosts_for(approach):
                self.set(track, actor, 0)
        self.add(ACTIONS_USED, actor, actions)
        if outcome:
            self._count(approach, outcome, actor)
        return outcome

    def _count(self, approach: Approach, outcome: Outcome, actor: int) -> None:
        tallies: tuple[Counts, ...] = ("tries", "passes" if outcome.passed else "misses")
        for counts in tallies:
            self.add(counter(approach, counts, own=actor != NOBODY), actor, 1)

    def _apply_bands(self, approach: Approach, outcome: Outcome, actor: int) -> None:
        offer = approach.offer
        if not outcome.passed and offer and self.hold(offer.when, actor, self._skill):  # noqa: SIM102
            if self.referee.accepts(offer):
                self.apply(offer.price, actor)
                return
        for band in approach.bands:
            if outcome.meets(band):
                self.apply(band.effects, actor)

    def apply(self, effects: Effects, actor: int) -> None:
        for effect in effects:
            for target in self.targets(effect, actor):
                if self.hold(effect.only_if, target, self._skill):
                    self.apply_one(effect, target)

    def targets(self, effect: Effect, actor: int) -> Sequence[int]:
        if effect.on in ("actor", "party"):
            return (actor,)
        return self.in_play(self.compiled.sides["character" if effect.on == "characters" else "opponent"])

    def apply_one(self, effect: Effect, target: int) -> None:
        self.effects_applied += 1
        if self.effects_applied > MOST_EFFECTS:
            raise Refusal(
                f"“{self._source}” keeps being set off without end, so nothing was changed. "
                "Pause or change one of the rules that set each other off.",
                "limit",
                self._source,
            )
        name = "" if target == NOBODY else self.compiled.cast[target].name
        if isinstance(effect, Change):
            self._purpose = f"{self._source}: {effect.track}"
            amount = self.value(effect.value, target)
            if effect.how == "set":
                self.set(effect.track, target, amount)
            else:
                self.add(effect.track, target, amount if effect.how == "add" else -amount)
        elif isinstance(effect, Damage):
            self._purpose = f"Damage to {name}"
            amount = max(0, self.value(effect.value, target))
            self.add(DAMAGE_TAKEN, target, amount)
            self.add(HIT_POINTS, target, -amount)
        elif isinstance(effect, Boost):
            self._purpose = f"{self._source}: bonus"
            self.add(boost_track(effect), target, self.value(effect.value, target))
        elif isinstance(effect, Call):
            self.attempt(self.compiled.approaches[effect.approach], target)
        elif isinstance(effect, RollTable):
            row = self.referee.row(self.compiled.tables[effect.table])
            self.referee.tell(effect.table, row.text.replace("{who}", name or "Someone"))
            self.apply(row.effects, target)
        else:
            self.referee.tell(self._source, effect.text.replace("{who}", name or "Someone"))

    def term(self, term: Term, actor: int) -> int:
        if isinstance(term, RollTerm):
            return term.times * (self._outcome.total if term.reads == "total" else self._outcome.margin)
        if isinstance(term, DiceTerm):
            return self.referee.dice(term.dice, self._purpose)
        if isinstance(term, WeaponTerm):
            character = self.compiled.cast[actor]
            return self.referee.weapon(character.damage or term.otherwise, f"{character.name}: weapon damage")
        if isinstance(term, AskTerm):
            return self.referee.number(term)
        return super().term(term, actor)

    def holding(self) -> Holding:
        return {
            (rule.name, subject)
            for rule in self.compiled.triggers["change"]
            for subject in self.subjects(rule)
            if self.hold(rule.when, subject)
        }

    def settle(self, held: Holding) -> Ending | None:
        """Fire the "when" rules that have come to hold since `held`, first in the list first."""
        while True:
            holding = self.holding()
            held = held & holding
            if held == holding:
                return self.ending()
            rule, subject = next(
                (rule, subject)
                for rule in self.compiled.triggers["change"]
                for subject in self.subjects(rule)
                if (rule.name, subject) in holding - held
            )
            held.add((rule.name, subject))
            self.fire(rule, subject)

    def fire(self, rule: Trigger, subject: int) -> None:
        if rule.once and self.get(fired_track(rule), subject):
            return
        self.set(fired_track(rule), subject, 1)
        self._source, self._skill = rule.name, ""
        self.apply(rule.effects, subject)

    def _run_rules(self, at: str) -> None:
        """Rules for each participant pass over those who are out of play."""
        for rule in self.compiled.triggers[at]:
            for subject in self.subjects(rule):
                if (subject == NOBODY or self.out_of_play(subject) is None) and self.hold(rule.when, subject):
                    self.fire(rule, subject)
