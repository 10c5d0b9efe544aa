"""Each command by mail does what it does in a shell."""

import pytest

from tests.mail.postbox import ANN
from tests.support import Seat


@pytest.fixture
def ann(db):
    return Seat(db, ANN)


@pytest.fixture
def challenge(post, bob):
    bob("new", ANN, "--code", "OYPB")
    [mail] = post.send()
    return mail


def test_decline(post, challenge, bob):
    post.reply(challenge, "decline")
    last = bob("events")[-1]
    assert (last["kind"], last["player"]) == ("cancelled", ANN)


def test_giveup(post, board, bob):
    post.reply(board, "giveup")
    assert bob("status")["players"][ANN]["board"] == "gave_up"
