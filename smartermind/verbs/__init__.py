"""The one way to run a verb. The shell, the live board and mail each read their player's words
into a Request, call `dispatch.run`, and show the Answer in their own way."""
