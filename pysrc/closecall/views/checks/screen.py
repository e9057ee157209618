"""The check screen."""

from msgspec import Struct

from closecall.campaign.checks.commands import helper_roll
from closecall.campaign.checks.records import CheckSetup, HandFigures, HouseRules, ShownRoll
from closecall.campaign.checks.situation import Situation
from closecall.campaign.party.records import party_of
from closecall.characters.model import Character
from closecall.characters.skills import ABILITY_NAMES, Ability
from closecall.rolls.attempts import AID_BONUS
from closecall.rolls.chances import attempt_chance
from closecall.rolls.d20 import check_chance
from closecall.views.checks.help import CheckHelp, check_help
from closecall.views.checks.roll import RollView, roll_view
from closecall.views.checks.tries import TaskRow, TriesView, task_rows, tries_view
from closecall.views.frame.context import Context, Screen
from closecall.views.party.skills import SkillChoice, skill_choices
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
    skills: list[SkillChoice]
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
    passive_tally: str
    """How many of the party meet a passive threshold, while it is being read."""
    can_grow: bool
    """A roll-under has no total, so it cannot become a complex test."""
    help: CheckHelp


def check_screen(context: Context) -> CheckScreen:
    campaign = context.campaign
    now, party = Situation(campaign), party_of(campaign)
    last, helpers = now.results.check, now.results.helpers
    tasks, task_names = task_rows(campaign, now.rules.tries)
    rows = [_roller_row(Situation(campaign, character.id), character) for character in party]
    reading = bool(party) and now.setup.way == "passive" and not now.setup.acts
    return CheckScreen(
        now.name if reading else now.title,
        now.setup,
        now.rules,
        _roller_figures(now),
        rows,
        skill_choices(now.character, party),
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
        f"{sum(row.meets for row in rows)} of {len(rows)}" if reading else "",
        now.setup.way != "under",
        check_help(now.setup.way),
    )


def _roller_figures(now: Situation) -> RollerFigures:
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
    rolled = theirs.own_parts(theirs.rolled_modifier)
    own = theirs.standing if theirs.check.threshold is not None else sum(part.amount for part in rolled)
    return RollerRow(
        character.id,
        character.name,
        str(own) if theirs.setup.way == "under" else signed(own),
        percent(attempt_chance(attempt)),
        meets=attempt.unrolled == "success",
        spent=tries is not None and tries.state in ("spent", "closed"),
        aid=f"{signed(theirs.standing)}, {percent(check_chance(helper_roll(theirs)[1]))}",
    )


def _extras(now: Situation) -> str:
    """The rarer options that are in force, so that none is forgotten out of sight."""
    setup, helpers = now.setup, len(now.results.helpers)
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
