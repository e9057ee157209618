from closecall.rolls.attempts import Attempt, CheckResult, Tense

__all__ = ["Attempt", "CheckResult", "Tense"]
