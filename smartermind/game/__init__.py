"""The game itself, as pure functions: nothing here reads a clock, throws dice or opens a file."""
