"""Commands as people say them, and the pleasantries around them."""

import re

from smartermind.game import notation

_HELLO = r"(hi|hiya|hello|hey|dear|(good )?(morning|afternoon|evening)|hallo|hola|bonjour|ciao)"
_GREETING = rf"{_HELLO}(,? [\w'.-]++){{0,3}}"
_OPENING = re.compile(
    rf"({_GREETING}[,.!]++ |{_HELLO} \w+ (?=i |my ))?((ok|okay|yes|yeah|sure|well|so|right|alright"
    r"|please|sorry|(no )?thanks|(no )?thank you)[,.!]*+ ){0,3}"
)
_CLOSING = re.compile(
    r"[ ,.!;-]((please|pls|thanks|thank you|many thanks|thx|cheers)( a lot| very much| so much)?"
    r"|xx+|xoxo|dear|sorry|(lots of )?love,?( from)?( \w+)?)$"
)
_SMILEYS = re.compile("[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f\u2026]|(?<= )[:;]-?[)d]$")
_IS = r"(?: is:? |'s |: ?| = | will be | )"
_CODE = (
    rf"(?:(?:here(?: is|'s) )?my (?:secret )?code{_IS}|code(?: is |: ?)|set (?:my |the )?code to )"
    r"(?P<pegs>.+)"
)
_WHICH = r"(?:next|new|final|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|\d+\w\w)"
_GUESS = rf"(?:(?:here(?: is|'s) )?(?:my |(?:my )?{_WHICH} )guess{_IS}|guess:|i'll (?:try|guess) )"
_IT = r"(?: it| (?:the|this|your) (?:challenge|invitation))?"
_SAYINGS = [
    (rf"(?:i |i'll )?(?:gladly |happily )?accept{_IT}|(?:challenge )?accepted", "accept"),
    (rf"(?:i )?accept[,.!]* (?:and )?{_CODE}", "accept --code {}"),
    (rf"i decline{_IT}", "decline"),
    (r"i give ?up", "giveup"),
    (_CODE, "setcode {}"),
    (rf"{_GUESS}(?P<pegs>.+)", "guess {}"),
]


def folded(line: str) -> str:
    """A line as the functions here take it."""
    return notation.plain(line).lower().replace("\u2019", "'")


def is_greeting(line: str) -> bool:
    """
    >>> is_greeting("hello dear,"), is_greeting("hello, did my last move reach you?")
    (True, False)
    """
    return bool(re.fullmatch(rf"({_GREETING}|thanks|thank you)\W*+|[^\W\d]+,", line))


def without_pleasantries(line: str) -> str:
    """
    >>> without_pleasantries("hi ann! ok, accept, thank you!")
    'accept'
    """
    line = _SMILEYS.sub("", line)
    for _ in range(3):
        line = _CLOSING.sub("", line.rstrip(" ,.!;"))
    opening = _OPENING.match(line)
    return line[opening.end() if opening else 0 :].rstrip(" ,.!;")


def as_typed(line: str) -> str:
    """The command that a line says, as it would be typed. Any other line is left much as it is.

    >>> as_typed("my guess is red, green, blue and yellow, please"), as_typed("i give up")
    ('guess red,green,blue,yellow', 'giveup')
    """
    if line.rstrip(" .!") == "give up":  # after "please" or "ok", it would be a taunt
        return "giveup"
    line = without_pleasantries(line)
    for saying, command in _SAYINGS:
        if said := re.fullmatch(saying, line):
            pegs = said.groupdict().get("pegs")
            if pegs is None:
                return command
            if _are_meant_as_pegs(pegs):
                # As one word, so that no digit can be taken for a match.
                return command.format(pegs if " " not in pegs else ",".join(notation.split(pegs)))
    if said := re.fullmatch(r"set code:? ((?:\d+ (?=\D|\d\d\d\d))?(.+))", line):
        return f"setcode {said[1]}" if _are_meant_as_pegs(said[2]) else line
    return line


def _are_meant_as_pegs(text: str) -> bool:
    """They may hold one slip, which deserves to be named. With more, it is a sentence."""
    words = notation.split(text)
    colors = sum(notation.color_of(word) is not None for word in words)
    return notation.wants_random(text) or (colors >= 3 and len(words) - colors <= 1)
