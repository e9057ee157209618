"""Commands that fill in the check screen. They roll nothing."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from closecall.campaign.checks.records import (
    MAX_NAME_LENGTH,
    CheckForm,
    CheckRules,
    CheckSetup,
    HandFigures,
    Task,
    TenseEnding,
)
from closecall.campaign.checks.situation import Situation
from closecall.campaign.frame.commands import Command
from closecall.campaign.frame.navigation import go
from closecall.characters.model import Id, Modifier
from closecall.dice.sources import Dice
from closecall.errors import Refusal
from closecall.formats import as_valid
from closecall.reading.checks import parse_check
from closecall.rolls.written import Check
from closecall.store.transaction import Transaction
from closecall.words import counted

S = TypeVar("S", bound=Struct)


class SetCheck(Command, frozen=True):
    """Changes the named fields of the `CheckSetup`."""

    fields: dict[str, Any]

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        setup = transaction.one(CheckForm).setup
        names = {key: _tidy(self.fields[key], key) for key in ("task", "skill") if key in self.fields}
        if "skill" in names:
            setup = replace(setup, ability=None)
        if self.fields.keys() & {"character", "skill", "way"}:
            setup = replace(setup, acts=False)
        set_up_check(transaction, _changed(setup, self.fields | names))


class SetHandFigures(Command, frozen=True):
    """Changes the named `HandFigures` of whoever is rolling; null goes back to their sheet."""

    fields: dict[str, Any]

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        now = Situation(transaction)
        by_hand = now.form.by_hand | {now.character_id: _changed(now.by_hand, self.fields)}
        transaction.put(replace(now.form, by_hand=by_hand))


class SetHelper(Command, frozen=True):
    modifier: Modifier

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        transaction.put(replace(transaction.one(CheckForm), helper=self.modifier))


class SetHouseRules(Command, frozen=True):
    fields: dict[str, Any]

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        rules = _changed(transaction.one(CheckRules).rules, self.fields)
        transaction.put(CheckRules(rules))
        paid = f", paid from {rules.paid_from}" if rules.paid_from else ""
        transaction.title = (
            f"House rules: {counted(rules.tries, 'try', 'tries')}, tense d{rules.tense_die}{paid}"
        )
        transaction.merges = "house rules"


class OpenCheck(Command, frozen=True):
    """Opens the check screen on a written check. With no `task`, it counts no tries."""

    notation: str
    task: str = ""

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        _open(transaction, parse_check(self.notation), " ".join(self.task.split())[:MAX_NAME_LENGTH].rstrip())


class TypeCheck(Command, frozen=True):
    """Fills in the form from typed notation, and leaves the other options as they are."""

    notation: str

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        if not self.notation.strip():
            return
        try:
            check = parse_check(self.notation)
        except Refusal as refusal:
            raise Refusal(refusal.message, refusal.code, "notation") from refusal
        now = Situation(transaction)
        # A different check is a different task, unless the name was given just now.
        task = now.setup.task if not now.task.efforts or now.task.check == check else ""
        set_up_check(transaction, _filled(replace(now.setup, task=task), check))


class OpenTask(Command, frozen=True):
    """Returns to a task, with the check that it was last tried with."""

    task: Id

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        task = transaction.require(Task, self.task)
        _open(transaction, task.check, task.name, task.opponent)


class NewCheck(Command, frozen=True):
    """Clears the form, but not who is rolling."""

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        set_up_check(transaction, CheckSetup(transaction.one(CheckForm).setup.character))


class DismissEnding(Command, frozen=True):
    def decide(self, transaction: Transaction, dice: Dice) -> None:
        transaction.delete(TenseEnding)


def _open(transaction: Transaction, check: Check, task: str, opponent: int | None = None) -> None:
    setup = _filled(CheckSetup(transaction.one(CheckForm).setup.character, task), check)
    set_up_check(transaction, setup if opponent is None else replace(setup, way="opposed", opponent=opponent))
    go(transaction, "check")


def _filled(setup: CheckSetup, check: Check) -> CheckSetup:
    setup = replace(setup, skill=check.skill, ability=check.ability, acts=False)
    if check.shift is not None:
        return replace(setup, way="under", shift=check.shift)
    if check.threshold is not None:
        way = "passive" if check.passive else "active"
        return replace(setup, way=way, threshold=check.threshold, fallback=check.dc)
    return replace(setup, way="dc", dc=setup.dc if check.dc is None else check.dc)


def set_up_check(transaction: Transaction, setup: CheckSetup) -> None:
    """A character's figures that were set by hand for one skill do not follow them to another."""
    form = transaction.one(CheckForm)
    by_hand = form.by_hand
    if (setup.skill.casefold(), setup.ability) != (form.setup.skill.casefold(), form.setup.ability):
        by_hand = {
            who: HandFigures(level=figures.level, pool=figures.pool) if who else figures
            for who, figures in by_hand.items()
        }
    transaction.put(replace(form, setup=setup, by_hand=by_hand))


def _changed(value: S, fields: dict[str, Any]) -> S:
    return as_valid(asdict(value) | fields, type(value), "check")


def _tidy(name: object, field: str) -> str:
    tidy = " ".join(str(name).split())
    if len(tidy) > MAX_NAME_LENGTH:
        raise Refusal(f"A {field}'s name can be {MAX_NAME_LENGTH} characters long at most.", "limit", field)
    return tidy


CheckSetupCommand = (
    SetCheck
    | SetHandFigures
    | SetHelper
    | SetHouseRules
    | OpenCheck
    | TypeCheck
    | OpenTask
    | NewCheck
    | DismissEnding
)
