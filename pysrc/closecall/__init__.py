"""Skill checks, complex tests and their exact odds, for D&D-like games."""

from closecall.errors import Refusal

__all__ = ["Refusal"]
