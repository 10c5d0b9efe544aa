"""Playing move by move, on the live board or line by line."""
