"""The cost of a message, however it is shaped, and of a backlog of notices."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import (
    PROGRAM,
    ROUNDS,
    Cost,
    longest_wait,
    medians,
    run,
    show,
    start_matches,
    verdict,
)
from smartermind.service.mail.settings import MailSettings, save_mail_settings
from smartermind.service.player import Player
from smartermind.store.file import Store
from smartermind.store.mail import correspondents

ANN = "ann@example.org"
OFFICE = MailSettings("game@example.org", ("example.org",))
MULTIPART = "Content-Type: multipart/mixed; boundary=1\n\n"
NESTED = "".join(
    f"--{n}\nContent-Type: multipart/mixed; boundary={n + 1}\n\n" for n in range(1, 20)
)
HTML = "Content-Type: text/html\n\n"

# What follows the first headers. Each stays just under the limits.
HOSTILE = {
    "159,000 lines, 20 parts deep": MULTIPART + NESTED + "--20\n\n" + f"--{'x' * 36}\n" * 159_000,
    "490 parts with long headers": MULTIPART
    + f"--1\nContent-Type: text/plain{';a=b' * 2000}\n\nx\n" * 490,
    "490 parts with long boundaries": MULTIPART
    + "".join(
        f"--1\nContent-Type: multipart/mixed; boundary={n}{'-' * 950}\n\n" for n in range(490)
    ),
    "150 parts of 990 fields": MULTIPART + ("--1\n" + "a: b\n" * 990 + "\nx\n") * 150,
    "a parameter of 100 kB": f'Content-Type: text/plain; a="{";" * 100_000}\n\nhello',
    "a header of short addresses": "".join(f"Cc: {'a@b,' * 2000}\n" for _ in range(24)) + "\nhello",
    "a punycode charset": "Content-Type: text/plain; charset=punycode\n\n" + "a" * 9_000_000,
    "a header of addresses": f"Cc: {'(a@b,' * 1500}\n" * 25 + "\nhello",
    "a header of quotes": ('Cc: "' + '\\"' * 98 + "a" * 7700 + "\n") * 25 + "\nhello",
    "lines of at signs": "\n" + f"a<{'@' * 595}\n" * 10_000,
    "HTML of tags alone": HTML + "<p>a<br>" * 1_000_000,
    "HTML nested 40,000 deep": HTML + "<div>" * 40_000,
    "HTML of nested quoting divs": HTML + "<div class=quote>" * 5900 + "<blockquote>",
    "an HTML tag of 14,900 attributes": HTML + f"<p {' '.join(f'a{n}' for n in range(14_900))}>x",
    "HTML that leaves 3,000 styles open": HTML
    + f"<p>{''.join(f'<b id={n}>' for n in range(3000))}"
    + "<p>x" * 3000,
    "HTML that closes nothing": HTML + "<a b='<!-<style" * 500_000,
    "long lines that are nearly commands": "\n" + f"guess {'r, ' * 128}what\n" * 20_000,
    "long lines that are nearly quotes": "\n" + f"On 1 {'a-' * 200}\n" * 20_000,
    "short flowed lines": "Content-Type: text/plain; format=flowed\n\n" + "a \n" * 159_000,
}


def open_table(db: Path) -> str:
    """Returns ann's reply address."""
    store = Store(db)
    save_mail_settings(store, OFFICE)
    with store.write():
        correspondents.note_reply(store, ANN, 0, was_understood=True)
        correspondents.note_letter(store, ANN, None, "first", "", 0)
    thread = correspondents.thread(store, ANN, None)
    assert thread
    return OFFICE.reply_address(thread.token)


def messages(db: Path) -> None:
    by_shell, by_mail = start_matches(db, ROUNDS + 1), start_matches(db, ROUNDS + 1, ANN)
    command, to = partial(run, PROGRAM, "--db", db, "--as", "alice"), open_table(db)

    def receive(name: str, rest: Callable[[int], str]) -> Callable[[int], Cost]:
        def once(n: int) -> Cost:
            Store(db).rows("DELETE FROM mail_outbox")  # so that no quota spares it an answer
            message = f"From: {ANN}\nTo: {to}\nMessage-ID: <{n}.{hash(name)}@x>\n{rest(n)}"
            return command("mail", "receive", "--via", f"maildir:{db}.out", input=message.encode())

        return once

    plain = receive("plain", lambda n: f"\nguess {by_mail[n - 1]} RGBY\n")
    html = receive("html", lambda n: f"{HTML}<p>guess {by_mail[n - 1]} RGBP</p>")
    costs = medians(
        {"shell": lambda n: command("guess", by_shell[n - 1], "RGBY"), "text": plain, "HTML": html}
    )
    assert len(Player(Store(db), ANN).status(by_mail[-1]).sides[0].moves) == 2
    rows = [
        [f"a guess in {kind}, against the shell's", verdict(costs[kind][0] / costs["shell"][0], 2)]
        for kind in ("text", "HTML")
    ]

    cases = {name: receive(name, lambda _, rest=rest: rest) for name, rest in HOSTILE.items()}
    costs = medians({"plain": receive("status", lambda _: "\nstatus\n"), **cases}, rounds=5)
    rows += [[name, verdict(costs[name].seconds / costs["plain"].seconds, 10)] for name in HOSTILE]
    show(rows, "mail receive, to a Maildir", "Time, against a plain mail")


def backlog(db: Path) -> None:
    open_table(db)
    store = Store(db)
    with store.write():
        for number in range(10_000):
            start_matches(store, 1, f"p{number}@example.org")
    # With no such program nothing leaves, so the job is to collect the notices.
    wait = longest_wait(db, "mail", "send", "--via", "sendmail:/nonexistent")
    assert store.value("SELECT count(*) FROM mail_outbox") == 10_000
    show([["10,000 notices to collect", verdict(wait, 1, " s")]], "mail send", "Longest wait")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        messages(Path(folder, "messages.db"))
        backlog(Path(folder, "backlog.db"))
