"""Scenarios as sentences with blanks, and the edits that the blanks offer."""
