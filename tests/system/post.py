"""A real Postfix, and people with mailboxes on it."""

import smtplib

from tests.mail.postbox import parse, prose, reply_to
from tests.system.machine import Account, eventually

MAIN_CF = """
compatibility_level = 3.6
myhostname = example.org
mydestination = example.org
inet_interfaces = 127.0.0.1
inet_protocols = ipv4
alias_maps =
home_mailbox = Maildir/
default_transport = error:no mail leaves this test
relay_transport = error:no mail leaves this test
smtpd_peername_lookup = no
"""


class Correspondent:
    def __init__(self, name):
        self.address, self.inbox = f"{name}@example.org", Account(name).home / "Maildir" / "new"
        self.last = None

    def post(self, raw):
        with smtplib.SMTP("127.0.0.1", 25, "client.test") as smtp:
            smtp.sendmail(self.address, [parse(raw)["To"]], raw.replace(b"\n", b"\r\n"))

    def send(self, raw):
        self.post(raw)
        return self.read()

    def read(self):
        [file] = eventually(lambda: list(self.inbox.glob("*")))
        self.last = parse(file.read_bytes())
        file.unlink()
        return prose(self.last)

    def reply(self, line):
        return self.send(reply_to(self.last, line))
