"""Skill checks, complex tests and their exact odds, for D&D-like games."""

from closecall.api import chance, check, distribution, roll
from closecall.checks.attempts import CheckResult
from closecall.dice.rolling import Rolled
from closecall.errors import Refusal

__all__ = ["CheckResult", "Refusal", "Rolled", "chance", "check", "distribution", "roll"]
