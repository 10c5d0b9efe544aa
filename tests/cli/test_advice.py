"""What a command suggests next is right, and can be pasted into a shell."""

import json
import re
import shlex

import pytest

from tests.support import Seat, begin, call


def test_suggested_commands_keep_an_apostrophe(db):
    ann, ben = Seat(db, "ann"), Seat(db, "o'ben")
    answers = [ann.text("league", "new", "st.john's"), ann.text("league", "list")]
    answers.append(ann.run("league", "start", "st.john's").err)
    answers.append(ann.run("league", "leave", "st.john's").err)
    suggested = [
        shlex.split(found)
        for answer in answers
        for found in re.findall(r'league (?:join|start|show) [^"\n]+', answer)
    ]
    assert [words[2] for words in suggested] == ["st.john's"] * 5
    ben("new")
    assert shlex.split(ann.text("new", "o'benn").split(" new ")[1])[0] == "o'ben"


@pytest.mark.parametrize(
    ("command", "suggestion"),
    [
        ("new --days 5", None),
        ("new --peg 5", "--pegs"),
        ("new --colrs 7", "--colors"),
        ("league new x --knokout", "--knockout"),
        ("gess", "guess"),
        ("league jion", "league join"),
        ("xyzzy", None),
    ],
)
def test_only_a_close_name_is_suggested(command, suggestion):
    status, _, err = call(*command.split())
    assert status == 2
    assert re.findall(r"(?:Did you mean|meant: smartermind) ([a-z -]+)", err) == (
        [suggestion] if suggestion else []
    )


@pytest.mark.parametrize("flags", [[], ["--everyone"]])
def test_an_empty_list_points_to_the_ended_matches(clock, alice, match, flags):
    clock.tick(30 * 86400)
    assert " ".join(["list --all", *flags]) in alice.text("list", *flags)
    assert "Start one" in Seat(alice.db, "carol").text("list")


def test_a_live_match_comes_before_a_lost_one(clock, alice, bob, match):
    bob("guess", "PRBG")
    alice("guess", "RGBY")
    clock.tick(3600)
    begin(alice, bob)
    assert re.findall(r"^ +(\d) ", alice.text("list"), re.M) == ["2", "1"]
    assert "Match 2" in alice.text("play")


def test_a_cursor_past_the_last_event_gets_a_warning(alice, match):
    status, out, err = alice.run("events", "--after", 9, "--json")
    assert (status, out) == (0, "")
    assert "--after 4" in err
    assert alice.run("events", "--after", 4) == (0, "", "")


@pytest.mark.parametrize(
    ("day", "players"),
    [
        ("2027-01-04T23:00:00Z", 2),
        ("2027-01-04 23:00:00", 2),
        ("2027-01-05T00:30:00+01:00", 2),
        ("2027-01-05T00:00:00Z", 0),
    ],
)
def test_a_time_stands_for_its_day(clock, alice, bob, match, day, players):
    alice("giveup")
    bob("giveup")
    assert len(alice("standings", "--since", day)["players"]) == players


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_piped_moves_with_any_line_end(alice, match, end, encoding):
    alice.text("play", stdin=f"RGBY{end}BYOP{end}".encode(encoding))
    assert len(alice.moves()) == 2


def test_timeouts_of_one_instant_are_rated_by_number(clock, tmp_path):
    def ratings(file, looks):
        clock.move_to("2027-01-04")
        ann, ben = Seat(tmp_path / file, "ann"), Seat(tmp_path / file, "ben")
        for _ in range(2):
            begin(ann, ben)
        ann("guess", 1, "OYPB")
        clock.tick(80 * 3600)
        for number in looks:
            ann("status", number)
        return json.dumps(ann("standings"))

    assert ratings("a.db", [1, 2]) == ratings("b.db", [2, 1])
    assert '"rating": 1515' in ratings("c.db", [2])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("leaderboard", "standings"),
        ("challenge bob", "new"),
        ("resign", "giveup"),
        ("version", "--version"),
        ("history", "list --all"),
        ("league create cup", "league new"),
        ("league status cup", "league show"),
        ("join cup", "league join"),
        ("backup", "admin backup"),
    ],
)
def test_a_word_from_habit_is_refused_with_the_command_that_does_it(alice, typed, meant):
    status, _, error = alice.run(*typed.split())
    assert (status, error.endswith(f" --as alice {meant}\n")) == (2, True)


def test_a_misspelt_player_is_pointed_out(alice, match):
    meant = "Nobody of that name has played here. Did you mean bob?"
    status, _, error = alice.run("status", "bbo")
    assert (status, meant in error, "--code" in error) == (2, True, False)
    assert (alice.text("stats", "bbo").strip(), alice("stats", "bbo")["rating"]) == (meant, 1500)


def test_a_shared_domain_makes_no_two_addresses_alike(alice, db):
    Seat(db, "gran@example.net")("new")
    assert "Did you mean" not in alice.text("new", "bob@example.net")
    assert "Did you mean gran@" in alice.text("new", "garn@example.net")


def test_a_bad_name_among_those_invited_is_named(alice):
    alice("league", "new", "cup")
    assert '"ben," cannot be invited' in alice.run("league", "invite", "cup", "ben,", "cat").err


def test_an_invitation_names_those_who_are_new(alice, match):
    alice("league", "new", "cup")
    assert "new here: bbo, cat." in alice.text("league", "invite", "cup", "bob", "bbo", "cat")
    assert "new here" not in alice.text("league", "invite", "cup", "bob")


def test_a_few_shared_letters_make_no_two_names_alike(alice):
    assert "Did you mean" not in alice.text("new", "outsider")


def test_a_backup_into_no_folder_says_so(alice, match, tmp_path):
    status, _, error = alice.run("admin", "backup", tmp_path / "no" / "copy.db")
    assert (status, "no folder" in error, "--db" in error) == (5, True, False)
