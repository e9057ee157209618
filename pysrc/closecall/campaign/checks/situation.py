"""The check on screen, worked out for one roller. Commands and views both read it, so they agree."""

from closecall.campaign.checks.records import CheckForm, CheckResults, CheckRules, HandFigures
from closecall.campaign.checks.tasks import task_named, tries_at
from closecall.campaign.party.records import Member
from closecall.characters.skills import ABILITY_NAMES, ability_modifier, ability_named
from closecall.rolls.attempts import AID_BONUS, Attempt, Tense
from closecall.rolls.d20 import Addend, Take
from closecall.rolls.modifiers import ability_used, standing_modifier
from closecall.store.campaign import Campaign
from closecall.words import signed

_AVERAGE_SCORE = 10
_USUAL_POOL = 10


class Situation:
    """For the character with this id, or else the one chosen on screen. One who has left is nobody."""

    def __init__(self, campaign: Campaign, character_id: str | None = None) -> None:
        self.form = campaign.one(CheckForm)
        self.setup = self.form.setup
        self.check = self.setup.check
        self.rules = campaign.one(CheckRules).rules
        self.results = campaign.one(CheckResults)
        self.member = campaign.get(Member, self.setup.character if character_id is None else character_id)
        self.character = self.member.character if self.member else None
        self.character_id = self.member.id if self.member else ""
        self.by_hand = self.form.by_hand.get(self.character_id, HandFigures())
        self.task = task_named(campaign, self.setup.task)
        self.tries = tries_at(self.task, self.character, self.setup.skill)
        self.ability = ability_used(self.character, self.check) or ("dex" if self.adds_level else None)

    @property
    def adds_level(self) -> bool:
        return self.setup.add_level and self.setup.way != "under"

    @property
    def is_tense(self) -> bool:
        return self.setup.tense and self.setup.way != "opposed"

    @property
    def name(self) -> str:
        """The check in a few words."""
        if self.setup.way == "opposed":
            return f"{self.check or 'Opposed'} against {signed(self.setup.opponent)}"
        return (
            str(self.check) if self.setup.skill or self.setup.way != "under" else f"Roll-under {self.check}"
        )

    @property
    def title(self) -> str:
        return f"{self.character.name}: {self.name}" if self.character else self.name

    @property
    def dc(self) -> int:
        """The check's own DC, or else the one last set."""
        return _first(self.check.dc, otherwise=self.setup.dc)

    @property
    def level(self) -> int:
        return _first(self.by_hand.level, self.character.level if self.character else None, otherwise=1)

    @property
    def sheet_pool(self) -> int | None:
        """The hit points or luck that tense dice are paid from, where the sheet has them."""
        if not (self.character and self.rules.paid_from):
            return None
        return self.character.luck if self.rules.paid_from == "luck" else self.character.hit_points

    @property
    def pool(self) -> int:
        return _first(self.by_hand.pool, self.sheet_pool, otherwise=_USUAL_POOL)

    @property
    def sheet_score(self) -> int | None:
        return self.character.abilities.get(self.ability) if self.character and self.ability else None

    @property
    def score(self) -> int:
        return _first(self.by_hand.score, self.sheet_score, otherwise=_AVERAGE_SCORE)

    @property
    def trained(self) -> bool:
        """With no character or no skill to look up, a tense moment is the GM's word that they have it."""
        if self.by_hand.trained is not None:
            return self.by_hand.trained
        skill = self.setup.skill
        if not (self.character and skill) or ability_named(skill):
            return True
        return self.character.skill(skill) is not None

    @property
    def modifier(self) -> Addend:
        """The character's own modifier, without level or bonuses."""
        reason = ABILITY_NAMES[self.ability] if self.adds_level and self.ability else self.setup.skill
        if self.by_hand.modifier is not None or self.character is None:
            return Addend(self.by_hand.modifier or 0, reason)
        if self.adds_level and self.ability:
            return Addend(self.character.ability_modifier(self.ability), reason)
        return Addend(standing_modifier(self.character, self.check), reason)

    @property
    def standing(self) -> int:
        return self.modifier.amount + (self.level if self.adds_level else 0)

    @property
    def plain_ability(self) -> Addend | None:
        """What a tense moment rolls by default, where the sheet has the score."""
        if self.sheet_score is None or self.ability is None or self.by_hand.modifier is not None:
            return None
        return Addend(ability_modifier(self.sheet_score), ABILITY_NAMES[self.ability])

    @property
    def rolled_modifier(self) -> Addend:
        plain = self.plain_ability if self.is_tense and not self.setup.full_skill else None
        return plain or self.modifier

    @property
    def penalty(self) -> Addend | None:
        return self.tries.for_next_attempt().penalty(self.rules.tries) if self.task.name else None

    def own_parts(self, modifier: Addend) -> tuple[Addend, ...]:
        if self.setup.way == "under":
            return (Addend(self.score, ABILITY_NAMES[self.ability] if self.ability else "a score of"),)
        return (Addend(self.level, "level"), modifier) if self.adds_level else (modifier,)

    def attempt(self, take: Take = 0) -> Attempt:
        """Taking 10 or 20 is the GM's word that things are calm: no tense moment, and no d20 to double."""
        setup, penalty = self.setup, self.penalty
        parts = (
            *self.own_parts(self.modifier if take else self.rolled_modifier),
            Addend(setup.bonus, "situational"),
            Addend(AID_BONUS * len(self.results.helpers), "aid"),
            *([penalty] if penalty else []),
        )
        return Attempt(
            self.check,
            parts,
            self.standing,
            edge="none" if take else setup.edge,
            take=take,
            tense=self._tense() if self.is_tense and not take else None,
            opponent=Addend(setup.opponent, "The opponent") if setup.way == "opposed" else None,
            acts=setup.acts,
            purpose=self.title,
        )

    def _tense(self) -> Tense:
        paid_from = self.rules.paid_from
        return Tense(
            self.pool if paid_from else self.level,
            self.rules.tense_die,
            self.trained,
            () if paid_from else self.tries.faces,
            self.setup.can_back_out,
            paid_from,
        )


def _first(*figures: int | None, otherwise: int) -> int:
    return next((figure for figure in figures if figure is not None), otherwise)
