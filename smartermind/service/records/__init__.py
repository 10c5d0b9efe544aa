"""Lists, news, ratings and statistics."""
