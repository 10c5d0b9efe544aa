"""What the file keeps about email."""
