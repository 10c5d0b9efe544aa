"""Who may play by email, and how a match waits for the mailbox."""
