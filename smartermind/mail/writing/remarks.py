"""An answer's remarks on a player's mail. No remark repeats the mail, which may hold a code."""

from enum import StrEnum


class Remark(StrEnum):
    NOT_UNDERSTOOD = (
        "Thank you for your mail. The game found no move in it, so nothing was played. Your "
        "opponent does not see what you write here."
    )
    CHANGE_OF_MIND = "You seem to have changed your mind, so nothing was played."
    NO_MOVE_ASKED = (
        "The mail that you answered did not ask for a move, so nothing was played. A code that is "
        "already set cannot change. Your guesses go in a reply to this mail."
    )
    IN_THE_SUBJECT = (
        "The subject of a mail is not enough, so nothing was played. Write it in the mail itself."
    )
    UNKNOWN_OPPONENT = (
        "The game knows no such player, so nothing was played. To challenge someone, write "
        '"new" and then an email address, "computer", or the name of someone who has played here.'
    )
    GUESS_IN_DOUBT = "It is not clear whether those colors were your guess, so nothing was played."
    CODE_IN_DOUBT = (
        "It is not clear whether those colors were your secret code, so it is not set yet. "
        "Reply with just the colors."
    )
    WRONG_LENGTH = "That row has too few or too many colors, so nothing was played."
    NO_COLORS_DUE = "This match is not waiting for colors from you, so nothing has changed."
    ACCEPT_FIRST = "Colors come once you have accepted, so nothing was played."
    TOO_LATE = "Your guessing in this match had already ended, so nothing was played."
    MATCH_OR_LEAGUE = (
        "You may have meant a match or a league, so nothing was changed. A league needs no answer "
        "unless you want to join it."
    )
    WHICH_MATCH = "It is not clear which match those colors are for, so nothing was played."
    REPEATED_GUESS = "The guess in your mail repeats an earlier move, so it was not played again."
    OWN_CODE_AS_GUESS = (
        "Those colors are one of your own secret codes, so nothing was played. To play them as a "
        'move, which your opponent would see, reply with just "guess" and the colors.'
    )
    OWN_CODE_AGAIN = (
        "Those colors are already your secret code in another match, so nothing was set. To use "
        'them here too, reply with just "my code is" and the colors.'
    )
    ONLY_THE_FIRST = "The game does one thing for each mail, so it did only one in yours."
    WELCOME = (
        "Welcome to SmarterMind, a game of Mastermind by mail. To play, reply to this mail. Only "
        "replies count, because anyone can put your name on a new message."
    )
    NOT_A_REPLY = (
        "Your mail was not a reply to one of the game's, so nothing was played: anyone can put "
        "your name on a new message. To play, reply to this one."
    )
    UNKNOWN_MAIL = (
        "The game no longer knows the mail that you answered, so nothing was played. It has been "
        "restored from a backup since, or your address was changed. To play, reply to this mail."
    )
    NEW_ADDRESS = (
        "The game has a new address for your replies, so nothing was played. Please send your "
        "words again, in reply to this mail."
    )
    OTHER_SENDER = (
        "A reply came from another address, {other}, so nothing was played. If it was yours, send "
        "it again from {own}, or ask whoever runs the game to change your address. If not, someone "
        "else has one of your mails: tell whoever runs the game."
    )
    LEAGUE_CLOSED = 'The league "{league}" {fate}, so its invitation can no longer be taken.'
    UNREADABLE = (
        "Your mail could not be read, so nothing was played. Send it again as a plain message of "
        "under 10 MB."
    )
    OVERTAKEN = (
        "This mail of yours reached the game only after a later move, so nothing was played. "
        "Send it again if you still mean it."
    )
    DAMAGED = "That match is damaged, so nothing was played: tell whoever runs the game."
    STOPPED = (
        "You will get no more notices. Your matches go on, and your own mail is still answered. "
        'To have notices again, reply "resume".'
    )
    RESUMED = "You will get notices again."
    LAST_ANSWER = (
        "The game could not act on your last few mails. For a day, it will answer only mail that "
        "it can act on, such as a tap on a button."
    )
