"""The rules of the daily code and of solo."""
