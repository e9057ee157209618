"""What each screen shows, with a folder for each feature."""
