"""The pegs can be told apart, and their letters read, with any eyes."""

from itertools import combinations

import numpy as np
import pytest
from rich.color import Color

from smartermind.render.style import PAINTS

# How linear RGB looks. From Machado, Oliveira and Fernandes (2009), at severity 1.
EYES = {
    "usual": np.eye(3),
    "red-blind": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "green-blind": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def xyz(color, eyes):
    rgb = np.array(Color.from_ansi(color).get_truecolor().normalized)
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return TO_XYZ @ np.clip(EYES[eyes] @ linear, 0, 1) / TO_XYZ.sum(axis=1)


def lab(color, eyes):
    light = xyz(color, eyes)
    x, y, z = np.where(light > 0.008856, np.cbrt(light), 7.787 * light + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("eyes", EYES)
def test_any_two_pegs_are_far_apart(eyes):
    grounds = [lab(ground, eyes) for _, ground in PAINTS]
    assert min(np.linalg.norm(a - b) for a, b in combinations(grounds, 2)) >= 25


@pytest.mark.parametrize("eyes", EYES)
def test_every_letter_stands_out_from_its_ground(eyes):
    for paint in PAINTS:
        darker, lighter = sorted(xyz(color, eyes)[1] + 0.05 for color in paint)
        assert lighter / darker >= 4, paint
