import contextlib
import io
import random
import re
import signal
import subprocess
import sys

import pytest

import snakes
from snakes.cli import main
from support import plain_homework
from support.process import python


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["snakes", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, *capsys.readouterr()

    return run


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


def test_pig_advise(run):
    assert run("pig", "advise", 0, 0, 0) == (
        0,
        "Roll. The chance of winning is 53.06% if you roll and 46.94% if you hold.\n",
        "",
    )


def test_pig_compare_takes_a_function_from_a_file_with_neighbours(run, tmp_path):
    (tmp_path / "my_pig_limits.py").write_text("LIMIT = 20")
    source = "from my_pig_limits import LIMIT\r\ndef můj(own, opponent, turn): return turn < LIMIT"
    (tmp_path / "my pig.py").write_bytes(source.encode("utf-8-sig"))
    status, out, _ = run("pig", "compare", f"{tmp_path / 'my pig.py'}:můj")
    rows = [re.findall(r"\S+%", line) for line in out.splitlines()[2:]]
    assert (status, rows[4]) == (0, rows[0])
    assert [rows[0][0], rows[1][0], rows[3][0], rows[3][3]] == [
        "53.47%",
        "57.86%",
        "57.15%",
        "53.06%",
    ]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def other(): pass", "has no function 'mine'; it has: other"),
        ("def mine(own, opponent, turn):\n  return 1 / own", "line 2: ZeroDivisionError"),
        ("def mine(turn): pass", "TypeError: mine() takes 1 positional argument"),
        ("def mine(", "SyntaxError"),
        ("raise SystemExit(0)", "line 1: SystemExit"),
        ("raise ValueError('\\x1b[2J\\n')", r"ValueError: \x1b[2J"),
    ],
)
def test_a_faulty_strategy_file_gets_one_line(run, tmp_path, source, message):
    (tmp_path / "pig.py").write_text(source)
    status, out, err = run("pig", "compare", f"{tmp_path / 'pig.py'}:mine")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_pig_play_to_the_end_and_to_the_end_of_input(run):
    status, out, _ = run("pig", "play", "--opponent", "human", "--goal", 9, stdin="r\n" * 500)
    assert (status, bool(re.search(r"Player [12] wins, ", out))) == (0, True)
    status, out, err = run("pig", "play", "--opponent", "hold_at_25")
    assert (status, err) == (0, "")
    assert out.startswith("Pig to 100. Computer is hold_at(25).")
    assert out.endswith("Game abandoned.\n")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_leaves_pig_cleanly():
    code = (
        "import signal as s, snakes.cli as c; s.signal(s.SIGINT, s.default_int_handler); c.main()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-uc", code, "pig", "play"], **pipes) as game:
        while game.stdout.read(1) not in (b"]", b""):
            pass
        game.send_signal(signal.SIGINT)
        assert (game.wait(60), game.stderr.read()) == (130, b"")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("play 20", "Missing argument 'K'"),
        ("play twenty 5", "'LENGTH'"),
        ("play 20 0", "k must be at least 1, got 0"),
        ("play -3 5", "length must be from 1 to 1000000, got -3"),
        ("simulate 20 5 --gmaes 9", "--gmaes"),
        ("pig advise 0 -1 0", "opponent must be from 0 to 99, got -1"),
        ("play 1000 5", "5.3e21"),
        ("simulate 13 1", "can never end"),
        ("simulate 20 5 --games 0", "--games"),
        ("simulate 20 5 --seed -1", "--seed"),
        (f"simulate 2 5 --games {2**56}", "allocate"),
        ("exact 2000000 5", "length must be from 1 to 1000000"),
        ("pig advise 95 0 5", "already won"),
        ("pig play --opponent nobody", "a strategy must be optimal"),
        ("pig compare missing.py:mine", "there is no file missing.py"),
        ("pig compare --goal 0", "goal must be from 1 to 1000"),
        ("dance", "dance"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, message):
    status, out, err = run(*arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
