"""Tolerances for seeded samples, from the variance."""

import numpy as np
from scipy import stats

# A correct sampler fails one comparison in about two million.
SIGMAS = 5
RARE = stats.norm.sf(SIGMAS)


def assert_mean(sample, mean, variance):
    assert abs(np.mean(sample) - mean) <= SIGMAS * (variance / len(sample)) ** 0.5 + 1e-12


def assert_frequency(happened, chance):
    count, binomial = np.count_nonzero(happened), stats.binom(len(happened), chance)
    assert min(binomial.cdf(count), binomial.sf(count - 1)) > RARE, (count, binomial.mean())
