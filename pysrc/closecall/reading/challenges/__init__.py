"""Challenges as GMs and books write them."""
