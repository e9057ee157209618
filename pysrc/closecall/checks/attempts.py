from closecall.rolls.attempts import Attempt, CheckResult
from closecall.rolls.tense import Tense

__all__ = ["Attempt", "CheckResult", "Tense"]
