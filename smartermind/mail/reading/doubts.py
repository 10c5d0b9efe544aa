"""Lines that read as a command, and may not be meant as one. Each rule has an example.

No rule finds every quote, so a command that cannot be undone must stand clear.
"""

import re
from itertools import dropwhile

from smartermind.mail.reading.speech import folded, is_greeting

_LEADS_ON = re.compile(
    r"(\b(never|not|cannot|if|unless|or|to|i|can|could|should|would|will|think|write|say)|n't)\W?$"
    r"|\b(if|unless)\b.*,$"
)


def is_in_doubt(verb: str, above: list[str], line: str, below: str) -> bool:
    if verb not in ("giveup", "decline", "league leave", "accept"):
        return False
    above = list(dropwhile(is_greeting, map(folded, above)))
    before = above[-1] if above else ""
    if verb == "accept" and not folded(line).strip("\"'\u201c").startswith("accept"):
        before = ""  # "I accept" starts a sentence of its own
    if ends_a_sentence(before) or is_mentioned(before, line) or goes_on(line, below):
        return True
    return verb != "accept" and may_be_quoted(above)


def ends_a_sentence(before: str) -> bool:
    """The line above it leads on to it.

    >>> ends_a_sentence("i could never"), ends_a_sentence("this is too hard")
    (True, False)
    """
    was_wrapped = len(before) >= 60 and before[-1].isalpha()
    return was_wrapped or bool(_LEADS_ON.search(before) and not before.endswith((".", "?")))


def is_mentioned(before: str, line: str) -> bool:
    """It stands in quotation marks, after words of the sender's.

    >>> is_mentioned("which do i pick", '"decline"')
    True
    """
    return bool(before) and line[0] in "\"'\u201c\u2018\u201e\xab"


def goes_on(line: str, below: str) -> bool:
    """The line below carries the sentence on, or takes it back.

    >>> goes_on("I give up", "on the crossword"), goes_on("Give up", "Never!")
    (True, True)
    """
    return bool(
        re.match(r"(never|not)\b|no\W*$", below, re.I)
        or (line[-1].isalpha() and re.match(r"(on|that|such|if|unless|when|or|so easily)\b", below))
    )


def may_be_quoted(above: list[str]) -> bool:
    """Something above it is not plain talk, and may introduce a quote in a way that we do not know.

    >>> may_be_quoted(["lovely weather", "gran rubuta"]), may_be_quoted(["too hard.", "you win!"])
    (True, False)
    """
    has_signs = any(re.search(r":$|\w@\w|\d:\d\d|\b20\d\d\b", text) for text in above)
    return has_signs or (len(above) > 1 and not above[-1].endswith((".", "!", "?")))
