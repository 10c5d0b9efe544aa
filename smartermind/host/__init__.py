"""This machine: which file to use, who is calling, and setting up a table that accounts share."""
