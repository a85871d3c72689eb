"""Every single edit that changes behaviour is caught, in its own function, and no other edit is.
The mistake that is named is true of it.

This grades a seeded sample. Set SNAKES_ALL_MUTANTS=1 for all of them, which takes minutes.
"""

import os
import random
import re
from pathlib import Path

import pytest

from grading.claims import is_true_of
from grading.homework import blamed, die, grade, mistakes, solution
from grading.mutants import behaves_alike, mutants
from grading.parts import ALL_INLINE

SAMPLES = Path(__file__).parents[1] / "submissions"
UNSCRIPTABLE = die(
    "roll()", "own = random.Random()\ndef roll(): return own.getrandbits(60) % 6 + 1"
)
STYLES = {
    "plain": solution(),
    "loops and a helper": (SAMPLES / "a05_du3.py").read_text(),
    "slices and recursion": (SAMPLES / "a11_du3.py").read_text(),
    "NumPy": (SAMPLES / "a13_du3.py").read_text(),
    "inline": solution(*ALL_INLINE),
    "inline and unscriptable": solution(*ALL_INLINE, *UNSCRIPTABLE),
}
SAMPLE_SIZE = 6


def is_harmless(original, mutant):
    # That loop throws a zero again, so the die stays fair although a seed gives other throws.
    rethrows_zero = re.search(r"% 6 == 0:\s+\w+ \+= random.randint\(0, 6\)", mutant.source)
    return rethrows_zero or behaves_alike(original, mutant)


def chosen(style):
    every = list(mutants(STYLES[style]))
    if os.environ.get("SNAKES_ALL_MUTANTS"):
        return every
    return random.Random(style).sample(every, SAMPLE_SIZE)


@pytest.mark.parametrize(
    ("original", "mutant"),
    [
        pytest.param(source, mutant, id=f"{style}, {mutant.edit.splitlines()[0]}")
        for style, source in STYLES.items()
        for mutant in chosen(style)
    ],
)
def test_a_mutant(original, mutant):
    report = grade(mutant.source)
    guilty = set() if is_harmless(original, mutant) else {mutant.function}
    assert blamed(report) == guilty, f"{mutant.edit}\n{report}"
    for mistake in mistakes(report).values():
        assert is_true_of(mistake, original, mutant), f"{mutant.edit}\n{mistake}\n{report}"
