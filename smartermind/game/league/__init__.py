"""Leagues. Only entrants and results are recorded; pairings, places and winners are worked out."""
