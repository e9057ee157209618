"""The odds of a whole scenario, found by running the engine that play runs. `solver.py` is the way in."""
