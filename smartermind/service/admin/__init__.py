"""The operator's corrections."""
