"""Every single edit that changes behaviour is caught, in its own function, and no other edit is.

This grades a seeded sample. Set SNAKES_ALL_MUTANTS=1 for all of them, which takes minutes.
"""

import os
import random
import re
from pathlib import Path

import pytest

from grading.homework import blamed, die, grade_all, solution
from grading.mutants import behaves_alike, mutants
from grading.parts import ALL_INLINE

SAMPLES = Path(__file__).with_name("submissions")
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


@pytest.mark.parametrize("style", STYLES)
def test_mutants(style):
    chosen = list(mutants(STYLES[style]))
    if not os.environ.get("SNAKES_ALL_MUTANTS"):
        chosen = random.Random(style).sample(chosen, SAMPLE_SIZE)
    expected = {m: set() if is_harmless(STYLES[style], m) else {m.function} for m in chosen}
    reports = grade_all({mutant: mutant.source for mutant in chosen})
    print(f"{style}: {sum(map(bool, expected.values()))} of {len(chosen)} mutants matter")
    assert any(expected.values())
    wrong = [f"{m.edit}\n{reports[m]}" for m in chosen if blamed(reports[m]) != expected[m]]
    assert not wrong, "\n\n".join(wrong)
