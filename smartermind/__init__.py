"""A two-player Mastermind race. The command is the public interface; every module is private."""

__version__ = "6.0.0"
