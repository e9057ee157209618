"""Whom a prepared scenario is judged for: the party or, where there is none, stand-ins."""

from msgspec.structs import replace

from closecall.campaign.library.records import Prepared, StandIns
from closecall.campaign.party.records import party_of
from closecall.characters.model import Character
from closecall.scenarios.model import MOST_PER_SIDE, Approach, Ending, Scenario
from closecall.scenarios.parts import Part, Say
from closecall.scenarios.walking import rewritten
from closecall.store.campaign import Campaign
from closecall.views.frame.context import Context
from closecall.views.odds.preparation import PreparationOdds, preparation_odds
from closecall.words import counted, signed


def stand_ins(campaign: Campaign) -> StandIns | None:
    return None if party_of(campaign) else campaign.one(StandIns)


def cast_of(campaign: Campaign) -> list[Character]:
    if standing := stand_ins(campaign):
        return [Character(f"Character {n + 1}", modifier=standing.modifier) for n in range(standing.count)]
    return party_of(campaign)[:MOST_PER_SIDE]


def odds_of(context: Context, prepared: Prepared) -> PreparationOdds | None:
    """For a playable scenario."""
    scenario = rewritten(prepared.scenario, _without_prose)
    odds = preparation_odds(context, prepared.id, scenario, cast_of(context.campaign), compact=True)
    if odds and (standing := stand_ins(context.campaign)):
        return replace(odds, who=f"for {counted(standing.count, 'character')} at {signed(standing.modifier)}")
    return odds


def _without_prose(part: Part) -> Part:
    """So that typing a note or a message does not start the odds afresh at every key."""
    if isinstance(part, Scenario):
        return replace(part, name="", summary="", notes="")
    if isinstance(part, Approach):
        return replace(part, note="")
    return replace(part, text="") if isinstance(part, Say | Ending) else part
