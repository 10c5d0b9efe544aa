"""Ratings and statistics, worked out from results."""
