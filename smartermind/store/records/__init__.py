"""Reading the whole file's events and results."""
