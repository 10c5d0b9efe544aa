"""Leagues. Only entrants and results are recorded; pairings and standings are worked out."""
