"""Playing one game move by move, with no terminal in it. The live board and --plain share this."""
