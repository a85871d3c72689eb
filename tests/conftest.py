import random

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def dice(monkeypatch):
    """Scripts `random.randint`, and checks that every die was used."""
    left = []

    def randint(low, high):
        assert (low, high) == (1, 6)
        return left.pop(0)

    monkeypatch.setattr(random, "randint", randint)
    yield lambda *faces: left.extend(faces)
    assert left == []
