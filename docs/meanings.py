"""What the fields of the JSON answers mean, for the descriptions in their schemas.

Each line has a field, with a dot for each step inward, and then its meaning.
"""

MATCH = """
id: The match's number.
palette: The names of the game's colors.
opponent: Null while a challenge is open to anyone.
strength: The computer's strength, or null between people.
level: The band of the computer's strength: easy is 1 and 2, normal 3 to 5, and hard 6.
league: The league that the match belongs to, or null.
round: Its round in that league, or null.
void: Whether the operator has left it out of the ratings.
forfeits: Who has forfeited this league match. It then counts in no rating.
you: The caller.
next: What the caller can do. Null for an onlooker, and once the match has ended.
hinted: Whether the caller has taken a hint.
deadline: When time is up, if any pause of its league runs to its date.
due_at: When it lapses, codes are dealt, or time is up. It is past while a match waits for mail.
finished_at: When both boards had closed. A cancelled match has none.
players: Each player, by name.
players.code: The code that this player set, or null if it is missing or hidden from the caller.
players.board: How this player's guessing stands, or null before the challenge is accepted.
players.moves: This player's guesses, oldest first.
players.moves.black: How many pegs were of the right color and in the right place.
players.moves.white: How many other pegs were of a right color.
result: Null until the result is certain. Then it never changes.
result.winner: Null for a draw.
"""

MEANINGS = {
    "match": MATCH,
    "list": """
        matches: Newest first. match.json describes their fields.
        more: Whether --limit has left some out.
    """,
    "error": """
        error.code: The kind of refusal, which decides the exit code.
        error.message: For people. Its wording may change.
    """,
    "events": """
        id: It grows with each event. Pass the last one to --after.
        at: When it happened. A lapse or a timeout is dated when it fell due.
        player: Whose event it is. Null for a lapse, and for decided and finished.
        moves: Each player's count of moves when the match was decided.
    """,
    "news": """
        news.match: For a league's own news, the caller's last match in it, or null.
    """,
    "puzzle": """
        date: The daily code's date, or null in solo.
        code: Null while the board is open.
        seed: The word that gives this code. Null while the board is open, or if there is none.
        par: The moves that the hard computer needs for this code. Null while the board is open.
        share: Text to paste in a chat. Null while the board is open.
        streak: The days in a row that the caller has solved, or null in solo.
        players: All who have begun this date's code, best first. Empty in solo.
        players.moves: How many moves they have made.
    """,
    "hint": """
        guess: What the hard computer would play.
        possible: How many codes are still possible.
        facts: All that is true of every possible code. not_at is given only for present colors.
        facts.hole: Counted from 1. Null with absent and present.
        facts.because: The fewest moves that prove it. Empty if the settings alone do.
    """,
    "review": """
        players: Each player whose board is closed, by name.
        players.moves.before: How many codes were possible before the move.
        players.moves.after: How many were possible after it.
        players.moves.consistent: Whether the guess could have been the code.
        players.moves.ignored: The earlier moves whose markers had ruled the guess out.
        players.moves.best: What the hard computer would have played.
        players.moves.expected_bits: What the guess tells on average. One bit halves the codes.
        players.moves.actual_bits: What it did tell.
        players.moves.best_bits: What the best guess tells on average.
    """,
    "stats": """
        streak: How many of the latest rated matches in a row were won.
        ladder: The highest strength of the computer that was beaten, or 0.
        daily.moves: How many solves took each number of moves.
        games: Closed boards with a move, for each size of match.
        games.moves: How many solves took each number of moves.
        solo: The same for solo boards. Replays of a seed are left out.
    """,
    "standings": """
        players.rating: Elo, from 1500 with K = 32, over results between people in order of date.
        players.provisional: Whether the rating rests on fewer than 5 results.
    """,
    "standings-daily": """
        players: Most points first, and then by name.
        players.points: A solve earns 10 less its moves, and at least 1.
        players.mean: The mean moves of their solves, or null with none.
    """,
    "league": """
        games: How many matches each pair plays.
        days: How long each match may take.
        deal: Whether the codes are dealt at random.
        paused_until: When its pause ends, or null.
        table: The standings, best first.
        pairings: Those of the rounds that have begun, without byes.
        pairings.matches: Empty for a walkover.
    """,
    "export-matches": """
        winner: Empty both for a draw and before the result.
        challenger_moves: How many moves the challenger has made.
        challenger_code: The code that the challenger set, unless it is still hidden.
    """,
    "export-boards": """
        moves: How many moves this player has made.
        result: The match's own result for this player, even if it was forfeited.
        forfeit: Whether this player forfeited.
        rated: Whether it is between people, and neither void nor forfeited.
    """,
    "arena": """
        seed: Pass it to --seed to repeat the run.
        passed: False if --max-mean fails a program, or Ctrl-C kept it from judging one.
        bots: Best first.
        bots.total: Its moves in all games. An unsolved game counts as 16.
        bots.error: The standard error of the mean, or null with one game.
        bots.unplayed: The games that it forfeited after five faults in a row.
        bots.seconds: Its time by the wall clock.
        bots.first_fault.game: Counted from 1.
        bots.first_fault.line: The line that was read from the bot, or null.
        bots.first_fault.stderr: The last 2,000 bytes of its standard error.
        races: Each pair of bots, with the first one's wins, draws and losses, code by code.
        races.gap: The first one's mean less the second's.
        races.gap_error: The gap's paired standard error, or null with one game.
        unfinished: The bots that Ctrl-C kept from finishing, which are in no other field.
    """,
    "admin-forget": "name: The name that the player's results now have.",
    "admin-restore": "kept: The file that keeps what was replaced, or null if there was no table.",
    "mail-fetch": """
        withheld: Messages that the server would not hand over. Each is tried again for a day.
        drops: The mails that were given up on, with the reasons.
    """,
    "mail-receive": "reason: Why an ignored message got no answer.",
    "mail-status": """
        allow: The addresses and domains that may play.
        last_fetch: When the mailbox was last read.
        overdue: Whether the latest fetch has not finished, or none has for an hour.
        held_matches: The matches that wait for the mailbox before they lapse or time out.
        addresses.last_heard: When their latest reply arrived.
        addresses.waiting: How many mails to them have not left.
        addresses.refusal: Why a server last refused a mail that still waits, or null.
        addresses.not_understood: How many of their latest replies in a row did nothing.
        addresses.stopped: Whether they have asked for no more notices.
        addresses.bounced: Whether a mail to them has bounced since their last reply.
    """,
}
