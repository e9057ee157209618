"""The roll that the GM is about to make in a run. The screen and `GmPlay` both read it."""

from msgspec.structs import replace

from closecall.campaign.party.records import Member
from closecall.campaign.runs.loaded import LoadedRun
from closecall.rolls.attempts import Attempt
from closecall.rolls.building import USUAL_POOL, RollOptions, attempt_at
from closecall.rolls.tries import Tries
from closecall.scenarios.board import Board
from closecall.scenarios.builtin import DAMAGE_TAKEN, HIT_POINTS
from closecall.scenarios.model import AbilityRoll, Approach, Scenario, SkillRoll


def suited_options(options: RollOptions, approach: Approach, scenario: Scenario) -> RollOptions:
    """Without what does not apply: an attack has no skill, and Take 10 and 20 are off unless allowed."""
    rolls_skill = isinstance(approach.roll, SkillRoll | AbilityRoll)
    can_fail = approach.dc is not None and not approach.is_hazard
    return replace(
        options,
        skill=options.skill if rolls_skill else "",
        take=options.take if rolls_skill and scenario.allow_takes else 0,
        tense=options.tense and can_fail,
    ).calmed()


def chosen_attempt(
    loaded: LoadedRun, board: Board, approach: Approach, actor: int, options: RollOptions
) -> Attempt:
    """`options` are suited to the approach."""
    failures = board.misses(approach, actor, options.skill) if loaded.scenario.three_tries else 0
    faces = loaded.run.backed_out.get(tense_key(board, approach, actor), ())
    basis = replace(
        board.basis(approach, actor, options.skill),
        tries=Tries(failures, faces=faces),
        pool=pool_in(loaded, board, actor),
    )
    return attempt_at(basis, options, loaded.rules)


def tense_key(board: Board, approach: Approach, actor: int) -> str:
    return f"{board.compiled.cast[actor].id}/{approach.name}"


def pool_in(loaded: LoadedRun, board: Board, actor: int) -> int | None:
    """A run keeps its own hit points. Luck is the sheet's, where the sheet has any."""
    member = board.compiled.cast[actor]
    if loaded.rules.paid_from == "luck":
        sheet = loaded.campaign.get(Member, member.id)
        return member.luck if sheet is None or sheet.character.luck is None else sheet.character.luck
    if member.hit_points is not None:
        return board.get(HIT_POINTS, actor)
    taken = board.get(DAMAGE_TAKEN, actor)
    return max(0, USUAL_POOL - taken) if taken else None
