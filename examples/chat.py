"""A wrapper that lets people play in a chat, by saying "!mm guess RGBY".

    python chat.py FOLDER

The chat is two streams of JSON lines. Put your chat's own library in their place.

    in:   {"id": "$event1", "from": "@ann:example.org", "text": "!mm new @bob:example.org"}
    out:  {"to": "@ann:example.org", "text": "You have challenged ..."}

Send each answer to that person alone, since it may hold their code.
"""

import json
import os
import re
import sqlite3
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

PREFIX = "!mm"
VERBS = {"new", "rematch", "accept", "decline", "setcode", "guess", "status", "giveup", "list"}
VERBS |= {"review", "stats", "share", "standings", "rules"}
# A player must not bring their own --as or --db.
OPTIONS = {"--pegs", "--colors", "--repeats", "--level", "--code", "--move", "--all", "--show-code"}
CHAT_ID = re.compile(r"@([^:\s]+):(\S+)")


def name_of(chat_id):
    """@ann:example.org is ann@example.org. Other characters are escaped, so no two IDs collide."""
    parts = CHAT_ID.fullmatch(chat_id).groups()
    return "@".join(re.sub(r"^[.-]|[^a-z0-9.-]", lambda c: f"_{ord(c[0]):x}_", p) for p in parts)


def arguments(words):
    """The command's arguments, or None if it is not allowed."""
    options = {word for word in words if word.startswith("-")}
    if not (words and words[0] in VERBS and options <= OPTIONS and "".join(words).isprintable()):
        return None
    return [name_of(word) if CHAT_ID.fullmatch(word) else word for word in words]


def take_out_code(args):
    """The arguments without a code, and that code. Other accounts can read arguments."""
    if "--code" in args:
        start = args.index("--code") + 1
        code = list(takewhile(lambda word: word not in OPTIONS, args[start:]))
        return [*args[:start], "-", *args[start + len(code) :]], " ".join(code)
    if args[0] == "setcode":
        names_a_match = len(args) > 2 and re.fullmatch(r"\d+|.+@.+|computer", args[1])
        start = 2 if names_a_match else 1
        return args[:start], " ".join(args[start:])
    return args, ""


def smartermind(table, chat_id, *args):
    args, code = take_out_code(args)
    done = subprocess.run(
        ["smartermind", "--db", table, "--as", name_of(chat_id), *args],
        env=os.environ | {"SMARTERMIND_COMMAND": PREFIX},
        input=code,
        capture_output=True,
        text=True,
    )
    return (done.stdout or done.stderr).strip()


def post(chat_id, text):
    if text:
        print(json.dumps({"to": chat_id, "text": text}), flush=True)


def handle(message, table, memory):
    sender, (prefix, *words) = message["from"], message["text"].split() or [""]
    if prefix != PREFIX or not CHAT_ID.fullmatch(sender):
        return
    # The message is noted before it is played, so that a second delivery plays nothing.
    with memory:
        if not memory.execute("INSERT OR IGNORE INTO seen VALUES (?)", [message["id"]]).rowcount:
            return
        people = [(word,) for word in (sender, *words) if CHAT_ID.fullmatch(word)]
        memory.executemany("INSERT OR IGNORE INTO people VALUES (?)", people)
    if not (args := arguments(words)):
        post(sender, f"Say {PREFIX} and one of: {', '.join(sorted(VERBS))}.")
    else:
        post(sender, smartermind(table, sender, *args))
    for (person,) in memory.execute("SELECT id FROM people").fetchall() if table.exists() else []:
        if len(name_of(person)) <= 254:
            post(person, smartermind(table, person, "news"))


if len(sys.argv) != 2:
    sys.exit(__doc__)
folder = Path(sys.argv[1])
folder.mkdir(0o700, parents=True, exist_ok=True)
memory = sqlite3.connect(folder / "chat.db")
memory.execute("CREATE TABLE IF NOT EXISTS seen (id PRIMARY KEY)")
memory.execute("CREATE TABLE IF NOT EXISTS people (id PRIMARY KEY)")
for line in sys.stdin:
    handle(json.loads(line), folder / "table.db", memory)
