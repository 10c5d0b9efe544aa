"""The use cases, which own the clock and the random numbers, and give out views, not matches."""
