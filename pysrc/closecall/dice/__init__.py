"""Notation, rolling, and where faces come from."""
