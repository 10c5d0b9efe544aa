"""The commands that report on what has been played."""
