"""The live board. Only `play` loads it, and with it prompt_toolkit."""
