"""Commands that roll a check, or rule on a task's tries."""

from msgspec.structs import replace

from closecall.campaign.checks.records import (
    CheckForm,
    CheckResults,
    ShownRoll,
    Task,
    TenseEnding,
    shown_check,
)
from closecall.campaign.checks.situation import Situation
from closecall.campaign.checks.tasks import with_tries
from closecall.campaign.frame.commands import Command, Rolling
from closecall.campaign.party.records import party_of
from closecall.characters.model import Id
from closecall.dice.sources import Dice
from closecall.errors import Refusal
from closecall.rolls.attempts import AID_BONUS, OUTCOME_NAMES, Resolution, aid_check, resolve
from closecall.rolls.d20 import Addend, D20Check, Take, roll_check
from closecall.rolls.tries import Reopening, Tries
from closecall.store.transaction import Transaction
from closecall.words import listed, signed

_HISTORY_KEPT = 30
_MOST_COUNTED = 99
_MOST_HELPERS = 20
_REOPENINGS: dict[Reopening, str] = {
    "rank": "a new rank opens it again",
    "extra": "the GM allows an extra try",
    "time": "time away earns a fresh try",
}


class RollCheck(Rolling, frozen=True):
    """One attempt at the check on screen. At a spent or closed task, it is the GM's word that they may."""

    take: Take = 0

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        now = Situation(transaction)
        attempt = now.attempt(self.take)
        resolution = resolve(attempt, dice)
        result, outcome = resolution.result, OUTCOME_NAMES[resolution.result.outcome]
        transaction.title = f"{now.title}, {outcome.lower()}"
        transaction.topic = now.task.name
        transaction.lines += result.lines
        if resolution.paid:
            _pay(transaction, now, resolution.paid)
        _record(transaction, now, resolution)
        roll = shown_check(now.title, replace(result, lines=tuple(transaction.lines)), transaction.new_id())
        if resolution.scene:
            transaction.put(TenseEnding(roll, resolution.scene))
        transaction.put(
            replace(now.results, check=roll, helpers=now.results.helpers if attempt.unrolled else ())
        )


class RecordPassive(Command, frozen=True):
    """Writes down who in the party meets the passive threshold on screen."""

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        party = [
            (member.name, Situation(transaction, member.id).attempt()) for member in party_of(transaction)
        ]
        met = listed([name for name, attempt in party if attempt.unrolled == "success"]) or "nobody"
        now = Situation(transaction)
        transaction.title, transaction.topic = f"{now.name}: met by {met}", now.task.name
        transaction.lines.append(", ".join(f"{name} {signed(attempt.standing)}" for name, attempt in party))


class RollAid(Rolling, frozen=True):
    """A helper's roll. With no `helper`, it is made at the form's bare helper modifier."""

    helper: Id = ""

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        results = transaction.one(CheckResults)
        if len(results.helpers) >= _MOST_HELPERS:
            raise Refusal(f"A check can have {_MOST_HELPERS} helpers at most.", "limit")
        name, check = helper_roll(Situation(transaction, self.helper))
        result = roll_check(check, dice)
        transaction.title = f"{name} {f'aids, {signed(AID_BONUS)}' if result.passed else 'is no help'}"
        transaction.lines.append(f"{result.working} ({result.source})")
        shown = ShownRoll(
            transaction.new_id(),
            check.purpose,
            tuple(transaction.lines),
            signed(AID_BONUS if result.passed else 0),
            headline=transaction.title,
        )
        transaction.put(
            replace(
                results, check=shown, helpers=(*results.helpers, name) if result.passed else results.helpers
            )
        )


class DropAid(Command, frozen=True):
    def decide(self, transaction: Transaction, dice: Dice) -> None:
        transaction.title = "Drop the aid"
        transaction.put(replace(transaction.one(CheckResults), helpers=()))


class ReopenTask(Command, frozen=True):
    how: Reopening

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        now = Situation(transaction)
        _rule_on_tries(transaction, now, now.tries.reopened(self.how), _REOPENINGS[self.how])


class ClearTenseTotal(Command, frozen=True):
    def decide(self, transaction: Transaction, dice: Dice) -> None:
        now = Situation(transaction)
        _rule_on_tries(transaction, now, replace(now.tries, faces=()), "the tense total is cleared")


class CloseTask(Command, frozen=True):
    """A consequence, such as a jammed lock, closes the task for everyone."""

    closed: bool

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        now = Situation(transaction)
        if not now.task.name:
            raise Refusal("Name the task first.", "missing")
        transaction.title = f"{now.task.name} is {'closed by a consequence' if self.closed else 'open again'}"
        transaction.put(replace(_as_tried(transaction, now, now.tries), closed=self.closed))


class ForgetTask(Command, frozen=True):
    task: Id

    def decide(self, transaction: Transaction, dice: Dice) -> None:
        task, form = transaction.require(Task, self.task), transaction.one(CheckForm)
        transaction.title = f"Forget {task.name}"
        transaction.delete(Task, task.id)
        if form.setup.task.casefold() == task.name.casefold():
            transaction.put(replace(form, setup=replace(form.setup, task="")))


def helper_roll(helper: Situation) -> tuple[str, D20Check]:
    """The helper's name and roll. They help with the check's own skill."""
    name = helper.character.name if helper.character else "A helper"
    modifier = helper.standing if helper.character else helper.form.helper
    return name, aid_check(f"{name} tries to aid", (Addend(modifier, helper.setup.skill),))


def _rule_on_tries(transaction: Transaction, now: Situation, tries: Tries, ruling: str) -> None:
    subject = (
        ", ".join(filter(None, (now.character.name if now.character else "", now.task.name))) or now.name
    )
    transaction.title = f"{subject}: {ruling}"
    transaction.put(with_tries(now.task, now.character, now.setup.skill, tries))


def _as_tried(transaction: Transaction, now: Situation, tries: Tries) -> Task:
    """The task with these tries, remembering the check on screen for the GM's return to it."""
    opponent = now.setup.opponent if now.setup.way == "opposed" else None
    task = with_tries(now.task, now.character, now.setup.skill, tries)
    return replace(task, check=now.check, opponent=opponent, used=transaction.now)


def _record(transaction: Transaction, now: Situation, resolution: Resolution) -> None:
    outcome, scene, task = resolution.result.outcome, resolution.scene, now.task
    tries = now.tries.for_next_attempt()
    if outcome == "success":
        tries = tries.after_success()
    elif outcome == "failure":
        tries = tries.after_failure(tense=scene is not None)
    elif scene and not scene.paid_from:
        tries = tries.after_backing_out(scene.faces)
    if not task.name:
        if tries.faces != now.tries.faces:
            transaction.put(with_tries(task, now.character, now.setup.skill, Tries(faces=tries.faces)))
        return
    task = replace(
        _as_tried(transaction, now, tries),
        successes=min(task.successes + (outcome == "success"), _MOST_COUNTED),
        failures=min(task.failures + (outcome == "failure"), _MOST_COUNTED),
        history=(*task.history, f"{transaction.title}: {transaction.lines[-1]}")[-_HISTORY_KEPT:],
    )
    transaction.put(task)


def _pay(transaction: Transaction, now: Situation, paid: int) -> None:
    left = now.pool - paid
    transaction.lines.append(f"Pays {paid} from {now.rules.paid_from}, which leaves {left}")
    if now.member and now.sheet_pool is not None and now.by_hand.pool is None:
        field = "luck" if now.rules.paid_from == "luck" else "hit_points"
        transaction.put(replace(now.member, character=replace(now.member.character, **{field: left})))
    else:
        by_hand = now.form.by_hand | {now.character_id: replace(now.by_hand, pool=left)}
        transaction.put(replace(now.form, by_hand=by_hand))


CheckCommand = (
    RollCheck | RecordPassive | RollAid | DropAid | ReopenTask | ClearTenseTotal | CloseTask | ForgetTask
)
