"""The JSON answers. Each has a schema in ../schemas; a field once released stays."""

import time

from smartermind.errors import Why
from smartermind.game.match import MAX_MOVES, Kind, Move
from smartermind.game.pegs import NAMES, Pegs
from smartermind.game.records.standings import Record
from smartermind.game.views import Event, Listed, View

Json = dict[str, object]


def timestamp(at: int | None) -> str | None:
    return None if at is None else time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(at))


def colors(pegs: Pegs | None) -> list[str] | None:
    return None if pegs is None else [NAMES[peg] for peg in pegs]


def move(move: Move) -> Json:
    guess, black, white, at = move
    return {"guess": colors(guess), "black": black, "white": white, "at": timestamp(at)}


def match(view: View) -> Json:
    return {
        "id": view.id,
        "state": view.state,
        **view.settings._asdict(),
        "max_moves": MAX_MOVES,
        "palette": NAMES[: view.settings.colors],
        "challenger": view.challenger,
        "opponent": view.opponent,
        "level": view.level,
        "strength": view.strength,
        "league": view.league,
        "round": view.round,
        "void": view.void,
        "forfeits": view.forfeits,
        "hinted": bool(view.yours and view.yours.is_hinted),
        "you": view.you,
        "next": view.next,
        "created_at": timestamp(view.created_at),
        "accepted_at": timestamp(view.accepted_at),
        "deadline": timestamp(view.deadline),
        "due_at": timestamp(view.due_at),
        "finished_at": timestamp(view.finished_at),
        "players": {
            side.name: {
                "has_code": side.has_code,
                "code": colors(side.code),
                "board": side.board,
                "moves": list(map(move, side.moves)),
            }
            for side in view.sides
        },
        "result": view.result and {"winner": view.result.winner},
    }


def matches(listed: Listed) -> Json:
    return {"matches": list(map(match, listed.views)), "more": listed.has_more}


def event(event: Event) -> Json:
    data: Json = {
        "id": event.id,
        "kind": event.kind,
        "match": event.match,
        "player": event.player,
        "at": timestamp(event.at),
        "league": event.league,
        "round": event.round,
    }
    if event.kind is Kind.DECIDED:
        return data | {"player": None, "result": {"winner": event.player}, "moves": event.moves}
    if event.board:
        return data | {"board": event.board}
    return data | move(event.move) if event.move else data


def record(name: str, record: Record) -> Json:
    results = {"wins": record.wins, "draws": record.draws, "losses": record.losses}
    return {"name": name, "rating": round(record.rating), **results}


def standings(records: dict[str, Record]) -> Json:
    return {
        "players": [
            record(name, rated) | {"provisional": rated.is_provisional}
            for name, rated in records.items()
        ]
    }


def error(why: Why, message: str) -> Json:
    return {"error": {"code": why, "message": message}}
