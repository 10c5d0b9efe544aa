"""Leagues in the file."""
