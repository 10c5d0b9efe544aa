"""An IMAP server on loopback, with the quirks that real ones have and Dovecot lacks."""

import re
import socketserver
import time
from contextlib import suppress
from dataclasses import dataclass, field
from imaplib import Time2Internaldate


@dataclass
class Stored:
    raw: bytes
    is_read: bool = False
    quirk: str = ""
    at: float = field(default_factory=lambda: time.time())


class ImapServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    splits_searches = False

    def __init__(self, tls):
        super().__init__(("127.0.0.1", 0), Session)
        self.tls, self.folders, self.validity, self.wants_id = tls, {"INBOX": {}}, 1, False
        self.place = f"127.0.0.1:{self.server_address[1]}"
        self.url = f"imaps://game@{self.place}"

    def add(self, raw, folder="INBOX", **details):
        messages = self.folders.setdefault(folder, {})
        messages[max(messages, default=0) + 1] = stored = Stored(raw, **details)
        return stored


class Session(socketserver.BaseRequestHandler):
    has_id = False

    def handle(self):
        with (
            suppress(OSError),
            self.server.tls.wrap_socket(self.request, server_side=True) as self.socket,
            self.socket.makefile() as commands,
        ):
            self.say("* OK Ready")
            for line in commands:
                tag, verb, *words = line.replace("UID ", "", 1).split()
                self.say(f"{tag} {getattr(self, verb.lower())(*words) or 'OK Done'}")

    def say(self, line):
        self.socket.sendall(line.encode() + b"\r\n")

    def capability(self):
        self.say("* CAPABILITY IMAP4rev1" + " ID" * self.server.wants_id)

    def login(self, user, password):
        return None if password == '"sesame"' else f"NO [AUTHENTICATIONFAILED] Not {password}"

    def logout(self):
        self.say("* BYE")

    def id(self, *words):
        self.has_id = True
        self.say("* ID NIL")

    def list(self, *words):
        for name in self.server.folders:
            flags = r"\Sent" if name == "Sent" else ""
            self.say(f'* LIST ({flags}) "/" "{name}"')

    def examine(self, folder):
        if self.server.wants_id and not self.has_id:
            return "NO Unsafe Login"
        self.messages = self.server.folders.get(folder.strip('"'))
        if self.messages is None:
            return "NO No such folder"
        self.say(f"* {len(self.messages)} EXISTS")
        self.say(f"* OK [UIDVALIDITY {self.server.validity}] Valid")
        self.say(f"* OK [UIDNEXT {max(self.messages, default=0) + 1}] Next")
        return None

    def search(self, key, value, state="ALL"):
        if key == "SUBJECT":
            pattern = re.compile(f"^Subject:.*{value}".encode(), re.MULTILINE)
            found = [uid for uid, stored in self.messages.items() if pattern.search(stored.raw)]
        else:
            last = str(max(self.messages, default=0))
            low, high = sorted(map(int, value.replace("*", last).split(":")))
            found = [uid for uid in self.messages if low <= uid <= high]
        found = [uid for uid in found if state == "ALL" or not self.messages[uid].is_read]
        for part in [found[:1], found[1:]] if self.server.splits_searches else [found]:
            self.say(" ".join(["* SEARCH", *map(str, part)]))

    def fetch(self, uids, *items):
        for uid in map(int, uids.split(",")):
            stored = self.messages[uid]
            head = f"* {uid} FETCH (UID {uid} INTERNALDATE {Time2Internaldate(stored.at)}"
            match stored.quirk if len(items) > 1 else "no body":
                case "NO":
                    return "NO Some messages could not be FETCHed (Failure)"
                case "hangs up":
                    raise ConnectionResetError
                case "NIL":
                    self.say(f"{head} BODY[]<0> NIL)")
                case "no body":
                    self.say(f"{head})")
                case "":
                    self.say(f"{head} BODY[]<0> {{{len(stored.raw)}}}\r\n{stored.raw.decode()})")
        return None
