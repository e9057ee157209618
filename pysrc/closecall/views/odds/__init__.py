"""The odds panel, for a run in play and for a scenario in preparation."""
