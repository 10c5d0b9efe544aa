"""Who meets whom, by each player's position in the list of players."""


def round_robin_rounds(players: int) -> int:
    return players - 1 + players % 2 if players > 1 else 0


def round_robin_pairs(players: int, round: int) -> list[tuple[int, int]]:
    """List a round's pairs as player indexes from 0. Of an odd number of players, one sits out.

    >>> [round_robin_pairs(3, round) for round in (1, 2, 3)]
    [[(1, 2)], [(0, 2)], [(0, 1)]]
    """
    turning, at = round_robin_rounds(players), round - 1  # One seat stays, and the others turn.
    pairs = [
        ((at + offset) % turning, (at - offset) % turning) for offset in range(1, turning // 2 + 1)
    ]
    if turning < players:
        pairs.append((at, turning))
    return sorted((min(pair), max(pair)) for pair in pairs)


def knockout_rounds(players: int) -> int:
    return max(players - 1, 0).bit_length()


def seed_order(players: int) -> list[int]:
    """List a bracket's seeds in slot order, 0 being the best. A seed with no player is a bye.

    >>> seed_order(6)
    [0, 7, 3, 4, 1, 6, 2, 5]
    """
    seeds = [0]
    while len(seeds) < players:
        seeds = [seed for best in seeds for seed in (best, 2 * len(seeds) - 1 - best)]
    return seeds
