"""How long `snakes pig tournament` takes for a class, and how much memory."""

import contextlib
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Sequence
from pathlib import Path

import psutil

from timing import Table, duration

_STYLES = [
    "def decide(own, opponent, turn):\n    return turn < {limit} or opponent > {chase}\n",
    "def decide(TurnScore, OpponentScore):\n"
    '    return "Roll" if OpponentScore > {chase} or TurnScore < {limit} else "Stopp"\n',
    "import enum\n\nMove = enum.Enum('Move', 'ROLL HOLD')\n\n"
    "def decide(turn_total, my_total, their_total):\n"
    "    if max(my_total, their_total) > {chase}:\n        return Move.ROLL\n"
    "    pace = {limit} + round((their_total - my_total) / 8)\n"
    "    return Move.ROLL if turn_total < pace else Move.HOLD\n",
    "def stake(left):\n    return min({limit}, left)\n\n"
    "def decide(my_score, their_score, turn_total, winning_score=100):\n"
    "    if their_score > {chase} or turn_total < stake(winning_score - my_score):\n"
    "        print('I roll')\n        return True\n    return False\n",
]


def bot(number: int) -> str:
    """Each has thresholds of its own, since bots that choose alike are solved only once."""
    return _STYLES[number % 4].format(limit=12 + number % 19, chase=55 + number % 37)


def measured(size: int) -> tuple[float, int]:
    """The seconds, and the most bytes that the command's own process held."""
    with tempfile.TemporaryDirectory() as folder:
        path, table = Path(folder, "bots.zip"), Path(folder, "ranking.csv")
        with zipfile.ZipFile(path, "w") as archive:
            for number in range(size):
                archive.writestr(f"student{number}.py", bot(number))
        command = [sys.executable, "-m", "snakes", "pig", "tournament", path, "--csv", table]
        began, peak = time.perf_counter(), 0
        with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                with contextlib.suppress(psutil.Error):
                    peak = max(peak, process.memory_info().rss)
                time.sleep(0.02)
        seconds = time.perf_counter() - began
        if process.returncode or len(table.read_bytes().splitlines()) != size + 1:
            raise RuntimeError("snakes pig tournament did not rank every bot")
    return seconds, peak


def _table(sizes: Sequence[int]) -> Table:
    measured(1)  # The sandbox is prepared only once on a machine.
    yield "", "Ours", "Memory, without the workers"
    for size in sizes:
        seconds, peak = measured(size)
        yield f"{size} bots", duration(seconds), f"{peak / 1e6:.0f} MB"


def one_class() -> Table:
    """A tournament of Pig to 100, on all cores"""
    return _table([60])


def ten_classes() -> Table:
    """A large tournament of Pig to 100, on all cores"""
    return _table([600])
