import contextlib
import io
import random
import re

import pytest

import snakes
from support import plain_homework
from support.process import python


def test_play_shows_the_game_that_the_seed_gives():
    random.seed(4)
    with contextlib.redirect_stdout(io.StringIO()) as game:
        turns = plain_homework.simulate_game(20, 5, True)
    shown = python("-m", "snakes", "play", 20, 5, "--seed", 4)
    assert (shown.returncode, shown.stdout) == (0, f"{game.getvalue()}Finished in {turns} turns.\n")


def test_simulate_sets_its_mean_beside_the_exact_one(run):
    status, out, _ = run("simulate", 42, 5, "--games", 600_000, "--seed", 3)
    turns = snakes.simulate_batch(42, 5, 600_000, rng=3)
    assert status == 0
    assert f"{turns.mean():.7g} +/- {turns.std(ddof=1) / 600_000**0.5:.3g}" in out
    assert re.search(r"exact mean +45\.98943", out)
    assert "Turns in 1 game " in run("simulate", 1, 5, "--games", 1)[1]


def test_exact_gives_ten_digits(run):
    assert re.search(r"mean +5\.344823802e\+21", run("exact", 1000, 5)[1])
    assert "No game on this board ever ends" in run("exact", 13, 1)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play 20", "Missing argument 'K'"),
        ("play twenty 5", "'LENGTH'"),
        ("play 20 0", "k must be at least 1, got 0"),
        ("play -3 5", "length must be from 1 to 1000000, got -3"),
        ("simulate 20 5 --gmaes 9", "--gmaes"),
        ("play 1000 5", "5.3e21"),
        ("simulate 13 1", "can never end"),
        ("simulate 20 5 --games 0", "--games"),
        ("simulate 20 5 --seed -1", "--seed"),
        (f"simulate 2 5 --games {2**56}", "allocate"),
        ("exact 2000000 5", "length must be from 1 to 1000000"),
        ("dance", "dance"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, message):
    status, out, err = run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
