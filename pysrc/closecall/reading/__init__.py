"""People's text and files: checks, notes, challenges and sheets."""
