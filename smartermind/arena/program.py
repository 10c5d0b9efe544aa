"""A bot that is a program: the protocol, its faults, and starting it again after one."""

import signal
from functools import lru_cache

from smartermind.arena.contest import Bot, Contest, cannot_start
from smartermind.arena.process import Process, orphans_adopted
from smartermind.arena.results import BotGame, Fault, FaultKind, Games, ShowProgress
from smartermind.errors import Refusal
from smartermind.game.match import MAX_MOVES
from smartermind.game.notation import read_guess
from smartermind.game.pegs import Pegs
from smartermind.game.rules import score
from smartermind.game.settings import Settings

FAULTS_IN_A_ROW = 5  # after so many, a bot's remaining games are not played
TIME_TO_START = 10  # more seconds for a process's first move
TIME_TO_EXIT = 1


def play(bot: Bot, contest: Contest, progress: ShowProgress) -> Games:
    """Run a bot's program, and yield its games in order. Closing the generator kills the program.

    A fault restarts it. After FAULTS_IN_A_ROW faults, the remaining games are yielded unplayed.
    """
    process, faults, games = None, 0, contest.games
    with orphans_adopted() as kill_orphans:
        try:
            for done, code in enumerate(contest.codes()):
                progress(done / games)
                if faults == FAULTS_IN_A_ROW:
                    yield BotGame(code)
                    continue
                try:
                    process = process or Process(bot.command)
                except OSError as error:
                    if not done:
                        raise cannot_start(bot, f"{error.strerror}. Check its #! line") from None
                    cause = f"It could not be started again: {error.strerror}."
                    game = BotGame(code, fault=Fault(FaultKind.CRASH, cause))
                else:
                    game = _play_game(process, contest, code)
                faults = faults + 1 if game.fault else 0
                if game.fault:
                    process = None
                    kill_orphans()
                yield game
            if process:
                process.finish(TIME_TO_EXIT)
        finally:
            if process:
                process.kill()


def _play_game(process: Process, contest: Contest, code: Pegs) -> BotGame:
    """Have the bot attack one code. A timeout, crash or bad guess is recorded and kills the bot."""
    guesses: list[Pegs] = []
    prompt, answer = b"new %d %d %d\n" % contest.settings, b""
    try:
        while True:
            seconds = contest.timeout + (0 if process.answers else TIME_TO_START)
            answer = process.ask(prompt, seconds)
            guesses.append(guess := _read_guess_cached(answer, contest.settings))
            if guess == code or len(guesses) == MAX_MOVES:
                return BotGame(code, guesses)
            prompt = b"%d %d\n" % score(code, guess)
    except TimeoutError:
        kind, cause, line = FaultKind.TIMEOUT, _why_silent(process, contest), process.unread or None
    except EOFError:
        kind, cause, line = FaultKind.CRASH, _why_gone(process), process.unread or None
    except Refusal as refusal:
        cause = f"{refusal} Anything but a guess belongs on standard error."
        kind, line = FaultKind.BAD_GUESS, answer
    process.kill()
    said = None if line is None else _decode(line)
    return BotGame(code, guesses, Fault(kind, cause, said, _decode(process.stderr_tail)))


@lru_cache(maxsize=2048)
def _read_guess_cached(line: bytes, settings: Settings) -> Pegs:
    return read_guess(_decode(line), settings)


def _decode(output: bytes) -> str:
    return output.decode(errors="replace")


def _why_silent(process: Process, contest: Contest) -> str:
    if process.unsent_input:
        return "It does not read its input: read one line before each guess."
    if process.unread:
        return "It did not end its line: write a newline after each guess."
    if process.answers:
        return (
            f"It gave no answer in {contest.timeout:g} s. It may be stuck, or need a longer "
            "--timeout. Every line needs an answer, and every answer a flush."
        )
    return (
        f"It gave no first answer in {contest.timeout + TIME_TO_START:g} s. Most likely it does "
        "not flush its output: in Python, use print(guess, flush=True)."
    )


def _why_gone(process: Process) -> str:
    status = process.finish(TIME_TO_EXIT)
    if status is None:
        return "It closed its standard output."
    if status < 0:
        return f"It was ended by signal {-status} ({signal.strsignal(-status)})."
    if status > 0:
        return f"It exited with status {status}."
    return "It exited. One process plays all the games: keep reading until the input ends."
