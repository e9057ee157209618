"""Each way of solving a scenario, and what they share."""
