"""The progress bar, on a clock that the tests turn by hand."""

import contextlib
import io
import re
import sys
from types import SimpleNamespace

import pytest
import tqdm.std

import snakes
from snakes.common import progress
from snakes.common.progress import progress_bar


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

    def run(stderr, total, counts, show=None):
        nonlocal now
        monkeypatch.setattr(sys, "stderr", stderr)
        with progress_bar(total, "game", show) as advance:
            for count in counts:
                now += 0.25
                advance(count)
        return [text.strip() for text in stderr.getvalue().split("\r") if text]

    return run


def test_the_rate_and_the_time_left_count_the_pauses_between_games(drawings):
    *drawn, wiped = drawings(Terminal(), 40, [0, 0, 0, 2] * 20)
    at_whole_seconds = [re.search(r"(\d+)/40 \[(.*)\]", text).groups() for text in drawn[4::4]]
    assert at_whole_seconds == [
        (str(2 + 2 * second), f"00:{second:02}<00:{19 - second:02},  2.00game/s")
        for second in range(1, 20)
    ]
    assert wiped == ""


@pytest.fixture
def reports(monkeypatch):
    """Plays a grid until `is_enough` of the turns are counted. Gives the total, and the counts."""

    def run(lengths, k, games, is_enough=lambda done: False):
        totals, counts = [], []

        def advance(count, in_all=None):
            totals.extend([in_all] * (in_all is not None))
            counts.append(count)
            if is_enough(sum(counts)):
                raise KeyboardInterrupt

        monkeypatch.setattr(
            "snakes.board.grid.progress_bar", lambda *_: contextlib.nullcontext(advance)
        )
        with contextlib.suppress(KeyboardInterrupt):
            snakes.simulate_batch(lengths, k, games, rng=1)
        return *totals, sum(counts)

    return run


def test_each_board_of_a_batch_weighs_as_much_as_its_games_are_long(reports):
    total, done = reports([2, 42, 20], 5, 10_000)
    assert total == round(10_000 * snakes.expected_turns([2, 42, 20], 5).sum())
    assert 0.999 * total < done <= total


def test_one_game_of_days_shows_progress_before_it_ends(reports):
    total, done = reports(620, 5, 1, is_enough=bool)
    assert total == round(snakes.expected_turns(620, 5))
    assert 0 < done < total / 1000


def test_without_a_total_it_gives_the_time_and_any_count(drawings):
    drawn = drawings(Terminal(), None, [0, 0, 0, 0, 1, 0, 0, 2000])
    assert [drawn[0], drawn[1], *drawn[-2:]] == [
        "Working: [00:00]",
        "Working: 1 game [00:00]",
        "Working: 2,001 games [00:01]",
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
