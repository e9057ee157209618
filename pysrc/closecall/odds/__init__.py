"""Exact chances. `solver.py` is the way in for a whole scenario."""
