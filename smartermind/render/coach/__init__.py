"""Hints, reviews and the rules, as text and JSON."""
