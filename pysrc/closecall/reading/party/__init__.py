"""A party as typed lines, spreadsheet cells and CSV files."""
