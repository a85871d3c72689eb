import contextlib
import io
import random
import re
from unittest import mock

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
    assert "can never end: a piece on square 1 gets no further" in run("exact", 13, 1)[1]


def test_the_commands_take_a_board(run, tmp_path):
    assert re.search(
        r"mean +39\.22512231\n.*\n +shortest possible +7", run("exact", "--board", "classic")[1]
    )
    path, board = tmp_path / "my board.json", snakes.Board.classic(overshoot="bounce")
    path.write_text(board.to_json(), "utf-16")
    out = run("simulate", "--board", path, "--games", 50, "--seed", 1)[1]
    assert re.search(rf"43\.3246\n +shortest played +{board.simulate(50, rng=1).min()}\n", out)
    path.write_text('{"length": 100, "die": {"weights": {"2": 1, "3": 1}}}')
    assert "may never end: a piece on square 99 gets no further" in run("exact", "--board", path)[1]
    path.write_text('{"lenght": 100}')
    assert run("play", "--board", path)[::2] == (
        2,
        f'snakes: {path}: a board has no key "lenght". Did you mean "length"?\n',
    )
    with path.open("wb") as file:
        file.truncate(50_000_001)
    assert "a board file may have at most 50 MB" in run("exact", "--board", path)[2]


def test_play_tells_each_throw_on_a_board_from_a_file(run, tmp_path):
    path = tmp_path / "board.json"
    path.write_text('{"length": 9, "jumps": {"1": 7, "8": 3, "4": 8}, "die": {"faces": 1}}')
    assert run("play", "--board", path)[1].splitlines() == [
        "Turn 1: threw 1, 0 -> 1, up a ladder to 7",
        "Turn 2: threw 1, 7 -> 8, down a snake to 3",
        "Turn 3: threw 1, 3 -> 4, up a ladder to 8",
        "Turn 4: threw 1, 8 -> 9",
        "Finished in 4 turns.",
    ]


@pytest.mark.parametrize("command", ["play", "simulate"])
@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (snakes.Board(9, die=snakes.Die.weighted({2: 1, 3: 1})), "may never end"),
        (snakes.Board(9, die=snakes.Die.weighted({2: 1})), "can never end"),
        (snakes.Board.homework(1000, 5), "too many to"),
    ],
)
def test_a_refusal_to_play_points_to_a_command(run, tmp_path, command, board, reason):
    (path := tmp_path / "board.json").write_text(board.to_json())
    status, _, err = run(command, "--board", path)
    assert status == 2
    assert re.fullmatch(rf"[^(]*{reason}.*\. snakes exact [\w ]+\.\n", err)
    assert not re.search(r"(board|snakes)\.\w", err)


def test_pythons_own_memory_error_gets_words(run, monkeypatch):
    monkeypatch.setattr(snakes.Board, "classic", mock.Mock(side_effect=MemoryError))
    assert run("exact", "--board", "classic") == (2, "", "snakes: there is not enough memory\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play 20", "either LENGTH and K, such as 20 5, or --board"),
        ("play twenty 5", "LENGTH must be a whole number, got 'twenty'"),
        ("exact classic", "write --board classic"),
        ("exact 20 5 --board classic", "either LENGTH and K"),
        ("exact --board clasic", "must be classic or a board's file, and there is no "),
        ("exact --bord", "there is no option --bord"),
        ("simulate 20000 5", "too large for a float"),
        ("play 20 0", "k must be at least 1, got 0"),
        ("play -3 5", "length must be from 1 to 1000000, got -3"),
        ("simulate 20 5 --gmaes 9", "--gmaes"),
        ("play 1000 5", "5.3e21"),
        ("simulate 13 1", "can never end"),
        ("simulate 20 5 --games 0", "--games"),
        ("simulate 20 5 --seed -1", "--seed"),
        (f"simulate 2 5 --games {2**56}", "Play them in pieces"),
        ("exact 2000000 5", "length must be from 1 to 1000000"),
        ("dance", "dance"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, message):
    status, out, err = run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
