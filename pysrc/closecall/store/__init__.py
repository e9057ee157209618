"""Records, their versions and upgrades, transactions and the log."""
