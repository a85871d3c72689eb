"""The promise that a fair die is almost never called unfair."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from snakes.grading.judge.frequencies import deviation
from snakes.grading.model.faults import Relation

MAX_TESTS = 100_000
FALSE_ALARMS = 1e-6


@settings(derandomize=True, deadline=None, max_examples=60)
@given(tries=st.integers(1, 3000), chance=st.floats(1e-9, 0.99), share=st.floats(0, 1))
def test_a_count_is_rejected_only_far_out_in_the_binomial_tail(tries, chance, share):
    count = round(share * tries)
    values = np.random.default_rng(0).permutation([1] * count + [0] * (tries - count)).tolist()
    tail = min(stats.binom.cdf(count, tries, chance), stats.binom.sf(count - 1, tries, chance))
    rejected = bool(deviation(values, {0: 1 - chance, 1: chance}))
    if tail > FALSE_ALARMS / MAX_TESTS / 2:
        assert not rejected
    if tail < 1e-15:
        assert rejected


@pytest.mark.parametrize("values", [[1, 2] * 100, [1] * 100 + [2] * 100])
def test_fair_counts_in_a_fixed_order_are_rejected(values):
    assert deviation(values, {1: 0.5, 2: 0.5})[-1].relation == Relation.TWICE_IN_A_ROW
