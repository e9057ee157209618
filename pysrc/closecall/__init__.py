"""Skill checks, complex tests and their exact odds, for D&D-like games."""

from closecall.api import chance, check, distribution, load_scenario, roll, scenario_odds
from closecall.dice.rolling import Rolled
from closecall.errors import Refusal
from closecall.odds.figures import ScenarioOdds
from closecall.rolls.attempts import CheckResult
from closecall.scenarios.model import Scenario

__all__ = [
    "CheckResult",
    "Refusal",
    "Rolled",
    "Scenario",
    "ScenarioOdds",
    "chance",
    "check",
    "distribution",
    "load_scenario",
    "roll",
    "scenario_odds",
]
