"""Post the table's news to a chat's webhook, from cron.

    python3 post_news.py URL

News counts as told once it is printed, so it waits in ~/.smartermind-news until the chat has it.
"""

import fcntl
import json
import os
import subprocess
import sys
import textwrap
from http.client import HTTPException
from urllib.request import Request, urlopen

LONGEST = 1900  # characters in one post. Discord takes 2,000.

if len(sys.argv) != 2:
    sys.exit(__doc__)
url, path = sys.argv[1], os.path.expanduser("~/.smartermind-news")
os.environ["PATH"] = f"{os.environ.get('PATH', os.defpath)}:/usr/local/bin"  # Cron's is short.


def post(text: str) -> None:
    headers = {"Content-Type": "application/json", "User-Agent": "SmarterMind"}
    with urlopen(Request(url, json.dumps({"text": text}).encode(), headers), timeout=60) as answer:
        if answer.url != url:  # Following a redirect drops the text.
            raise OSError(f"it redirects to {answer.url}")


def pieces(line: str) -> list[str]:
    """Split a line that is too long for one post."""
    return [f"{piece}\n" for piece in textwrap.wrap(line, LONGEST - 1, break_on_hyphens=False)]


with open(f"{path}.lock", "w") as lock:
    fcntl.flock(lock, fcntl.LOCK_EX)  # An earlier run may still be posting.
    with open(path, "a") as file:
        asked = subprocess.run(["smartermind", "news", "--everyone", "--markdown"], stdout=file)
    with open(path) as file:
        waiting = [piece for line in file for piece in pieces(line)]
    while waiting:
        text = waiting.pop(0)
        while waiting and len(text + waiting[0]) <= LONGEST:
            text += waiting.pop(0)
        try:
            post(text)
        except (OSError, HTTPException, ValueError) as error:
            why = " ".join(str(error).split())
            sys.exit(f"The chat did not take the news ({why}), so it waits for the next run.")
        with open(f"{path}.new", "w") as file:
            file.writelines(waiting)
        os.replace(f"{path}.new", path)
sys.exit(asked.returncode)
