"""The run screen's row for each approach: its current DC, its working, and why it is closed."""

from typing import Literal

from msgspec import Struct

from closecall.campaign.runs.loaded import LoadedRun
from closecall.designer.phrases import describe_condition
from closecall.rolls.d20 import Addend, D20Check, check_chance
from closecall.scenarios.board import Board, Closure, Spent
from closecall.scenarios.model import Approach, Cap, NoRoll
from closecall.words import counted, number, percent, signed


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
    options = loaded.controls.options.suited_to(approach, loaded.scenario)
    closed = _why_closed(board, approach, actor, board.closed_by(approach, actor, options.skill))
    limits = _limits(board, approach, actor)
    notes = [approach.note] if approach.note else []
    if isinstance(approach.roll, NoRoll):
        what = "No roll" if approach.roll.result == "pass" else "Always fails"
        return ApproachRow(approach.name, "nothing", " · ".join((what, *limits)), closed, "", "", notes)
    check = options.applied_to(board.check(approach, actor, options.skill))
    dc_kind = "AC" if check.attack else "DC"
    working = [f"The roll is d20 {signed(check.modifier)}: {', '.join(map(_addend, check.parts))}."]
    own, *others = check.parts
    amounts = " ".join(signed(part.amount) for part in (own, *others))
    summary = [f"{own.reason[:1].upper()}{own.reason[1:]} {amounts}"]
    if approach.who == "group":
        summary = ["Everyone rolls; half must pass"]
    elif check.dc is not None:
        summary.append(_chance(check))
    if check.dc is not None:
        working.insert(
            0,
            f"{dc_kind} {number(check.dc)}: {working_of(board.dc_working(approach, actor, options.skill))}.",
        )
    return ApproachRow(
        approach.name,
        "verdict" if check.dc is not None and approach.who != "group" and check.take != 10 else "roll",
        " · ".join((*summary, *limits)),
        closed,
        dc_kind,
        "" if check.dc is None else number(check.dc),
        working + notes,
        len(board.in_play(board.compiled.sides["character"])) if approach.who == "group" else 1,
    )


def _chance(check: D20Check) -> str:
    return percent(float(check_chance(check)))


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
        return f"Failed {closure.misses} times: no tries left"
    if closure:
        return f"Opens when {describe_condition(closure, board.compiled.scenario)}"
    if out := board.out_of_play(actor):
        return f"Out of play: {out}"
    if board.actions_left(actor) < max(1, approach.actions) and board.compiled.counts_rounds:
        return "No action left for it this round"
    return ""
