"""Challenges as data: the model, play and the examples."""
