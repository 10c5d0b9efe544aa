"""What helps a player learn: clues, notes and the ladder."""
