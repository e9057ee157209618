"""Records and commands, with a folder for each feature."""
