"""Running leagues."""
