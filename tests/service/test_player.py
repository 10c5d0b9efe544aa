import pytest

from smartermind.errors import Refusal, Why
from smartermind.game.settings import Settings
from smartermind.service import challenges
from smartermind.service.player import Player
from smartermind.store.file import Store


@pytest.mark.parametrize(
    ("name", "opponent", "settings", "why"),
    [
        ("a b", "bob", Settings(), Why.BAD_NAME),
        ("computer", "bob", Settings(), Why.BAD_NAME),
        ("alice", "b\nob", Settings(), Why.BAD_NAME),
        ("alice", "bob", Settings(pegs=9), Why.BAD_SETTINGS),
        ("alice", "bob", Settings(colors=2), Why.BAD_SETTINGS),
    ],
)
def test_the_service_trusts_no_door(db, name, opponent, settings, why):
    with pytest.raises(Refusal) as caught:
        challenges.new(Player(Store(db), name), opponent, settings)
    assert (caught.value.why, db.exists()) == (why, False)
