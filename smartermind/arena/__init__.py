"""Bots attack the same codes, and are ranked by the moves that they need."""
