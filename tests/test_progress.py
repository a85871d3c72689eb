"""The progress bar, on a clock that the tests turn by hand."""

import io
import re
import sys
from types import SimpleNamespace

import numpy as np
import pytest
import tqdm.std

import snakes
from snakes import progress
from snakes.progress import progress_bar


class Terminal(io.StringIO):
    def isatty(self):
        return True


class Idle(Terminal):
    __module__ = "idlelib.run"


@pytest.fixture
def drawings(monkeypatch):
    """Runs a job that finishes each count in a quarter of a second, and gives what was drawn."""
    now = 1000.0
    monkeypatch.setattr(progress, "time", SimpleNamespace(monotonic=lambda: now))
    monkeypatch.setattr(tqdm.std, "time", lambda: now)

    def run(stderr, total, counts, show=None, **options):
        nonlocal now
        monkeypatch.setattr(sys, "stderr", stderr)
        with progress_bar(total, "game", show, **options) as advance:
            for count in counts:
                now += 0.25
                advance(count)
        return [text.strip() for text in stderr.getvalue().split("\r") if text]

    return run


def test_the_rate_and_the_time_left_count_the_pauses_between_games(drawings):
    *drawn, wiped = drawings(Terminal(), 40, [0, 0, 0, 2] * 20)
    at_whole_seconds = [re.search(r"(\d+)/40 \[(.*)\]", text).groups() for text in drawn[::4]]
    assert at_whole_seconds == [
        (str(2 * second), f"00:{second:02}<00:{20 - second:02},  2.00game/s")
        for second in range(1, 21)
    ]
    assert wiped == ""


def test_the_time_left_allows_for_the_last_of_many_games_at_once(drawings):
    shown, true = [], []
    for lengths in np.random.default_rng(1).exponential(8, (60, 40)):
        counts = np.bincount((4 * lengths).astype(int)).tolist()
        after_8_seconds = drawings(Terminal(), 40, counts, show=True, abreast=64)[31]
        minutes, seconds = re.search(r"00:08<(\d+):(\d+)", after_8_seconds).groups()
        shown.append(60 * int(minutes) + int(seconds) + 0.5)
        true.append(lengths.max() - 8)
    # About 26 s, where a steady rate would say 5. The longest game varies by 1.28 mean lengths.
    assert np.mean(shown) == pytest.approx(np.mean(true), abs=4 * 1.28 * 8 / 60**0.5)


def test_without_a_total_it_gives_the_time_and_any_count(drawings):
    drawn = drawings(Terminal(), None, [0, 0, 0, 0, 1, 0, 0, 2000])
    assert [drawn[0], drawn[1], *drawn[-2:]] == [
        "Working: [00:01]",
        "Working: 1 game [00:01]",
        "Working: 2,001 games [00:02]",
        "",
    ]


def test_a_quick_job_a_file_and_a_refusal_get_no_bar(drawings):
    assert drawings(Terminal(), 9, [1] * 3) == []
    assert drawings(io.StringIO(), 9, [1] * 9) == []
    assert drawings(Terminal(), 9, [1] * 9, show=False) == []


def test_bars_do_not_pile_up_in_idle(drawings):
    assert drawings(Idle(), 9, [1] * 9) == []
    (only,) = drawings(Idle(), 9, [1] * 9, show=True)
    assert re.fullmatch(r"100%.* 9/9 \[00:02<00:00,  4\.00game/s\]", only)


@pytest.mark.parametrize("show", [None, True])
def test_a_program_without_a_console_needs_no_bar(monkeypatch, show):
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_SHOWING", 0)
    monkeypatch.setattr(sys, "stderr", None)
    with progress_bar(5, "game", show) as advance:
        advance(1)
    assert snakes.simulate_batch(20, 5, 5, progress=show).size == 5
