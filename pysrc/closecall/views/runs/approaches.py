"""The run screen's row for each approach: its current DC, its working, and why it is closed."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from closecall.campaign.runs.loaded import LoadedRun
from closecall.campaign.runs.next_roll import chosen_attempt, suited_options
from closecall.designer.blanks import capitalized
from closecall.designer.phrases import describe_condition
from closecall.dice.addends import Addend, total_of
from closecall.rolls.attempts import Attempt
from closecall.rolls.chances import attempt_chance
from closecall.rolls.tries import PENALTY_PER_FAILURE
from closecall.scenarios.board import Board, Closure, Spent
from closecall.scenarios.model import Approach, Cap, NoRoll
from closecall.scenarios.parts import AskTerm, terms_of
from closecall.words import counted, listed, number, percent, signed


class ApproachRow(Struct, frozen=True):
    """`takes` says which results can be recorded: Pass or Fail too, only a roll, or nothing to roll."""

    name: str
    takes: Literal["verdict", "roll", "nothing"]
    summary: str
    closed: str
    dc_kind: str
    dc: str
    working: list[str]
    rollers: int = 1


def approach_rows(loaded: LoadedRun) -> list[ApproachRow]:
    return [_row(loaded, approach) for approach in loaded.board.listed_for(loaded.actor)]


def working_of(parts: list[Addend]) -> str:
    """Such as "12 base, +6 for 3 ft of water"."""
    base, *rest = parts
    return ", ".join((f"{number(base.amount)} {base.reason}", *map(_addend, rest)))


def _addend(part: Addend) -> str:
    return f"{signed(part.amount)} for {part.reason}"


def _row(loaded: LoadedRun, approach: Approach) -> ApproachRow:
    board, actor = loaded.board, loaded.actor
    options = suited_options(loaded.controls.options, approach, loaded.scenario)
    closed = _why_closed(board, approach, actor, board.closed_by(approach, actor, options.skill))
    limits = _limits(board, approach, actor)
    notes = [approach.note] if approach.note else []
    if isinstance(approach.roll, NoRoll):
        what = "No roll" if approach.roll.result == "pass" else "Always fails"
        return ApproachRow(approach.name, "nothing", " · ".join((what, *limits)), closed, "", "", notes)

    attempt = chosen_attempt(loaded, board, approach, actor, options)
    dc, dc_kind = attempt.check.dc, "AC" if attempt.attack else "DC"
    die = (
        f"Take {attempt.take}"
        if attempt.take
        else "d20"
        if attempt.edge == "none"
        else f"d20 with {attempt.edge}"
    )
    working = [
        f"The roll is {die} {signed(total_of(attempt.parts))}: {', '.join(map(_addend, attempt.parts))}."
    ]
    if dc is not None:
        working.insert(
            0, f"{dc_kind} {number(dc)}: {working_of(board.dc_working(approach, actor, options.skill))}."
        )
    working += [f"{line}." for line in attempt.assumed]
    asks_dc = approach.dc is not None and any(isinstance(term, AskTerm) for term in terms_of(approach.dc))
    if asks_dc:
        working.append(
            "The DC is asked for first; these figures are for the answer that the scenario assumes."
        )
    is_group = approach.who == "group"
    return ApproachRow(
        approach.name,
        "nothing" if attempt.take == 10 else "roll" if dc is None or is_group or asks_dc else "verdict",
        " · ".join((*(["Everyone rolls; half must pass"] if is_group else _summary(attempt)), *limits)),
        closed,
        dc_kind,
        "" if dc is None else number(dc),
        working + notes,
        len(board.in_play(board.compiled.sides["character"])) if is_group else 1,
    )


def _summary(attempt: Attempt) -> Iterator[str]:
    own, held = ([part for part in attempt.parts if part.held == is_held] for is_held in (False, True))
    amounts = " ".join(map(signed, (total_of(own), *(part.amount for part in held))))
    yield capitalized(f"{listed([part.reason for part in own])} {amounts}")
    if attempt.check.dc is not None:
        yield percent(attempt_chance(attempt))
    if attempt.assumed:
        yield "figures missing"
    if attempt.take:
        yield f"Take {attempt.take}"
    if tense := attempt.tense:
        limit = f"{tense.level} {tense.paid_from}" if tense.paid_from else f"level {tense.level}"
        yield f"tense, {limit}" if tense.trained else "lacks the skill: one roll"


def _limits(board: Board, approach: Approach, actor: int) -> list[str]:
    limits = (
        [] if approach.actions == 1 else [counted(approach.actions, "action") if approach.actions else "free"]
    )
    if cap := approach.cap:
        limits.append(f"{max(0, cap.times - board.cap_used(approach, cap, actor))} of {cap.times} left")
    return limits


def _why_closed(board: Board, approach: Approach, actor: int, closure: Closure | None) -> str:
    if isinstance(closure, Cap):
        done = "worked" if closure.counts == "passes" else "been tried"
        times = "once" if closure.times == 1 else f"{closure.times} times"
        return f"Has {done} {times}" + (" for them" if closure.per == "character" else "")
    if isinstance(closure, Spent):
        penalty = signed(PENALTY_PER_FAILURE * closure.misses)
        return f"Failed {counted(closure.misses, 'time')} with this skill: an extra try is at {penalty}"
    if closure:
        return f"Opens when {describe_condition(closure, board.compiled.scenario)}"
    if out := board.out_of_play(actor):
        return f"Out of play: {out}"
    if board.actions_left(actor) < max(1, approach.actions) and board.compiled.counts_rounds:
        return "No action left for it this round"
    return ""
