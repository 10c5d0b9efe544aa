"""Talking to mail servers: the transports that send mail, and the mailbox that is fetched."""
