"""The hard computer's mean number of moves over every code, as docs/benchmarks.md measures it."""

from smartermind.game.settings import ALL_SETTINGS

_ROWS = (  # 6 to 10 colors
    (4.340, 4.676, 4.998, 5.291, 5.574),  # 4 pegs, with repeats
    (4.738, 5.114, 5.463, 5.797, 6.095),  # 5 pegs
    (5.191, 5.590, 5.949, 6.283, 6.597),  # 6 pegs
    (3.986, 4.325, 4.642, 4.927, 5.213),  # 4 pegs, no repeats
    (4.501, 4.805, 5.116, 5.431, 5.694),  # 5 pegs
    (5.332, 5.524, 5.796, 6.070, 6.319),  # 6 pegs
)
HARD_MEANS = dict(zip(ALL_SETTINGS, (mean for row in _ROWS for mean in row), strict=True))
