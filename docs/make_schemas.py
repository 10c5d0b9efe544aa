"""Writes smartermind/schemas. Each file stands alone, and each shared part is written once, here.

`make docs` runs it, and a test checks that the files are current.
"""

import json
from pathlib import Path

from docs.meanings import MEANINGS
from smartermind.arena.results import FaultKind
from smartermind.errors import Why
from smartermind.game.agenda import Step
from smartermind.game.coach.clues import Says
from smartermind.game.leagues.facts import LeagueKind, LeagueState
from smartermind.game.match import BoardState, Kind, State
from smartermind.game.pegs import INITIALS, NAMES
from smartermind.game.settings import COLORS, PEGS, STRENGTHS, Level
from smartermind.mail.inbox import Outcome, Reason

FOLDER = Path(__file__).parent.parent / "smartermind" / "schemas"


def fields(optional=(), **properties):
    required = [name for name in properties if name not in optional]
    return {"type": "object", "required": required, "properties": properties}


def array(items, **limits):
    return {"type": "array", "items": items, **limits}


def by_name(values, **limits):
    return {"type": "object", "additionalProperties": values, **limits}


def one_of(values):
    return {"enum": list(values)}


def or_null(schema):
    if "enum" in schema:
        return one_of([*schema["enum"], None])
    return schema | {"type": [schema["type"], "null"]}


TEXT, FLAG, NUMBER = {"type": "string"}, {"type": "boolean"}, {"type": "number"}
COUNT = {"type": "integer", "minimum": 0}
TIME = TEXT | {"pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$"}
DATE = TEXT | {"pattern": r"^\d{4}-\d\d-\d\d$"}
COLOR = one_of(NAMES)
ROW = array(COLOR, minItems=PEGS[0], maxItems=PEGS[-1])
LETTERS = TEXT | {"pattern": f"^[{INITIALS}]{{{PEGS[0]},{PEGS[-1]}}}$"}
BOARD = one_of(BoardState)
LEVEL = or_null(one_of(Level))
RESULT = fields(winner=or_null(TEXT))

SETTINGS = {"pegs": one_of(PEGS), "colors": one_of(COLORS), "repeats": FLAG}
MOVE = {"guess": ROW, "black": COUNT, "white": COUNT, "at": TIME}
TALLY = {"wins": COUNT, "draws": COUNT, "losses": COUNT}
RECORD = {"name": TEXT, "rating": {"type": "integer"}, **TALLY}
SENT = {
    "sent": COUNT,
    "dropped": COUNT,
    "drops": array(fields(address=TEXT, reason=TEXT, count=COUNT)),
}
OUTLINE = {
    "id": COUNT,
    "state": one_of(State),
    **SETTINGS,
    "challenger": TEXT,
    "opponent": or_null(TEXT),
    "level": LEVEL,
    "league": or_null(TEXT),
    "void": FLAG,
    "created_at": TIME,
    "accepted_at": or_null(TIME),
    "finished_at": or_null(TIME),
}

MATCH = fields(
    **OUTLINE,
    strength=or_null(one_of(STRENGTHS)),
    round=or_null(COUNT),
    forfeits=array(TEXT),
    hinted=FLAG,
    max_moves=COUNT,
    palette=array(COLOR),
    you=TEXT,
    next=or_null(one_of(Step)),
    deadline=or_null(TIME),
    due_at=or_null(TIME),
    players=by_name(
        fields(has_code=FLAG, code=or_null(ROW), board=or_null(BOARD), moves=array(fields(**MOVE))),
        minProperties=1,
        maxProperties=2,
    ),
    result=or_null(RESULT),
)
EVENT_DETAILS = {
    "guessed": ["guess", "black", "white"],
    "board_closed": ["board"],
    "decided": ["result", "moves"],
}
EVENT = fields(
    optional=[name for names in EVENT_DETAILS.values() for name in names],
    id=COUNT,
    kind=one_of(kind for kind in Kind if kind is not Kind.RESTORED),
    match=COUNT,
    player=or_null(TEXT),
    **MOVE,
    board=BOARD,
    result=RESULT,
    moves=by_name(COUNT),
    league=or_null(TEXT),
    round=or_null(COUNT),
) | {
    "allOf": [
        {"if": {"properties": {"kind": {"const": kind}}}, "then": {"required": names}}
        for kind, names in EVENT_DETAILS.items()
    ]
}
DEDUCTION = fields(color=COLOR, says=one_of(Says), hole=or_null(COUNT), because=array(COUNT))
HINT = fields(guess=ROW, possible=COUNT, facts=array(DEDUCTION))
VERDICT = fields(
    **MOVE,
    before=COUNT,
    after=COUNT,
    consistent=FLAG,
    ignored=array(COUNT),
    best=ROW,
    **dict.fromkeys(["expected_bits", "actual_bits", "best_bits"], NUMBER),
)
GAME_STATS = fields(
    **SETTINGS, boards=COUNT, solved=COUNT, mean_moves=or_null(NUMBER), moves=by_name(COUNT)
)
SIDE_COLUMNS = {
    f"{role}_{name}": or_null(schema)
    for role in ("challenger", "opponent")
    for name, schema in [("board", BOARD), ("moves", COUNT), ("code", LETTERS)]
}
ARENA_FAULT = fields(
    game=COUNT,
    code=LETTERS,
    moves=array(fields(guess=LETTERS, black=COUNT, white=COUNT)),
    kind=one_of(FaultKind),
    cause=TEXT,
    line=or_null(TEXT),
    stderr=TEXT,
)
ARENA_BOT = fields(
    name=TEXT,
    total=COUNT,
    mean=NUMBER,
    error=or_null(NUMBER),
    worst=COUNT,
    solved=COUNT,
    unplayed=COUNT,
    seconds=NUMBER,
    faults=fields(**dict.fromkeys(FaultKind, COUNT)),
    first_fault=or_null(ARENA_FAULT),
)
ARENA_RACE = fields(
    bots=array(TEXT, minItems=2, maxItems=2), **TALLY, gap=NUMBER, gap_error=or_null(NUMBER)
)
LEAGUE = {
    "name": TEXT,
    "kind": one_of(LeagueKind),
    "state": one_of(LeagueState),
    "organizer": TEXT,
    **SETTINGS,
    **dict.fromkeys(["games", "days", "round", "rounds"], COUNT),
    "deal": FLAG,
    "paused_until": or_null(TIME),
    "winners": array(TEXT),
}

SCHEMAS = {
    "match": MATCH,
    "error": fields(error=fields(code=one_of(Why), message=TEXT)),
    "list": fields(matches=array(MATCH), more=FLAG),
    "news": fields(
        news=array(fields(match=or_null(COUNT), text=TEXT, at=TIME, league=or_null(TEXT)))
    ),
    "stats": fields(
        **RECORD,
        streak=COUNT,
        ladder=one_of([0, *STRENGTHS]),
        daily=fields(
            **dict.fromkeys(["played", "solved", "streak", "best_streak"], COUNT),
            moves=by_name(COUNT),
        ),
        opponents=array(fields(name=TEXT, level=LEVEL, **TALLY)),
        games=array(GAME_STATS),
        solo=array(GAME_STATS),
    ),
    "puzzle": fields(
        date=or_null(DATE),
        **SETTINGS,
        max_moves=COUNT,
        palette=array(COLOR),
        board=BOARD,
        moves=array(fields(**MOVE)),
        code=or_null(ROW),
        seed=or_null(TEXT),
        hinted=FLAG,
        par=or_null(COUNT),
        share=or_null(TEXT),
        streak=or_null(COUNT),
        players=array(fields(name=TEXT, board=BOARD, moves=COUNT)),
    ),
    "share": fields(text=TEXT),
    "hint": HINT,
    "review": fields(match=COUNT, players=by_name(fields(moves=array(VERDICT)))),
    "standings": fields(players=array(fields(**RECORD, provisional=FLAG))),
    "standings-daily": fields(
        since=DATE,
        until=DATE,
        players=array(
            fields(name=TEXT, points=COUNT, played=COUNT, solved=COUNT, mean=or_null(NUMBER))
        ),
    ),
    "league": fields(
        **LEAGUE,
        table=array(fields(name=TEXT, place=COUNT, points=NUMBER, **TALLY, left=FLAG)),
        pairings=array(fields(round=COUNT, players=array(TEXT), matches=array(COUNT))),
    ),
    "league-list": fields(leagues=array(fields(**LEAGUE))),
    "rules": fields(rules=TEXT),
    "version": fields(version=TEXT),
    "events": EVENT,
    "tick": fields(settled=COUNT, reminders=COUNT),
    "export-matches": fields(**OUTLINE, winner=or_null(TEXT), **SIDE_COLUMNS),
    "export-boards": fields(
        match=COUNT,
        league=or_null(TEXT),
        round=or_null(COUNT),
        **SETTINGS,
        player=TEXT,
        opponent=TEXT,
        board=BOARD,
        moves=COUNT,
        result=or_null(one_of(["win", "draw", "loss"])),
        forfeit=FLAG,
        rated=FLAG,
        decided_at=or_null(TIME),
    ),
    "export-moves": fields(match=COUNT, player=TEXT, move=COUNT, **MOVE | {"guess": LETTERS}),
    "arena": fields(
        seed=COUNT,
        **SETTINGS,
        games=COUNT,
        passed=FLAG,
        bots=array(ARENA_BOT),
        races=array(ARENA_RACE),
        unfinished=array(TEXT),
    ),
    "admin-init": fields(file=TEXT, steps=array(TEXT), warnings=array(TEXT)),
    "admin-add-key": fields(name=TEXT, keys=COUNT),
    "admin-remove-key": fields(name=TEXT, removed=COUNT),
    "admin-rename": fields(
        old=TEXT, new=TEXT, matches=COUNT, leagues=COUNT, puzzles=COUNT, keys=COUNT
    ),
    "admin-forget": fields(name=TEXT),
    "admin-void": fields(match=COUNT, void=FLAG, changed=FLAG),
    "admin-backup": fields(file=TEXT),
    "admin-restore": fields(kept=or_null(TEXT)),
    "admin-check": fields(file=TEXT, matches=COUNT),
    "mail-setup": fields(
        address=TEXT,
        **dict.fromkeys(["allow", "postfix", "forward", "fetchmail", "cron"], array(TEXT)),
        **dict.fromkeys(["check", "no_longer_allowed"], array(TEXT)),
    ),
    "mail-check": fields(address=TEXT, folder=TEXT, unread=COUNT),
    "mail-fetch": fields(**dict.fromkeys(Outcome, COUNT), withheld=COUNT, **SENT),
    "mail-receive": fields(optional=["reason"], outcome=one_of(Outcome), reason=one_of(Reason)),
    "mail-status": fields(
        allow=array(TEXT),
        last_fetch=or_null(TIME),
        overdue=FLAG,
        held_matches=array(COUNT),
        addresses=array(
            fields(
                address=TEXT,
                last_heard=or_null(TIME),
                **dict.fromkeys(["waiting", "not_understood"], COUNT),
                refusal=or_null(TEXT),
                **dict.fromkeys(["stopped", "bounced"], FLAG),
            )
        ),
    ),
    "mail-send": fields(**SENT),
    # No other file needs it, but a program's own schemas may refer to it.
    "common": {
        "$defs": {"time": TIME, "color": COLOR, "pegs": ROW, "board": BOARD, "result": RESULT}
    },
}


def as_text(value, indent=""):
    """JSON, with each part that is short on one line."""
    flat = json.dumps(value)
    if len(flat) <= 120 or not isinstance(value, dict):
        return flat
    inner = indent + "  "
    entries = (f"{inner}{json.dumps(key)}: {as_text(part, inner)}" for key, part in value.items())
    return "{\n" + ",\n".join(entries) + f"\n{indent}}}"


def described(name):
    """A copy of a schema, with the meaning of each field that needs one."""
    schema = json.loads(json.dumps(SCHEMAS[name]))
    for line in MEANINGS.get(name, "").strip().splitlines():
        path, meaning = line.strip().split(": ", 1)
        part = schema
        for field in path.split("."):
            part = part.get("items") or part.get("additionalProperties") or part
            part = part["properties"][field]
        part["description"] = meaning
    return schema


def files():
    draft = "https://json-schema.org/draft/2020-12/schema"
    return {
        f"{name}.json": as_text(
            {"$schema": draft, "title": name.replace("-", " "), **described(name)}
        )
        + "\n"
        for name in SCHEMAS
    }


if __name__ == "__main__":
    for name, text in files().items():
        (FOLDER / name).write_text(text)
