"""What email means for a match, and who may play by it."""
