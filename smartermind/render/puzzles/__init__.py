"""Puzzles as text and JSON."""
