import io
import random
import sys

import pytest
from hypothesis import HealthCheck, settings

from snakes.cli import main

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


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs the command in this process, and gives its status, output and errors."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["snakes", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, *capsys.readouterr()

    return run
