"""What was said and done, in SQLite."""
