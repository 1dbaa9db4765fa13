"""What is kept: the history in SQLite, and JSON files."""
