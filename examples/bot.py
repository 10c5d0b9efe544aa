"""A bot that accepts challenges and plays, through the JSON alone.

    python bot.py NAME [--once]

With --once it stops when nothing waits for it. Otherwise it sleeps until something happens.
On a refereed table, give the bot an account of its own, and that account's login as NAME.
"""

import getpass
import itertools
import json
import os
import subprocess
import sys
import time


def smartermind(*args):
    """The objects that a command prints: one, or for `events` one a line."""
    name = sys.argv[1]
    alias = [] if name == getpass.getuser() else ["--as", name]  # A referee refuses --as.
    done = subprocess.run(
        ["smartermind", "--json", *alias, *map(str, args)],
        env=os.environ | {"SMARTERMIND_PLAYER": name},
        capture_output=True,
    )
    if done.returncode == 4 and args[0] == "list":  # The table does not let this name play.
        sys.exit(f"{done.stdout.decode()}\n{__doc__}")
    # 4 is a refusal by the rules, such as a match that has just ended. The next look shows it.
    if done.returncode not in (0, 4):
        sys.exit((done.stdout + done.stderr).decode())
    return [json.loads(line) for line in done.stdout.splitlines()]


def markers(code, guess):
    black = sum(a == b for a, b in zip(code, guess, strict=True))
    return black, sum(min(code.count(color), guess.count(color)) for color in set(code)) - black


def first_possible_code(match, moves):
    for code in itertools.product(match["palette"], repeat=match["pegs"]):
        allowed = match["repeats"] or len(set(code)) == len(code)
        if allowed and all(markers(code, m["guess"]) == (m["black"], m["white"]) for m in moves):
            return code
    raise ValueError("no code fits the markers")


def act(match):
    if match["next"] == "accept":
        smartermind("accept", match["id"], "--code", "random")
    elif match["next"] == "setcode":
        smartermind("setcode", match["id"], "random")
    else:
        moves = match["players"][match["you"]]["moves"]
        guess = first_possible_code(match, moves)
        smartermind("guess", match["id"], *guess, "--move", len(moves) + 1)


if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
    sys.exit(__doc__)
table = os.path.expanduser(os.environ.get("SMARTERMIND_DB", ""))
while table and not (os.path.exists(table) and os.path.getsize(table)):  # nobody has played yet
    if "--once" in sys.argv:
        sys.exit()
    time.sleep(1)
last_event = 0
while True:
    [listing] = smartermind("list", "--waiting")
    for match in listing["matches"]:
        act(match)
    if not listing["matches"]:
        if "--once" in sys.argv:
            break
        for event in smartermind("events", "--mine", "--after", last_event, "--wait", 3600):
            last_event = event["id"]
