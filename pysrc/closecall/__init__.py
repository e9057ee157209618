"""Skill checks, complex tests and their exact odds, for D&D-like games."""

from closecall.api import chance, check, distribution, roll
from closecall.checks.attempts import CheckResult
from closecall.dice.rolling import Rolled
from closecall.errors import Refusal
from closecall.odds.runs.figures import ScenarioOdds
from closecall.scenario_api import load_scenario, scenario_odds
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
