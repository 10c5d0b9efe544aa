"""Real SMTP servers on loopback, and a sendmail program."""

import ssl

import pytest
import trustme

from smartermind.game.match import DAY
from smartermind.mail.servers import login, smtp
from tests.mail.postbox import ANN, parse, prose, reply_to, write
from tests.mail.smtp_server import free_port
from tests.support import RGBY

BEN = "ben@example.org"


def test_a_whole_match_by_mail(post, serve):
    server = serve()

    def mail(raw):
        assert (
            post.operator("mail", "receive", "--via", server.via, stdin=raw)["outcome"] == "handled"
        )

    def reply(address, line):
        mail(reply_to(server.last(address), line))
        return prose(server.last(address))

    mail(write(ANN, "game@example.org", "Hello?"))
    assert "To challenge someone" in prose(server.last(ANN))
    reply(ANN, f"new {BEN} --code pink red blue green")
    assert f"{ANN} invites you" in prose(server.last(BEN))
    reply(BEN, "accept")
    assert "has accepted" in prose(server.last(ANN))
    reply(BEN, "setcode OYPB")
    assert "Guessing has started" in prose(server.last(ANN))
    reply(ANN, "guess RGBY")
    reply(BEN, "guess RGBY")
    for address, hidden in [(ANN, "O Y P B"), (BEN, "P R B G")]:
        assert not any(hidden in prose(mail) for mail in server.mails if mail["To"] == address)
    reply(ANN, "guess OYPB")
    assert "Solve on move 2 to draw" in prose(server.last(BEN))
    assert f"{ANN} wins" in reply(BEN, "guess RRRR")
    assert "You win" in prose(server.last(ANN))
    assert len(server.mails) == 13


def test_a_server_that_is_down_loses_nothing(post, board, serve):
    down = f"smtp://127.0.0.1:{free_port()}"
    post.operator("mail", "receive", "--via", down, stdin=reply_to(board, "guess RGBY"))
    assert post.guesses() == [RGBY]
    assert post.operator.refused("mail", "send", "--via", down) == (75, "busy")
    server = serve()
    assert [post.operator("mail", "send", "--via", server.via)["sent"] for _ in range(2)] == [1, 0]
    assert "Move 2 of 15" in prose(server.last(ANN))


@pytest.mark.parametrize(
    ("refusal", "is_dropped"),
    [
        *((f"550 5.{status} Any words", True) for status in ("1.2", "1.3", "1.6", "1.10", "2.1")),
        ("550 5.1.1 <ann@example.org>: Recipient address rejected: User unknown", True),
        ("550 No such user", False),
        ("550 smtp auth required", False),
        ("554 5.2.0 STOREDRV.Submission.Exception:SendAsDeniedException", False),
        ("504 5.5.2 Recipient address rejected: need fully-qualified address", False),
        ("552 5.2.2 Mailbox full", False),
        ("450 4.1.1 Later", False),
        ("550 5.1.11 Unheard of", False),
        ("553 5.1.8 Sender address rejected", False),
    ],
)
def test_only_a_status_for_no_such_recipient_is_a_bounce(post, bob, serve, refusal, is_dropped):
    server = serve()
    server.refusals[ANN] = refusal
    bob("new", ANN)
    bob("new", BEN)
    status, _, err = post.operator.run("mail", "send", "--via", server.via)
    assert (status, refusal in err) == (0 if is_dropped else 75, True)
    assert [mail["To"] for mail in server.mails] == [BEN]
    assert (f"127.0.0.1:{server.port}" in err) == (not is_dropped)
    addresses = post.operator("mail", "status")["addresses"]
    assert [row["address"] for row in addresses if row["bounced"]] == [ANN] * is_dropped
    assert len(post.send()) == (not is_dropped)


def test_a_refusal_after_the_message_is_never_a_bounce(post, bob, serve):
    server = serve()
    server.refusals["DATA"] = refusal = "550 5.1.1 No such user"
    bob("new", ANN)
    status, _, err = post.operator.run("mail", "send", "--via", server.via)
    assert (status, refusal in err, len(post.send())) == (75, True, 1)


def test_a_refused_mail_holds_back_no_other_to_the_same_address(post, bob, serve):
    server = serve()

    async def refuse_match_1(_server, _session, envelope):
        if parse(envelope.content)["Subject"].startswith("bob"):
            return "554 5.7.1 Looks like spam"
        server.mails.append(parse(envelope.content))
        return "250 OK"

    server.deliver = refuse_match_1
    bob("new", ANN)
    post.operator("new", ANN)
    assert post.operator.refused("mail", "send", "--via", server.via) == (75, "busy")
    assert "alice invites you" in prose(server.last(ANN))


def test_a_mail_is_dropped_after_14_days_of_refusals_and_that_is_no_bounce(clock, post, serve):
    server = serve()
    server.refusals[ANN] = "504 5.5.2 No"
    down = f"smtp://127.0.0.1:{free_port()}"
    post.operator("mail", "receive", "--via", down, stdin=write(ANN, "game@example.org", "Hi"))
    clock.tick(30 * DAY)  # A server that cannot be reached has refused nothing.
    for seconds, status in [(0, 75), (14 * DAY - 1, 75), (3600, 0)]:
        clock.tick(seconds)
        answer = post.operator.run("mail", "send", "--via", server.via)
        assert answer.status == status
    assert f"Dropped 1 mail to {ANN}: the server answered 504" in answer.err
    assert not post.operator("mail", "status")["addresses"][0]["bounced"]


def test_a_drop_that_nobody_saw_is_reported_by_the_next_send(post, board, serve):
    server = serve()
    server.refusals[ANN] = "550 5.1.1 Gone"
    post.operator("mail", "receive", "--via", server.via, stdin=reply_to(board, "status"))
    reports = [post.operator.run("mail", "send", "--via", post.via).err for _ in range(2)]
    assert reports == [f"Dropped 1 mail to {ANN}: the server answered 550 5.1.1 Gone.\n", ""]


@pytest.mark.slow
def test_a_server_may_take_longer_over_the_message_than_over_a_command(
    post, bob, serve, monkeypatch
):
    monkeypatch.setattr(smtp, "TIMEOUT", 5)
    server = serve()
    server.pause = 5.5
    bob("new", ANN)
    assert post.operator("mail", "send", "--via", server.via)["sent"] == 1


def test_the_machines_own_server_needs_no_valid_certificate(post, bob, serve):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("another.name").configure_cert(context)
    server = serve(tls_context=context, require_starttls=True)
    bob("new", ANN)
    assert post.operator("mail", "send", "--via", server.via)["sent"] == 1
    assert smtp.Server("smtp://mail.example.org")._tls.check_hostname


@pytest.mark.parametrize(
    ("content", "cause"), [("\n \n", "is empty"), ("a\nb\n", "more than one"), (None, "No such")]
)
def test_a_bad_password_file(tmp_path, monkeypatch, content, cause):
    monkeypatch.setenv("SMARTERMIND_SMTP_PASSWORD_FILE", str(tmp_path / "password"))
    if content:
        (tmp_path / "password").write_text(content)
    with pytest.raises(OSError, match=f"password file .*{cause}"):
        login.password("imap", "smtp")


@pytest.mark.parametrize(("scheme", "option"), [("smtp", "tls_context"), ("smtps", "ssl_context")])
def test_tls_checks_the_certificate(post, bob, serve, scheme, option, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    server = serve(**{option: context})
    via = f"{scheme}://game%40example.org@127.0.0.1:{server.port}"
    (tmp_path / "password").write_text("\nopen sesame\r\n\r\n")
    monkeypatch.setenv("SMARTERMIND_SMTP_PASSWORD_FILE", str(tmp_path / "password"))
    bob("new", ANN)

    assert "certificate" in post.operator.run("mail", "send", "--via", via).err
    assert server.logins == server.mails == []
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    assert post.operator("mail", "send", "--via", via)["sent"] == 1
    assert server.logins == [(b"game@example.org", b"open sesame")]


@pytest.fixture
def provider(serve, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    monkeypatch.setenv("SMARTERMIND_SMTP_PASSWORD", "sesame")
    server = serve(tls_context=context)
    server.via = server.via.replace("//", "//game@")
    return server


@pytest.mark.parametrize(("most_per_session", "logins"), [(99, 1), (2, 2)])
def test_one_login_lasts_as_long_as_the_server_allows(
    post, bob, provider, most_per_session, logins
):
    provider.refusals[ANN], provider.most_per_session = "550 5.1.1 Gone", most_per_session
    for address in (ANN, BEN, "cy@example.org"):
        bob("new", address)
    assert post.operator("mail", "send", "--via", provider.via)["sent"] == 2
    assert len(provider.logins) == logins


@pytest.mark.parametrize(
    ("refusal", "fix"),
    [("454 4.7.0 Too many login attempts", "Try again later"), ("535 Not sesame", "app password")],
)
def test_a_refused_login_is_explained_and_not_repeated(post, bob, provider, refusal, fix):
    provider.login_refusal = refusal
    bob("new", ANN)
    bob("new", BEN)
    status, _, err = post.operator.run("mail", "send", "--via", provider.via)
    words = refusal.replace("sesame", "...").rstrip(".")
    assert f"Logging in to 127.0.0.1:{provider.port} failed: the server answered {words}" in err
    assert (status, fix in err, "sesame" in err, len(provider.logins)) == (75, True, False, 1)


def test_tls_on_a_port_that_starts_without_it(post, bob, serve):
    bob("new", ANN)
    err = post.operator.run("mail", "send", "--via", serve().via.replace("smtp", "smtps")).err
    assert ("does not start with TLS" in err, "WRONG_VERSION" in err) == (True, False)


def test_a_mail_that_we_drop_ourselves_is_no_bounce(post, board):
    down = f"smtp://127.0.0.1:{free_port()}"
    post.operator("mail", "receive", "--via", down, stdin=reply_to(board, "status"))
    post.operator("mail", "setup", "game@example.org", "--allow", BEN, "--yes")
    assert post.operator("mail", "send", "--via", post.via)["dropped"] == 1
    assert not post.operator("mail", "status")["addresses"][0]["bounced"]


def test_a_password_never_travels_in_the_clear_or_in_an_argument(post, bob, serve, monkeypatch):
    server = serve()
    monkeypatch.setenv("SMARTERMIND_SMTP_PASSWORD", "open sesame")
    bob("new", ANN)
    status, _, err = post.operator.run("mail", "send", "--via", server.via.replace("//", "//game@"))
    assert (status, "no TLS" in err, server.logins) == (75, True, [])
    status, _, err = post.operator.run(
        "mail", "send", "--via", server.via.replace("//", "//a:sesame@")
    )
    assert (status, "sesame" in err) == (2, False)


def test_sendmail_gets_the_address_as_one_word(post, bob, tmp_path, monkeypatch):
    program = tmp_path / "send mail"
    program.write_text('#!/bin/sh\nprintf "%s\\n" "$@" >"$0.args"; cat >"$0.eml"; exit $STATUS\n')
    program.chmod(0o755)
    monkeypatch.setenv("SMARTERMIND_MAIL_VIA", f"sendmail:{program}")
    bob("new", "o'brien@example.org")
    for status in ("75", "68", "65"):
        monkeypatch.setenv("STATUS", status)
        assert post.operator.refused("mail", "send") == (75, "busy")
    monkeypatch.setenv("STATUS", "0")
    assert post.operator("mail", "send")["sent"] == 1
    words = (tmp_path / "send mail.args").read_text().split()
    assert words == ["-i", "-f", "game@example.org", "--", "o'brien@example.org"]
    assert "bob invites you" in prose(parse((tmp_path / "send mail.eml").read_bytes()))
    monkeypatch.setenv("STATUS", "67")
    bob("new", "o'brien@example.org")
    assert post.operator("mail", "send")["dropped"] == 1
    assert post.operator("mail", "status")["addresses"][0]["bounced"]
