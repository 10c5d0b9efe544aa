"""The first rule of reading: a command on a line of its own, spelled as in the shell."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from smartermind.errors import Refusal, Why
from smartermind.game import names, notation
from smartermind.game.notation import Which, is_number
from smartermind.game.pegs import RANDOM
from smartermind.mail.reading.sentences import Sentence, fold

# Each command's options, and whether they take a value.
OPTIONS: dict[str, dict[str, bool]] = {
    "new": {
        "--pegs": True,
        "--colors": True,
        "--repeats": False,
        "--level": True,
        "--code": True,
        "--key": True,
    },
    "rematch": {"--code": True},
    "accept": {"--code": True},
    "decline": {},
    "setcode": {},
    "guess": {"--move": True},
    "status": {"--show-code": False},
    "giveup": {"--yes": False},
    "list": {"--all": False, "--waiting": False, "--limit": True, "--everyone": False},
    "review": {},
    "standings": {"--since": True, "--until": True, "--daily": False},
    "stats": {},
    "league join": {},
    "league leave": {"--yes": False},
    "league show": {},
    "help": {},
    "stop": {},
    "resume": {},
}
SPELLINGS = {"--colours": "--colors", "-y": "--yes"}
ABOUT_A_MATCH = ("rematch", "accept", "decline", "setcode", "guess", "status", "giveup", "review")
_SYNONYMS = {"rules": "help", "unsubscribe": "stop"}
_NEVER_FROM_A_QUESTION = (
    *("new", "accept", "decline", "giveup", "rematch"),
    *("league join", "league leave"),
)
_HOW_MANY_NAMES = {
    "league join": (1,),
    "league show": (1,),
    "league leave": (1, 2),
    "stats": (0, 1),
}
_SHELL_ONLY = ("--as", "--db", "--json")
_AROUND = notation.QUOTES + "* "
_POLITE = "please|pls|thanks|thank you"
_POLITENESS = re.compile(rf"^({_POLITE})[,.!]* |(?<!--key)[,.!]* ({_POLITE})(,? (dear|love))?$")


class Command(NamedTuple):
    name: str
    match: Which = None
    pegs: str | None = None
    """The guess or the code, as it was typed."""
    names: tuple[str, ...] = ()
    """The opponent to challenge, a player, or a league."""
    options: Mapping[str, str] = {}
    """The value of each option that was given, which is empty for a flag."""
    mistake: Refusal | None = None
    """The reason why the command cannot be run as it is written."""
    next_sentence: Sentence | None = None
    """The sentence below the command, unless the next line is another kind of command."""


def find(line: str, is_player: Callable[[str], bool] = lambda name: False) -> Command | None:
    """Return the command on a line, even one with a mistake. "Guess what, I am back" has none.

    `is_player` says whether a name is known, which tells "new alex" from "New here".
    Some commands do not count when they end in a question mark.

    >>> find("Accept 7 —code red green blue yellow, please.")[:3]
    ('accept', 7, 'red green blue yellow')
    """
    written = re.sub(r"<mailto:[^<>]*+>", "", line)
    text = fold(written).strip(_AROUND)
    bare = text.rstrip(".!?" + _AROUND)
    is_question = "?" in text[len(bare) :]
    bare = re.sub(r"(?<= )[\u2013\u2014]-?(?=[a-z])", "--", bare)  # phones turn -- into a dash
    # The second spelling is for a name that is itself polite, as in "league show thanks".
    spellings = dict.fromkeys([_POLITENESS.sub("", bare).strip(_AROUND), bare])
    found = (_parse(typed.removeprefix("smartermind "), written, is_player) for typed in spellings)
    command = min(filter(None, found), key=lambda command: bool(command.mistake), default=None)
    return None if command and is_question and command.name in _NEVER_FROM_A_QUESTION else command


def _parse(typed: str, written: str, is_player: Callable[[str], bool]) -> Command | None:
    words, options = _split(typed.split())
    name = words.pop(0).rstrip(":,") if words else ""
    name = f"league {words.pop(0)}" if name == "league" and words else _SYNONYMS.get(name, name)
    if name not in OPTIONS:
        return None
    command = Command(name, None, options.get("--code"), (), options, _mistake_in(name, options))
    as_names = _as_names(words, written)
    if name.startswith("league ") and not words:
        return command._replace(mistake=Refusal(Why.USAGE, f'Add the name, as in "{name} spring".'))
    if name in _HOW_MANY_NAMES:
        return command._replace(names=as_names) if len(words) in _HOW_MANY_NAMES[name] else None
    if name == "new":
        return _with_opponent(command, words, written, is_player)
    if name in ABOUT_A_MATCH and words:
        is_rival = not (is_number(words[0]) or _are_pegs(words)) and is_player(as_names[0])
        if is_rival:
            command, words = command._replace(match=as_names[0]), words[1:]
    if name in ("guess", "setcode"):
        return _with_pegs(command, words)
    if len(words) == 1 and is_number(words[0]) and command.match is None:
        return command._replace(match=notation.read_number(words[0]))
    is_help_topic = name == "help" and " ".join(words) in (*OPTIONS, "league", "me")
    return command if is_help_topic or not words else None


def _with_opponent(
    command: Command, words: list[str], written: str, is_player: Callable[[str], bool]
) -> Command | None:
    """Return "new" with its opponent, or None if the words read as chat, such as "New here"."""
    has_option = bool(words and command.options.keys() & OPTIONS["new"])
    if not words:  # The opponent may follow the code, which runs on to the next option.
        code, _, last = (command.pegs or "").rpartition(" ")
        command, words = command._replace(pegs=code), [last]
    [opponent] = _as_names(words[:1], "" if "@" in words[0] else written)
    command = command._replace(names=(opponent,))
    if words[1:]:
        mistake = Refusal(Why.USAGE, "Challenge one opponent, and put your code after --code.")
        return command._replace(mistake=mistake) if "@" in opponent else None
    is_known = opponent == names.COMPUTER or "@" in opponent or is_player(opponent)
    return command if is_known or (has_option and names.is_name(opponent)) else None


def _with_pegs(command: Command, words: list[str]) -> Command | None:
    """Return the command with its match and pegs, or None if it has no row, code or option."""
    pegs = " ".join(words)
    if command.match is None:
        try:
            match, pegs = notation.split_match(words)
        except Refusal as mistake:
            return command._replace(mistake=mistake)
        command = command._replace(match=match)
    colors = list(map(notation.color_of, notation.split(pegs)))
    slips, most_slips = colors.count(None), 1 if pegs.isalnum() else 0  # a typo to point out
    is_a_row = len(colors) - slips >= 3 and slips <= most_slips
    is_other_code = command.name == "setcode" and pegs in (RANDOM, notation.ASK)
    return command._replace(pegs=pegs) if is_a_row or is_other_code or command.options else None


def _mistake_in(name: str, options: Mapping[str, str]) -> Refusal | None:
    """Return a refusal if an option is wrong, or None. It quotes no value, which may be a code."""
    if any(option in _SHELL_ONLY for option in options):
        return Refusal(Why.NOT_ALLOWED, "Mail takes no --as, --db or --json: leave it out.")
    known = OPTIONS[name]
    if any(known.get(option) != bool(value) for option, value in options.items()):
        usage = ", ".join(f"{option} VALUE" if takes else option for option, takes in known.items())
        return Refusal(Why.USAGE, f'The command "{name}" takes {usage or "no options"}.')
    for option in ("--move", "--limit"):
        if not is_number(options.get(option, "1")):
            return Refusal(Why.USAGE, f"{option} takes a number, such as 3.")
    return None


def _are_pegs(words: list[str]) -> bool:
    typed = " ".join(words)
    return notation.are_pegs(notation.split(typed)) or notation.wants_random(typed)


def _as_names(words: list[str], written: str) -> tuple[str, ...]:
    """Return words as names, restoring from the `written` line the letters that `fold` changed."""
    around = "<>,:.!?" + _AROUND
    spellings = {fold(word): word for word in (word.strip(around) for word in written.split())}
    bare = (word.strip("<>,:" + _AROUND) for word in words)
    return tuple(names.fold(spellings.get(word, word)) for word in bare)


def _split(typed: list[str]) -> tuple[list[str], dict[str, str]]:
    """Split words into arguments and options. --code takes every word up to the next option."""
    words: list[str] = []
    values: dict[str, list[str]] = {}
    option = ""
    for word in typed:
        if re.match(r"--[a-z]", word) or word in SPELLINGS:
            option, _, value = word.partition("=")
            option = SPELLINGS.get(option, option)
            values[option] = [value] if value else []
        elif option == "--code" or (_takes_value(option) and not values[option]):
            values[option].append(word)
        else:
            words.append(word)
    return words, {option: " ".join(value) for option, value in values.items()}


def _takes_value(option: str) -> bool:
    return option in ("--as", "--db") or any(known.get(option) for known in OPTIONS.values())
