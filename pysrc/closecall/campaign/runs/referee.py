"""The referee of real play: it asks the GM for dice and decisions, and writes down what happened."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from closecall.campaign.checks.records import TenseEnding, shown_check
from closecall.dice.notation import parse_dice
from closecall.dice.rolling import roll_dice
from closecall.dice.sources import Answer, Choice, Dice, Question
from closecall.rolls.attempts import result_of
from closecall.rolls.d20 import Addend, D20Check, D20Result, Edge, Take, check_chance, roll_check
from closecall.rolls.tense import play_tense
from closecall.scenarios.compiled import Compiled, needs_number
from closecall.scenarios.model import AbilityRoll, Approach, Offer, Row, Scenario, SkillRoll, Table
from closecall.scenarios.parts import MOST, AskTerm, Label
from closecall.words import number


class RollOptions(Struct, frozen=True, omit_defaults=True):
    """What the GM adds to one roll. `skill` replaces the approach's own."""

    skill: Label = ""
    bonus: Annotated[int, Meta(ge=-99, le=99)] = 0
    edge: Edge = "none"
    take: Take = 0
    tense: bool = False
    tense_die: Annotated[int, Meta(ge=2, le=20)] = 6

    def suited_to(self, approach: Approach, scenario: Scenario) -> "RollOptions":
        """Without what does not apply: an attack has no skill, and Take 10 and 20 are off unless allowed."""
        rolls_skill = isinstance(approach.roll, SkillRoll | AbilityRoll)
        take = self.take if rolls_skill and scenario.allow_takes and not self.tense else 0
        return replace(self, skill=self.skill if rolls_skill else "", take=take)

    def applied_to(self, check: D20Check) -> D20Check:
        parts = (*check.parts, Addend(self.bonus, "GM's bonus")) if self.bonus else check.parts
        return replace(check, parts=parts, edge=self.edge, take=self.take)


class Notice(Struct, frozen=True):
    """Something that the GM should read."""

    source: str
    text: str

    @property
    def line(self) -> str:
        return f"{self.source}: {self.text}"


class _CalledOut(Exception):
    def __init__(self, total: int) -> None:
        self.total = total


class _OrWholeTotal:
    """Takes a called-out total as that of the whole roll, bonuses and all."""

    def __init__(self, dice: Dice, notation: str) -> None:
        self._dice = dice
        self._detail = f"The faces of {notation}, or the whole damage as a total"

    def answer(self, question: Question) -> Answer:
        answer = self._dice.answer(replace(question, totals=(0, MOST), detail=self._detail))
        if answer.total is not None:
            raise _CalledOut(answer.total)
        return answer


class AskingReferee:
    """`options` shapes the rolls of the approach named `chosen`, and none that it calls for."""

    def __init__(
        self,
        compiled: Compiled,
        dice: Dice,
        chosen: str = "",
        options: RollOptions | None = None,
        backed_out: Mapping[str, tuple[int, ...]] | None = None,
    ) -> None:
        self._compiled = compiled
        self._dice = dice
        self._chosen = chosen
        self._options = options or RollOptions()
        self.lines: list[str] = []
        self.notices: list[Notice] = []
        self.tense_ending: TenseEnding | None = None
        self.results: list[D20Result | None] = []
        """Of the chosen approach's rolls; None where the roller backed out."""
        self.backed_out = dict(backed_out or {})
        """The tense dice that stay with a participant and an approach after backing out."""

    def check(self, check: D20Check, approach: Approach, actor: int, skill: str) -> D20Result | None:
        options = self._options if approach.name == self._chosen else RollOptions()
        either_way = needs_number(approach, passed=True) and needs_number(approach, passed=False)
        check = replace(options.applied_to(check), needs_total=either_way or check.dc is None)
        result: D20Result | None
        if options.tense:
            result = self._tense(check, approach, actor, skill)
        else:
            result = self._rolled(check, approach, self._dice)
            told = check.dc is None or result.total is None
            verdict = "" if told else ", a pass" if result.passed else ", a fail"
            self.lines.append(f"{check.purpose}, {result.working}{verdict} ({result.source})")
        if approach.name == self._chosen:
            self.results.append(result)
        return result

    def _rolled(self, check: D20Check, approach: Approach, dice: Dice) -> D20Result:
        result = roll_check(check, dice)
        if result.total is None and needs_number(approach, passed=result.passed):
            return roll_check(replace(check, needs_total=True), dice)
        return result

    def _tense(self, check: D20Check, approach: Approach, actor: int, skill: str) -> D20Result | None:
        character = self._compiled.cast[actor]
        level = character.level
        if level is None:
            question = Question(f"What level is {character.name}?", totals=(1, 30), assumed=1)
            level = self._dice.answer(question).total or 1
        # With no skills entered, or none rolled, asking for a tense moment is the GM's word that it applies.
        trained = not (skill and character.skills) or character.skill(skill) is not None
        task = f"{character.id}/{approach.name}"
        moment = play_tense(
            lambda dice: self._rolled(check, approach, dice),
            self._dice,
            level=level,
            trained=trained,
            chance=check_chance(check),
            sides=self._options.tense_die,
            faces=self.backed_out.pop(task, ()),
        )
        if moment.passed is None:
            self.backed_out[task] = moment.faces
        self.lines += [f"{check.purpose}, a tense moment", *moment.lines]
        if trained:
            shown = shown_check(check.purpose, result_of(moment.passed, moment.last, moment.lines))
            self.tense_ending = TenseEnding(shown, moment.scene)
        return None if moment.passed is None else moment.last

    def dice(self, notation: str, purpose: str) -> int:
        return self._total(notation, purpose, self._dice)

    def weapon(self, notation: str, purpose: str) -> int:
        try:
            return self._total(notation, purpose, _OrWholeTotal(self._dice, notation))
        except _CalledOut as called:
            self.lines.append(f"{purpose}: {called.total} (called out)")
            return called.total

    def _total(self, notation: str, purpose: str, dice: Dice) -> int:
        rolled = roll_dice(parse_dice(notation), dice, purpose, incidental=True)
        self.lines.append(f"{purpose}: {rolled.working}" + (f" ({rolled.source})" if rolled.source else ""))
        return rolled.total

    def row(self, table: Table) -> Row:
        by_face = [row for row in table.rows for _ in range(row.faces)]
        return by_face[self.dice(f"d{len(by_face)}", table.name) - 1]

    def number(self, term: AskTerm) -> int:
        given = (
            self._dice.answer(Question(term.question, totals=(-MOST, MOST), assumed=term.assume)).total or 0
        )
        self.lines.append(f"{term.question} {number(given)}")
        return given

    def accepts(self, offer: Offer) -> bool:
        choices = (Choice("pay", offer.text), Choice("fail", "Take the failure"))
        assumed = "pay" if offer.assume_taken else "fail"
        answer = self._dice.answer(Question("Buy off the failure?", choices=choices, assumed=assumed))
        if answer.choice == "pay":
            self.lines.append(f"Bought off: {offer.text}")
        return answer.choice == "pay"

    def tell(self, source: str, text: str) -> None:
        self.notices.append(Notice(source, text))
