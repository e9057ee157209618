"""What a state and a step are: play, recorded on packed integers."""
