from closecall.reading.checks import parse_check
from closecall.rolls.written import Check

__all__ = ["Check", "parse_check"]
