"""The words that may act in a reply. The manual gives the rules that use these lists.

When a reply is not understood, add a word here or leave the reply to its button. Never add a rule.
A phrase counts as one word, and the longest one that fits is taken. So a list that should take
the words of another list's phrase must have that phrase too.
"""

from typing import NamedTuple

from smartermind.game.pegs import NAMES


def _list(text: str) -> frozenset[str]:
    return frozenset(filter(None, map(str.strip, text.split(","))))


COLORS = frozenset(NAMES)
HELLO = _list("""
    hi, hiya, hello, hey, dear, morning, afternoon, evening, good morning, good afternoon,
    good evening, hallo, hola, bonjour, ciao
""")
THANKS = _list("thanks, thank you, many thanks, thx, cheers")
BEFORE_A_NAME = THANKS | _list("love, from, love from, lots of love")
ANYWHERE = BEFORE_A_NAME | _list("""
    ok, okay, alright, right, righto, well, so, hm, hmm, hmmm, um, er, oh, ooh, ah, aha, yay,
    please, pls, plz, dear, mate, sir, then, and, now, thanks again, thank you again, very much,
    so much, good luck, x, xx, xxx, xxxx,
    😊, 🙂, ☺, 😀, 😃, 😄, 😁, 😉, 😘, 😎, 😈, 😅, 😬, 🙈, 🤞, 🤔, 🙏, 💪, 🎉, 👏, 😏,
    ❤, 🩷
""")

_WISH = _list("i want, i'd like, would like")

# Rows of pegs

_BESIDE_A_ROW = _WISH | _list("""
    i, i'll, i'm, i'd, im, ill, will, let's, lets, let me, is, it, it's, its, be, must, think, my,
    go, going, gonna, to, with, for, have, this, time, here, here's, heres, goes, we go, are,
    choose, pick, yes, put me down for, give me, gimme
""")
_BESIDE_A_GUESS = _list("""
    guess, gues, geuss, guessing, try, trying, how, what, about, is it, maybe, perhaps, could,
    might, can, reckon, say, next, new, move, turn, attempt, number, first, second, third, fourth,
    fifth, sixth, up, one, two, three, four, five, a, another, again, start, starting, today,
    your code, the code, fingers crossed, here goes nothing, got it, got you, gotcha, tricky,
    that was hard, close, closer, getting, nearly there, interesting, argh, ugh, ha, haha, wow
""")
_BESIDE_A_CODE = _list("""
    code, the code, colors, colours, mine, my own, use, make, set, chosen, picked, don't peek,
    no peeking
""")
# Words that mark a row as the sender's secret, so that it is never a guess or in a button.
SECRET = _list("""
    secret, setcode, --code, my code, new code, my colors, my colours, mine is, mine's, mine are
""")
# Words after which initials and digits are pegs.
CUES = SECRET | _list("guess, try, move, is it, about, code, your code, choose, pick")
# Words that are spelled with the colors' initials, and are pegs only in capitals.
NOT_PEGS = _list("""
    oops, sorry, grrr, grrrr, brrr, brrrr, booo, boooo, oooo, ooooo, mmmm, mmmmm, boom, poor, gory,
    yoyo, prop, prob, soso, rory, bobby, poppy, pops, ross, moss, mommy, copy, corp, boss, room,
    cosy, crop, cross
""")

# Answers

# Words that may just mean that the mail has arrived, and are a yes only if nothing else is said.
OK = _list("ok, okay, alright")
YES = _list("""
    yes, yeah, yep, yup, yea, sure, accept, accepted, join, give it a go, i'm in, im in,
    i am in, count me in, sign me up, let's play, lets play, go on, game on, you're on, bring it on,
    love to, happy to, of course, absolutely, definitely, why not, no problem, 👍
""")
_BESIDE_YES = _WISH | _list("""
    i, i'd, i'll, will, would, like, to, let's, lets, play, go, do, it, the, your, challenge, that,
    thing, sounds, be, good, great, fun, lovely, brilliant, what fun, what a nice idea,
    what a good idea, what a lovely idea, what a great idea, can't wait, cant wait, cannot wait,
    league
""")
RANDOM = _list("random, surprise me, you choose, you pick, pick one for me, choose one for me")
_BESIDE_RANDOM = _list("just, a, one, me, for me, give, do, fine")
AGAIN = _list("again, rematch, another, one more")
_BESIDE_AGAIN = _WISH | _list("""
    play, go, game, round, one, same, let's, lets, let's play, lets play, yes, i, i'd, want, demand,
    would, love to, to, have, a, gg, that was fun, revenge, my revenge
""")
STOP = _list("""
    unsubscribe, stop sending, stop emailing, stop mailing, stop these, stop the emails,
    take me off, no more emails, no more mails, don't send me any more of these,
    don't send me any more emails
""")
BEFORE_STOP = ANYWHERE | _WISH | _list("just, i, want, would, to, can, could, will, you")
GIVE_UP = _list("i give up, give up")
NO = _list("no")
LIKE_DECLINING = _list("decline, declined, declining, refuse")
LIKE_GIVING_UP = GIVE_UP | _list("""
    giveup, gave up, giving up, given up, give in, resign, quit, surrender, concede, forfeit,
    you win, towel
""")

TAKES_BACK = _list("""
    no, not, nope, never, cannot, dont, cant, wont, isnt, wait, hang on, hold on, sorry, oops,
    actually, already, joking, joke, kidding, jk, ignore, scratch, cancel, wrong, meant, instead,
    make, swap, change, correction, but, or, if, unless, later, tomorrow
""")  # and every word that ends in n't
# The only words that take back a command on a line of its own. None is in employers' footers.
CHANGES_MIND = _list("""
    wait, oops, whoops, actually, i mean, i meant, joking, kidding, jk, hang on, hold on,
    scratch that, make that, ignore that, never mind, on second thought, on second thoughts,
    changed my mind, correction, wrong one, instead, swap, or maybe, not yet, that yet, don't play,
    dont play, do not play
""")


class Vocabulary(NamedTuple):
    """The words that are allowed in one kind of answer, such as a guess or a yes."""

    words: frozenset[str]
    doubts: frozenset[str] = frozenset()
    """Words that take this answer back if they are in the next sentence, besides TAKES_BACK."""
    allows_questions: bool = False


_ROW = ANYWHERE | COLORS | _BESIDE_A_ROW
FOR_A_GUESS = Vocabulary(_ROW | _BESIDE_A_GUESS, doubts=SECRET, allows_questions=True)
FOR_A_CODE = Vocabulary(
    _ROW | _BESIDE_A_CODE | SECRET | RANDOM | _BESIDE_RANDOM, doubts=_list("guess, example")
)
_NOT_YET = _list("after, until, till, away, holiday, busy, postpone, next week, next month")
FOR_YES = Vocabulary(ANYWHERE | YES | _BESIDE_YES, _NOT_YET | _list("who, maybe, look, think"))
FOR_YES_WITH_A_CODE = Vocabulary(FOR_YES.words | FOR_A_CODE.words, _NOT_YET | FOR_A_CODE.doubts)
FOR_AGAIN = Vocabulary(ANYWHERE | AGAIN | _BESIDE_AGAIN)

ALL = frozenset().union(
    *(FOR_A_GUESS.words, FOR_YES_WITH_A_CODE.words, FOR_AGAIN.words),
    *(STOP, LIKE_GIVING_UP, TAKES_BACK, CHANGES_MIND, _NOT_YET),
)


def takes_back(word: str) -> bool:
    return word in TAKES_BACK or word in CHANGES_MIND or word.endswith("n't")
