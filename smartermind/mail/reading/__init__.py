"""From the bytes of a message to the command in it.

Anyone can send a message, so all of this takes time in proportion to its size. The standard
library's parsers do not: they are quadratic in a header's parameters, and slow over many lines.
"""
