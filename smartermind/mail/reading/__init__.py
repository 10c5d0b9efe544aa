"""Reading a message, from its bytes to the command in it.

Anyone can send a message, and the parsers are slow on some shapes that no mail client writes. So
each parser has limits in front of it, which benchmarks/mail.py measures.
"""
