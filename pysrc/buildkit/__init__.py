"""The parts of build.py. Standard library only, since it runs before anything is installed."""
