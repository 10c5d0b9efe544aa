"""The second rule of reading: a sentence may act if all its words are in the vocabulary."""

from collections.abc import Sequence
from itertools import takewhile

from smartermind.game.pegs import RANDOM
from smartermind.mail.reading import rows
from smartermind.mail.reading import vocabulary as known
from smartermind.mail.reading.quotes import QUOTED
from smartermind.mail.reading.sentences import Sentence, names_in
from smartermind.mail.reading.vocabulary import Vocabulary


def find_guess(sentences: Sequence[Sentence], pegs: int) -> str | None:
    return _only_row_of_length(_opening(sentences, known.FOR_A_GUESS), pegs)


def find_code_or_random(sentences: Sequence[Sentence], pegs: int) -> str | None:
    return _row_or_random(_opening(sentences, known.FOR_A_CODE), pegs)


def find_code_beside_yes(sentences: Sequence[Sentence], pegs: int) -> str | None:
    words = _opening(sentences, known.FOR_YES_WITH_A_CODE)
    return None if known.YES.isdisjoint(words) else _row_or_random(words, pegs)


def say_yes(sentences: Sequence[Sentence]) -> bool:
    opening = _opening(sentences, known.FOR_YES)
    is_only_ok = not known.OK.isdisjoint(opening) and _say_nothing_more(sentences)
    return is_only_ok or not known.YES.isdisjoint(opening)


def ask_for_rematch(sentences: Sequence[Sentence]) -> bool:
    return not known.AGAIN.isdisjoint(_opening(sentences, known.FOR_AGAIN))


def open_with_wish_to_unsubscribe(sentences: Sequence[Sentence]) -> bool:
    first = sentences[0].words if sentences else []
    return next((word for word in first if word not in known.BEFORE_STOP), None) in known.STOP


def say_only(sentences: Sequence[Sentence], answers: frozenset[str]) -> bool:
    """Return whether, thanks and quotes aside, the text is one of `answers` with no "?" or name."""
    words = (word for sentence in sentences for word in sentence.words)
    said = [word for word in words if word not in known.THANKS and word != QUOTED]
    is_plain = not any(sentence.is_question or sentence.is_signed for sentence in sentences)
    return is_plain and len(said) == 1 and said[0] in answers


def changes_mind(after: Sentence | None, typed: str | None, pegs: int) -> bool:
    """Return whether the sentence `after` a command retracts it, by "oops" or such, or a new row.

    A new row must be as long as the command's `typed` pegs, or else `pegs` long. With 0, none is.
    """
    if after is None:
        return False
    own = names_in(typed) if typed and typed != RANDOM else []
    length = len(own) or pegs
    others = [row for row in rows.anywhere([after], length) if row != own] if length else []
    return bool(others) or not known.CHANGES_MIND.isdisjoint(after.words)


def _say_nothing_more(sentences: Sequence[Sentence]) -> bool:
    """Return whether the text above any quote is only "ok", thanks and the like, and a name."""
    said = list(takewhile(lambda sentence: sentence.words != [QUOTED], sentences))
    if said[1:] and said[-1].may_be_a_name:
        said.pop()
    return all(known.ANYWHERE.issuperset(s.words) and not s.is_question for s in said)


def _opening(sentences: Sequence[Sentence], vocabulary: Vocabulary) -> list[str]:
    """Return the words of the first sentences that use only this vocabulary, up to a signature.

    Return [] if two or more colors come later, or the next sentence has a word like "no" or "wait".
    A quote counts as a sentence, so that a footer below it takes nothing back.
    """

    def is_known(sentence: Sentence) -> bool:
        may_count = vocabulary.allows_questions or not sentence.is_question
        return may_count and vocabulary.words.issuperset(sentence.words)

    taken = list(takewhile(is_known, sentences))
    end = next((at + 1 for at, sentence in enumerate(taken) if sentence.is_signed), len(taken))
    later = [sentence.words for sentence in sentences[end:]]
    if sum(word in known.COLORS for words in later for word in words) >= 2:
        return []
    if later and any(known.takes_back(word) or word in vocabulary.doubts for word in later[0]):
        return []
    return [word for sentence in taken[:end] for word in sentence.words]


def _row_or_random(words: list[str], pegs: int) -> str | None:
    if known.RANDOM.isdisjoint(words):
        return _only_row_of_length(words, pegs)
    return RANDOM if known.COLORS.isdisjoint(words) else None


def _only_row_of_length(words: list[str], pegs: int) -> str | None:
    runs = rows.runs(words)
    return " ".join(runs[0]) if len(runs) == 1 and len(runs[0]) == pegs else None
