"""Playing by mail. `inbox` handles a message and queues its answer, and `sending` sends it."""
