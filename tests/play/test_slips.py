"""No slip of one key does anything final."""

import random

import pytest

from smartermind.game.pegs import INITIALS, NAMES
from smartermind.play.controls import Controls
from smartermind.play.keypad import Keypad
from smartermind.play.match_game import MatchGame
from smartermind.play.sitting import Sitting
from smartermind.service.player import Player
from smartermind.store.file import Store

KEYS = [*"abcdefghijklmnopqrstuvwxyz1 !?", "enter", "escape", "backspace", "tab"]
LARGEST = ("--pegs", 6, "--colors", 10, "--repeats")


class Typist:
    """It notes the jobs that its keys ask for, and runs none."""

    def __init__(self, game, position):
        self.jobs = []
        self.keypad = Keypad(lambda: self.controls.keys(), lambda key: self.controls.other(key))
        self.controls = Controls(Sitting(game, position), self.keypad, self._start, lambda: None)

    def type(self, *keys):
        for key in keys:
            self.keypad.press(key)
        return self.jobs

    def _start(self, job, then, is_change=False):
        name, args = getattr(job, "func", job).__name__, getattr(job, "args", ())
        self.jobs.append("random" if args == ("random",) else name)


@pytest.fixture
def games(alice, bob):
    """A match in which each final thing can be done, with the key that does it."""
    alice("new", "computer", *LARGEST, "--code", "random")
    bob("new", "alice", *LARGEST)
    alice("new", "bob", *LARGEST)
    player = Player(Store(alice.db), "alice")
    found = [MatchGame(player, player.status(number)) for number in (1, 2, 3)]
    racing, invited, inviting = ((game, game.look()) for game in found)
    return [
        (racing, "f", "give_up"),
        (racing, "h", "hint"),
        (invited, "f", "decline"),
        (inviting, "f", "decline"),
        (inviting, "x", "random"),
    ]


def slips(keys):
    for at in range(len(keys) + 1):
        yield [*keys[: at + 1], *keys[at:]]
        for key in KEYS:
            yield [*keys[:at], key, *keys[at:]]
            yield [*keys[:at], key, *keys[at + 1 :]]


@pytest.mark.slow
def test_a_row_with_one_key_wrong_added_or_doubled_does_nothing_final(games):
    chance = random.Random(23)
    spellings = [(INITIALS.lower(), ""), ("1234567890", ""), (NAMES, ""), (NAMES, " ")]
    for words, gap in spellings:
        for colors in ([0, 3, 9, 3, 9, 3], chance.choices(range(10), k=6)):
            slipped = list(slips(gap.join(words[color] for color in colors)))
            for keys in chance.sample(slipped, k=min(len(slipped), 3000 // len(slipped[0]))):
                for game in {game[0]: game for game, _, _ in games}.values():
                    jobs = Typist(*game).type(*keys, "enter", "enter")
                    assert {"give_up", "hint", "decline", "random"}.isdisjoint(jobs), keys


def test_a_hint_takes_its_key_twice_and_a_random_code_its_key_and_enter(games):
    assert Typist(*games[1][0]).type("h", "enter", "h", "h") == ["hint"]
    assert Typist(*games[4][0]).type("x", "x", "escape", "x", "enter") == ["random"]


def test_only_the_whole_word_yes_ends_a_game(games):
    for game, key, job in [found for found in games if found[1] == "f"]:
        assert Typist(*game).type(key, *"y", "enter", key, *"no", "enter", key, *"yes") in (
            [],
            ["accept"],
        )
        assert Typist(*game).type(key, *"Yes", "enter") == [job]


def test_a_key_that_slipped_into_a_row_costs_no_peg(games):
    typist = Typist(*games[0][0])
    assert typist.type(*"rgfybhop", "enter") == ["guess"]
    assert typist.controls.sitting.sent == [(0, 1, 3, 2, 4, 5)]
