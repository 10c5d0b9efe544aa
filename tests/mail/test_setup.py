"""`mail setup`, and what `mail fetch` does without a server. tests/system has a real one."""

import shlex

import pytest

from tests.mail.postbox import ANN, Postbox, write
from tests.mail.smtp_server import free_port
from tests.support import sql

GAME, BEN = "game@example.org", "ben@example.org"


def test_the_servers_go_into_the_lines_and_are_never_stored(alice, db, monkeypatch):
    monkeypatch.setenv("SMARTERMIND_SMTP_PASSWORD_FILE", "/etc/game-password")
    servers = ["--mailbox", "imaps://g%40x@imap.test", "--via", "smtps://g@smtp.test"]
    [cron] = alice("mail", "setup", GAME, "--allow", "example.org", *servers)["cron"]
    assert " SMARTERMIND_SMTP_PASSWORD_FILE=/etc/game-password " in cron
    assert cron.endswith(r"fetch imaps://g\%40x@imap.test --via smtps://g@smtp.test >/dev/null")
    assert b".test" not in db.read_bytes()


def test_a_first_set_up_must_say_who_may_play_and_a_later_one_keeps_that(alice, db):
    assert alice.refused("mail", "setup", GAME) == (2, "usage")
    assert "--allow" in alice.run("mail", "setup", GAME).err
    assert not db.exists()
    alice("mail", "setup", GAME, "--allow", "gran@example.net")
    alice("mail", "setup", "other@example.org")
    assert alice("mail", "status")["allow"] == ["gran@example.net"]


@pytest.mark.parametrize("start", [["accept"], ["league", "join", "spring"]])
def test_a_list_that_shuts_out_someone_who_is_playing_asks(post, alice, ann, start):
    alice("league", "new", "spring")
    if start == ["accept"]:
        alice("new", ANN)
    ann(*start)
    narrower = ["mail", "setup", GAME, "--allow", "ben@example.org"]
    status, _, err = alice.run(*narrower)
    assert (status, ANN in err, alice("mail", "status")["allow"]) == (2, True, ["example.org"])
    assert alice(*narrower, "--allow", ANN)
    assert alice(*narrower, "--yes")["no_longer_allowed"] == [ANN]


@pytest.mark.slow
@pytest.mark.parametrize(("is_upgraded", "answered"), [(False, [BEN]), (True, [ANN, BEN])])
def test_mail_from_before_the_first_set_up_gets_no_answer(
    clock, imap, alice, db, tmp_path, is_upgraded, answered
):
    imap.add(write(ANN, GAME, "Is the bike still for sale?"))
    clock.tick(60)
    alice("mail", "setup", GAME, "--allow", "example.org")
    if is_upgraded:
        sql(db, "UPDATE mail_office SET set_up_at = NULL")
    imap.add(write(BEN, GAME, "Hello"))
    clock.tick(60)
    alice("mail", "setup", GAME)
    post = Postbox(alice, tmp_path / "out")
    alice("mail", "fetch", imap.url, "--via", post.via)
    assert sorted(mail["To"] for mail in post.collect()) == answered


def test_the_lines_name_a_private_authority(alice, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "/etc/our-ca.pem")
    lines = alice("mail", "setup", GAME, "--allow", ANN, "--mailbox", "imaps://g@imap.test")
    assert all(" SSL_CERT_FILE=/etc/our-ca.pem " in lines[name][0] for name in ("cron", "check"))


def test_set_up_ends_with_a_check_to_paste(alice, db):
    url, via = "imaps://g@imap.test/My Games", "smtps://g@smtp.test"
    answer = alice.text("mail", "setup", GAME, "--allow", ANN, "--mailbox", url, "--via", via)
    words = shlex.split(answer.splitlines()[-1])
    assert words[-7:] == ["--db", str(db), "mail", "check", url, "--via", via]


def test_set_up_says_whom_it_drops(alice):
    setup = ["mail", "setup", GAME, "--allow"]
    assert alice(*setup, "a@x.test b@y.test z.test")["no_longer_allowed"] == []
    assert "No longer allowed: b@y.test, z.test." in alice.text(*setup, "x.test c@z.test")
    assert alice(*setup, "*")["no_longer_allowed"] == []
    assert alice(*setup, "x.test")["no_longer_allowed"] == ["*"]


@pytest.mark.parametrize("url", ["imaps://host", "pop3://a@host", "imap://a:sesame@host", ""])
def test_a_bad_mailbox(post, url):
    status, _, err = post.operator.run("mail", "fetch", url)
    assert (status, "sesame" in err) == (2, False)


def test_a_mailbox_that_is_down_does_not_stop_the_sending(post, bob, monkeypatch):
    monkeypatch.setenv("SMARTERMIND_IMAP_PASSWORD", "sesame")
    bob("new", ANN)
    url = f"imaps://game@127.0.0.1:{free_port()}"
    assert post.operator.refused("mail", "fetch", url, "--via", post.via) == (75, "busy")
    assert len(post.collect()) == 1
