"""Writing a letter as the bytes of a message."""
