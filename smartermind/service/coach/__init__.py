"""Hints, reviews and notes."""
