"""Leagues as text and JSON."""
