"""The check screen."""

from msgspec import Struct

from closecall.campaign.check_commands import helper_roll
from closecall.campaign.check_records import CheckSetup, HandFigures, HouseRules, ShownRoll
from closecall.campaign.check_situation import Situation
from closecall.checks.attempts import AID_BONUS
from closecall.checks.characters import Character
from closecall.checks.d20 import check_chance
from closecall.checks.skills import ABILITY_NAMES, COMMON_SKILLS, Ability
from closecall.odds.checks import attempt_chance
from closecall.views.check_help import CheckHelp, check_help
from closecall.views.check_roll import RollView, roll_view
from closecall.views.check_tries import TaskRow, TriesView, task_rows, tries_view
from closecall.views.context import Context, Screen
from closecall.words import listed, percent, signed


class RollerRow(Struct, frozen=True):
    """`figure` is the modifier or score that this character brings."""

    id: str
    name: str
    figure: str
    chance: str
    meets: bool
    spent: bool
    aid: str


class RollerFigures(Struct, frozen=True):
    """The figures in use for whoever rolls, from their sheet or set by hand."""

    id: str
    modifier: int
    score: int
    level: int
    pool: int
    trained: bool
    ability: Ability | None
    by_hand: HandFigures


class TenseOptions(Struct, frozen=True):
    summary: str
    has_plain_ability: bool
    carried: str


class CheckScreen(Screen, frozen=True):
    title: str
    setup: CheckSetup
    rules: HouseRules
    roller: RollerFigures
    party: list[RollerRow]
    skills: list[str]
    abilities: list[tuple[Ability, str]]
    extras: str
    helper: int
    helper_chance: str
    aid: str
    tense: TenseOptions | None
    roll: RollView
    tries: TriesView | None
    tasks: list[TaskRow]
    task_names: list[str]
    last: ShownRoll | None
    ending: ShownRoll | None
    """A tense moment that has just ended, until it is dismissed."""
    help: CheckHelp


def check_screen(context: Context) -> CheckScreen:
    campaign = context.campaign
    now, party = Situation(campaign), campaign.party()
    last, helpers = now.table.check, now.table.helpers
    tasks, task_names = task_rows(campaign, now.rules.tries)
    return CheckScreen(
        now.title,
        now.setup,
        now.rules,
        roller_figures(now),
        [_roller_row(Situation(campaign, character.id), character) for character in party],
        _skills(party),
        list(ABILITY_NAMES.items()),
        _extras(now),
        now.form.helper,
        percent(check_chance(helper_roll(Situation(campaign, ""))[1])),
        f"{signed(AID_BONUS * len(helpers))} from {listed(helpers)}" if helpers else "",
        _tense_options(now) if now.is_tense else None,
        roll_view(now),
        tries_view(now),
        tasks,
        task_names,
        last,
        last if last and last.scene and last.serial != now.form.ending_seen else None,
        check_help(now.setup.way),
    )


def roller_figures(now: Situation) -> RollerFigures:
    return RollerFigures(
        now.character_id,
        now.rolled_modifier.amount,
        now.score,
        now.level,
        now.pool,
        now.trained,
        now.ability,
        now.by_hand,
    )


def _roller_row(theirs: Situation, character: Character) -> RollerRow:
    attempt, tries = theirs.attempt(), tries_view(theirs)
    return RollerRow(
        character.id,
        character.name,
        str(theirs.score) if theirs.setup.way == "under" else signed(theirs.standing),
        percent(attempt_chance(attempt)),
        meets=attempt.unrolled == "success",
        spent=tries is not None and tries.state in ("spent", "closed"),
        aid=f"{signed(theirs.standing)}, {percent(check_chance(helper_roll(theirs)[1]))}",
    )


def _skills(party: list[Character]) -> list[str]:
    """The party's own skills, then the common ones."""
    names: dict[str, str] = {}
    for name in (*sorted(skill.name for character in party for skill in character.skills), *COMMON_SKILLS):
        names.setdefault(name.casefold(), name)
    return list(names.values())


def _extras(now: Situation) -> str:
    """The rarer options that are in force, so that none is forgotten out of sight."""
    setup, helpers = now.setup, len(now.table.helpers)
    extras = (
        f"{signed(setup.bonus)} situational" if setup.bonus else "",
        f"{signed(AID_BONUS * helpers)} aid" if helpers else "",
        "" if setup.edge == "none" else setup.edge,
        "level as modifier" if now.adds_level else "",
    )
    return ", ".join(filter(None, extras))


def _tense_options(now: Situation) -> TenseOptions:
    rules, total = now.rules, 0 if now.rules.paid_from else sum(now.tries.faces)
    against = f"paid from {now.pool} {rules.paid_from}" if rules.paid_from else f"against level {now.level}"
    rolls_ability = now.setup.way == "under" or now.rolled_modifier == now.plain_ability
    mixed = "" if rolls_ability or not now.character or now.adds_level else ", full skill"
    summary = f"d{rules.tense_die} {against}{mixed}" + (f", from {total}" if total else "")
    return TenseOptions(
        summary if now.trained else "Lacks the skill",
        now.plain_ability is not None and now.setup.way != "under",
        f"Clear the total of {total}" if total else "",
    )
