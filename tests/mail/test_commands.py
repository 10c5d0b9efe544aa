"""Mail reads commands by itself, so it must not drift from the shell."""

import pytest
import typer

from smartermind.cli.app import build
from smartermind.mail.reading import commands
from smartermind.verbs.dispatch import MODULES

MAIL_ONLY = {"help", "stop", "resume"}
SHELL_ONLY = {"hint", "news", "share"}


def test_mail_knows_every_verb():
    by_mail = {verb.split()[0] for verb in commands.OPTIONS}
    assert (
        by_mail - MAIL_ONLY == {verb for verbs in MODULES.values() for verb in verbs} - SHELL_ONLY
    )


@pytest.mark.parametrize("verb", sorted(set(commands.OPTIONS) - MAIL_ONLY))
def test_mail_takes_the_options_that_the_shell_takes(verb):
    command = typer.main.get_command(build())
    for word in verb.split():
        command = command.get_command(None, word)
    in_shell = {
        commands.SPELLINGS.get(spelling, spelling): not option.is_flag
        for option in command.params
        for spelling in option.opts
        if spelling.startswith("-")
    }
    assert commands.OPTIONS[verb] == in_shell


def test_a_short_option(post, board, bob):
    post.reply(board, "giveup -y")
    assert bob("status")["players"]["ann@example.org"]["board"] == "gave_up"
