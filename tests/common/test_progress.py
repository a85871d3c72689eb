"""The progress bar, on a clock that the tests turn by hand."""

import contextlib
import io
import re
import sys
import threading
from types import SimpleNamespace

import numpy as np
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
                advance(*np.atleast_1d(count).tolist())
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


def test_the_wait_for_a_late_total_is_no_part_of_the_rate(drawings):
    *_, last, _ = drawings(Terminal(), None, [*[0] * 40, (0, 40), 1, 1, 1, 1])
    assert last.endswith("4/40 [00:01<00:09,  4.00game/s]")


@pytest.fixture
def reports(monkeypatch):
    """Plays a grid until `is_enough` of the turns are counted. Gives the total, and the counts."""

    def run(lengths, k, games, is_enough=lambda done: False):
        totals, counts = set(), []

        def advance(count, in_all=None):
            totals.add(in_all)
            counts.append(count)
            if is_enough(sum(counts)):
                raise KeyboardInterrupt

        monkeypatch.setattr(progress, "progress_bar", lambda *_: contextlib.nullcontext(advance))
        with contextlib.suppress(KeyboardInterrupt):
            snakes.simulate_batch(lengths, k, games, rng=1, progress=True)
        return *(totals - {None}), sum(counts)

    return run


def test_a_batch_counts_the_expected_turns_of_all_its_boards(reports):
    total, done = reports([2, 42, 20], 5, 10_000)
    assert total == round(10_000 * snakes.expected_turns([2, 42, 20], 5).sum())
    assert done == total


def test_one_game_of_days_shows_progress_before_it_ends(reports):
    total, done = reports(620, 5, 1, is_enough=bool)
    assert total == round(snakes.expected_turns(620, 5))
    assert 0 < done < total / 1000


@pytest.mark.parametrize("interrupted", ["ours", "another"])
def test_a_bar_that_was_interrupted_while_it_was_drawn_holds_up_no_other(monkeypatch, interrupted):
    class Interrupting(Terminal):
        def write(self, text):
            monkeypatch.setattr(sys, "stderr", Terminal())
            raise KeyboardInterrupt

    def draw():
        with progress_bar(9, "game", True) as advance:
            advance(1)

    monkeypatch.setattr(tqdm.tqdm, "_lock", threading.RLock(), raising=False)
    monkeypatch.setattr(tqdm.tqdm, "monitor_interval", 0)
    monkeypatch.setattr(sys, "stderr", Interrupting())
    with pytest.raises(KeyboardInterrupt):
        draw() if interrupted == "ours" else tqdm.tqdm(total=9)
    # JupyterLab runs some code in other threads, which cannot take a lock that this one has kept.
    (later := threading.Thread(target=draw, daemon=True)).start()
    later.join(20)
    assert "1/9" in sys.stderr.getvalue()


def test_an_interrupted_batch_does_not_fill_its_bar(monkeypatch, capsys):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(tqdm.tqdm, "update", interrupt)
    with pytest.raises(KeyboardInterrupt):
        snakes.simulate_batch(620, 5, 1, progress=True)
    assert capsys.readouterr().err.rpartition("\r")[2].startswith("  0%")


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
