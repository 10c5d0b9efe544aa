"""Lists, news, statistics and exports, as text and JSON."""
