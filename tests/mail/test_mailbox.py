"""`mail fetch` and `mail check` against a server with quirks. tests/system has a real one."""

import pytest

from smartermind.mail.servers.failures import hide
from tests.mail.imap_server import Stored
from tests.mail.postbox import ANN, reply_to, write
from tests.mail.smtp_server import free_port
from tests.support import RGBY

GAME, BEN, HOUR = "game@example.org", "ben@example.org", 3600
QUIRKS = ["NO", "NIL", "no body", "no data", "hangs up"]


@pytest.fixture
def check(post, imap, serve):
    """Runs the command, with a mail server that delivers to these folders."""
    smtp = serve()

    def check(*folders, refusal=None):
        async def deliver(server, session, envelope):
            for folder in folders:
                imap.add(envelope.content, folder)
            return refusal or "250 OK"

        smtp.deliver = deliver
        return post.operator.run("mail", "check", imap.url, "--via", smtp.via, "--wait", 0)

    check.place = f"127.0.0.1:{smtp.port}"
    return check


@pytest.mark.slow
@pytest.mark.parametrize("quirk", QUIRKS)
def test_a_withheld_message_holds_up_no_other_and_plays_later(post, board, imap, fetch, quirk):
    stuck = imap.add(reply_to(board, "guess RGBY"), quirk=quirk)
    imap.add(write(BEN, GAME, "Hello"))
    assert [(run["handled"], run["withheld"]) for run in (fetch(), fetch())] == [(1, 1), (0, 1)]
    stuck.quirk = ""
    assert [(run["handled"], run["withheld"]) for run in (fetch(), fetch())] == [(1, 0), (0, 0)]
    assert post.guesses() == [RGBY]


@pytest.mark.slow
def test_a_withheld_guess_plays_nothing_after_a_later_move(post, board, imap, fetch):
    stuck = imap.add(reply_to(board, "guess RRRR"), quirk="NO")
    imap.add(reply_to(board, "guess RGBY"))
    fetch()
    stuck.quirk = ""
    assert fetch()["handled"] == 1
    assert post.guesses() == [RGBY]


@pytest.mark.slow
def test_a_message_is_reported_once_when_it_is_given_up(clock, post, imap, fetch):
    for _ in range(2):
        imap.add(write(ANN, GAME, "Hello"), quirk="NO")
    assert fetch()["withheld"] == 2
    del imap.folders["INBOX"][2]
    clock.tick(24 * HOUR - 1)
    assert [fetch()[field] for field in ("withheld", "drops")] == [1, []]
    clock.tick(1)
    status, _, err = post.operator.run("mail", "fetch", imap.url, "--via", post.via)
    assert status == 0
    assert f"{imap.place} has not handed over message 1 of INBOX" in err
    assert "could not be FETCHed" in err
    assert [fetch()[field] for field in ("withheld", "drops")] == [0, []]


@pytest.mark.slow
def test_new_numbers_forget_the_withheld_ones(clock, post, imap, fetch):
    fetch()
    clock.tick(1)
    stuck = imap.add(write(ANN, GAME, "Hello"), quirk="NO")
    fetch()
    stuck.quirk, imap.validity = "", 2
    assert [*map(fetch().get, ["handled", "duplicate", "withheld"])] == [1, 0, 0]


@pytest.mark.slow
def test_a_move_counts_from_its_arrival_though_the_mailbox_was_down(
    clock, post, board, imap, fetch
):
    no_sendmail = f"sendmail:{post.folder / 'missing'}"
    post.operator("mail", "receive", "--via", no_sendmail, stdin=reply_to(board, "status"))
    clock.tick(HOUR)
    imap.add(reply_to(board, "guess OYPB"))
    clock.tick(72 * HOUR)
    down = f"imaps://game@127.0.0.1:{free_port()}"
    assert post.operator.refused("mail", "fetch", down, "--via", post.via) == (75, "busy")
    assert len(post.collect()) == 1
    assert post.operator("mail", "status")["last_fetch"] is None
    fetch()
    assert post.operator("status", 1)["result"] == {"winner": ANN}
    assert post.operator("mail", "status")["last_fetch"] == "2027-01-07T10:00:00Z"


@pytest.mark.slow
def test_a_server_that_wants_an_id(imap, fetch):
    imap.wants_id = True
    imap.add(write(ANN, GAME, "Hello"))
    assert fetch()["handled"] == 1


@pytest.mark.slow
def test_an_answer_that_cannot_be_parsed_is_the_servers_failure(post, imap, fetch):
    imap.add(write(ANN, GAME, "Hello"))
    imap.splits_searches = True
    assert post.operator.refused("mail", "fetch", imap.url, "--via", post.via) == (75, "busy")
    imap.splits_searches = False
    assert fetch()["handled"] == 1


@pytest.mark.slow
def test_a_mailbox_too_large_for_one_search(imap, fetch):
    old = Stored(b"", is_read=True)
    imap.folders["INBOX"] = dict.fromkeys(range(1, 180_000), old)
    for uid in (50_000, 50_001, 180_000):
        imap.folders["INBOX"][uid] = Stored(write(ANN, GAME, "Hello"))
    assert fetch()["handled"] == 3
    old.is_read = False
    imap.add(write(BEN, GAME, "Hello"))
    assert [*map(fetch().get, ["handled", "withheld"])] == [1, 0]


@pytest.mark.slow
def test_check_handles_no_mail_and_fetch_ignores_its_own(post, imap, check, fetch):
    imap.add(write(ANN, GAME, "Hello"))
    imap.add(write(BEN, GAME, "Hello"), is_read=True)
    imap.add(write("stranger@example.net", GAME, "Hello"))
    for _ in range(2):
        status, out, _ = check("INBOX")
        assert (status, "answer 1 unread mail." in " ".join(out.split())) == (0, True)
    assert b"To: game+" in imap.folders["INBOX"][4].raw
    assert post.operator("mail", "status") == {
        "allow": ["example.org"],
        "last_fetch": None,
        "overdue": False,
        "held_matches": [],
        "addresses": [],
    }
    assert [*map(fetch().get, ["handled", "ignored", "sent"])] == [1, 3, 1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("folders", "words"), [(["Sent", "x"], 'the folder "x"'), (["Sent"], "is in no folder")]
)
def test_check_says_where_the_mail_went(imap, check, folders, words):
    status, _, err = check(*folders)
    assert (status, words in err, imap.place in err) == (75, True, True)


@pytest.mark.slow
@pytest.mark.parametrize("refusal", ["550 5.1.1 No such user", "451 Later", "550 Relay denied"])
def test_check_passes_on_a_refusal(check, refusal):
    status, _, err = check(refusal=refusal)
    assert (status, refusal in err, check.place in err) == (75, True, True)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["check", "fetch"])
def test_a_failure_names_the_step_the_server_its_words_and_the_fix(
    post, imap, serve, monkeypatch, command
):
    def fails(place, *words, folder=""):
        url = f"imaps://game@{place}{folder}"
        status, _, err = post.operator.run("mail", command, url, "--via", post.via)
        assert status == 75
        assert [word for word in (f"{place} failed", *words) if word not in err] == []
        assert [word for word in ("barley", "WRONG_VERSION", "b'") if word in err] == []

    fails(f"127.0.0.1:{free_port()}", "Connecting to", "refused", "Check the host and the port")
    fails(f"127.0.0.1:{serve().port}", "Connecting to", "does not start with TLS", "imap://")
    fails(imap.place, "Opening the folder", "No such folder", "folder's name", folder="/Nowhere")
    monkeypatch.setenv("SMARTERMIND_IMAP_PASSWORD", "barley")
    fails(imap.place, "Logging in to", "AUTHENTICATIONFAILED", "app password")
    monkeypatch.delenv("SSL_CERT_FILE")
    fails(imap.place, "Connecting to", "certificate is not trusted", "SSL_CERT_FILE")
    monkeypatch.delenv("SMARTERMIND_IMAP_PASSWORD")
    fails(imap.place, "Logging in to", "no password", "SMARTERMIND_IMAP_PASSWORD_FILE")


@pytest.mark.parametrize("echo", ['a"b', r"a\"b", r'a\\"b', "YSJi", "AGdhbWUAYSJi"])
def test_a_password_is_hidden_however_the_server_repeats_it(echo):
    assert hide('a"b', "game", f"Bad: {echo}") == "Bad: ..."
