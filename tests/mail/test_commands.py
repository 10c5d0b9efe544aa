"""Mail reads commands by itself, so it must not drift from the shell."""

import pytest

from smartermind.cli.app import build
from smartermind.mail.reading import commands
from tests.mail.postbox import text

MAIL_ONLY = {"help", "stop", "resume"}


@pytest.mark.parametrize("verb", sorted(set(commands.OPTIONS) - MAIL_ONLY))
def test_mail_takes_the_options_that_the_shell_takes(verb):
    command = build()
    for word in verb.split():
        command = command.get_command(None, word)
    in_shell = {
        commands.SPELLINGS.get(spelling, spelling): not option.is_flag
        for option in command.params
        for spelling in option.opts
        if spelling.startswith("-") and spelling not in ("--db", "--as", "--json", "--markdown")
    }
    in_shell.pop("--wait", None)
    assert commands.OPTIONS[verb] == in_shell


def test_nobody_waits_by_mail(post, board):
    assert '"status" takes --show-code.' in text(post.reply(board, "status --wait"))


def test_a_short_option(post, board, bob):
    post.reply(board, "giveup -y")
    assert bob("status")["players"]["ann@example.org"]["board"] == "gave_up"
