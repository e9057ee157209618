"""The check screen, its charts and the dice roller."""
