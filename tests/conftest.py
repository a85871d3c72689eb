import io
import os
import random
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from snakes.cli import main
from snakes.sandbox import cache, confined
from snakes.sandbox.build import compiled_key

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


# wasmtime must set its signal handlers after faulthandler does, or a trap would end pytest.
@pytest.hookimpl(trylast=True)
def pytest_configure(config):
    """The tests have a cache of their own, which starts with the compiled guest and no more."""
    if not hasattr(config, "workerinput"):
        os.environ["SNAKES_CACHE"] = str(Path(__file__).parents[1] / ".tests_cache")
        for entry in cache.folder().glob("*"):
            if not entry.name.startswith(compiled_key()):
                shutil.rmtree(entry)
        confined.compiled()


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
