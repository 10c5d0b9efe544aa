"""All SQL. Everyday commands use sqlite3 alone, because sqlite-utils is slow to import."""
