"""The mail door. `inbox` handles a message and queues its answer, and `outbox` sends the queue."""
