"""The ways that mail leaves, and the mailbox that it is fetched from."""
