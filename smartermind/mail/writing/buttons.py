"""A button for a command, in words that need no manual."""

from smartermind.mail.reading import commands
from smartermind.mail.writing.blocks import Button

_PURPOSES = {
    "accept": "accept {match}",
    "decline": "decline {match}",
    "guess": "play {pegs} in {match}",
    "giveup": "give up {match}",
    "new": "challenge {name}",
    "rematch": "play again",
    "list": "see your matches",
    "stats": "see your record",
    "standings": "see the ratings",
    "league join": 'join the league "{name}"',
    "league leave": 'leave the league "{name}"',
    "help": "read the rules",
    "stop": "stop these notices",
}
_INVITING = ("accept", "guess", "rematch", "league join")


def button_for(line: str) -> Button:
    """Return the button for a command, prominent if it accepts, guesses, rematches or joins.

    >>> button_for("guess 7 red red blue green --move 3").purpose
    'play red red blue green in match 7'
    """
    command = commands.find(line, is_player=lambda name: True)
    if not command or command.name not in _PURPOSES:  # An earlier release queued this line.
        return Button("send it again", line)
    match = "the match" if command.match is None else f"match {command.match}"
    if isinstance(command.match, str):
        match = f"your match with {command.match}"
    name = next(iter(command.names), "")
    purpose = _PURPOSES[command.name].format(match=match, pegs=command.pegs, name=name)
    return Button(purpose, line, is_prominent=command.name in _INVITING)
