"""`== close(...)` compares by relative error. It is far quicker on arrays than pytest.approx."""

from dataclasses import dataclass

import numpy as np


@dataclass(eq=False)
class close:
    expected: object
    rel: float = 1e-12
    # Below 2e-308 a float has fewer digits.
    floor: float = 1e-322

    __array_ufunc__ = None

    def __eq__(self, actual):
        actual, expected = np.array(actual, float), np.array(self.expected, float)
        assert actual.shape == expected.shape
        np.testing.assert_allclose(actual, expected, self.rel, self.floor)
        return True
