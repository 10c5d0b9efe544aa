"""Checking, copying and restoring the file, and erasing a player."""
