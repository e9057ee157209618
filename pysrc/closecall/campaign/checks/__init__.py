"""The check screen's records and commands."""
