"""The types that `closecall.odds.checks` takes, where programs import them. Nothing of ours does."""
