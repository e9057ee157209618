"""A character, which skill a name means, and their modifier, level and training."""
