"""The `snakes pig` commands, and what all commands share."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from snakes import pig
from support.process import python

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX signal or shell")


def table_and_ranking(out):
    ranking, table = out.split("\n\n")
    rows = [re.findall(r"\S+%", line) for line in table.splitlines()[2:]]
    return rows, [line.split() for line in ranking.splitlines()[2:]]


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
    rows, _ = table_and_ranking(out)
    assert (status, rows[4]) == (0, rows[0])
    assert [rows[0][0], rows[1][0], rows[3][0], rows[3][3]] == [
        "53.47%",
        "57.86%",
        "57.15%",
        "53.06%",
    ]


def test_a_faulty_strategy_file_costs_one_line_and_its_own_row(run, tmp_path):
    (tmp_path / "pig.py").write_text("def mine(turn): raise ValueError('\\x1b[2J')")
    others = "hold_at_2", "--goal", 9
    status, out, err = run("pig", "compare", f"{tmp_path / 'pig.py'}:mine", "no.py:f", *others)
    assert (status, out, err.count("\n")) == (2, run("pig", "compare", *others)[1], 2)
    assert (
        r"pig.py:mine: mine stopped at own=0, opponent=0, turn=1: line 1: ValueError: \x1b" in err
    )


def test_the_baseline_can_be_left_out(run):
    _, ranking = table_and_ranking(run("pig", "compare", "hold_at_2", "chase", "--no-baseline")[1])
    assert [line[1] for line in ranking] == ["chase", "hold_at_2"]


def test_the_ranking_averages_both_seats_and_lets_equals_share_a_place(run):
    rows, ranking = table_and_ranking(run("pig", "compare", "hold_at20")[1])
    chances = [[float(cell.rstrip("%")) for cell in row] for row in rows]
    assert [line[:2] for line in ranking] == [
        ["1", "optimal"],
        ["2", "keep_pace"],
        ["3", "chase"],
        ["4", "hold_at_20"],
        ["4", "hold_at20"],
    ]
    wins = sum(chances[3][other] + 100 - chances[other][3] for other in (0, 1, 2, 4))
    assert float(ranking[0][2].rstrip("%")) == pytest.approx(wins / 8, abs=0.01)


@pytest.mark.parametrize("preset", ["classic", "piglet", "two_dice", "one_scores_one"])
def test_every_command_takes_each_preset(run, preset):
    game = {"goal": 12, "rules": getattr(pig.Rules, preset)()}
    options = "--goal", 12, "--rules", preset.upper().replace("_", "-")
    compared = pig.compare(pig.fastest(**game), pig.hold_at(3))
    assert run("pig", "compare", "fastest", "hold_at_3", *options) == (0, f"{compared}\n", "")
    chance = f"{pig.advise(4, 7, 5, **game).win_if_roll:.2%} if you roll"
    assert chance in run("pig", "advise", 4, 7, 5, *options)[1]
    chance = f"{pig.advise(0, 0, 0, **game).win_if_roll:.2%} if you roll"
    assert chance in run("pig", "play", *options, stdin="?\nq\n")[1]


def test_each_file_gets_its_own_neighbours(run, tmp_path):
    for limit in (5, 9):
        (folder := tmp_path / str(limit)).mkdir()
        (folder / "limits.py").write_text(f"LIMIT = {limit}")
        (folder / "a.py").write_text(
            "def f(own, opponent, turn):\n  from limits import LIMIT\n  return turn < LIMIT"
        )
    files = [f"{tmp_path / folder / 'a.py'}:f" for folder in "59"]
    rows, _ = table_and_ranking(
        run("pig", "compare", *files, "hold_at_5", "hold_at_9", "--goal", 30)[1]
    )
    assert rows[4:6] == rows[6:]


def test_a_file_cannot_import_a_classmates_bot(run, tmp_path):
    (tmp_path / "mala.py").write_text("def f(turn): return turn < 5")
    (tmp_path / "novak.py").write_text("import mala\ndef f(turn): return mala.f(turn)")
    novak = tmp_path / "novak.py"
    status, _, err = run("pig", "compare", novak, f"{novak}:f", "--goal", 3)
    assert (status, err.count("it needs mala")) == (2, 2)


STUDENTS = Path(__file__).parents[1] / "data" / "strategies"


def is_hold_at_20(out):
    rows, _ = table_and_ranking(out)
    return rows[4] == rows[0]


def test_the_options_say_how_to_read_a_file(run, tmp_path):
    (tmp_path / "a.py").write_text("def f(a, b): return b >= a - 10")
    command = "pig", "compare", tmp_path / "a.py", "--goal", 30
    status, _, err = run(*command)
    assert (status, "as in --arguments turn,opponent" in err) == (2, True)
    status, out, err = run(*command, "--arguments", "goal,turn", "--true-means", "hold")
    assert (status, is_hold_at_20(out), err) == (0, True, "")


@pytest.mark.parametrize("command", [["compare"], ["play", "--opponent"], ["tournament"]])
def test_a_file_reaches_nothing_unless_it_is_trusted(run, tmp_path, command):
    trace, file = tmp_path / "trace", tmp_path / "a.py"
    file.write_text(f"open({str(trace)!r}, 'w').close()\ndef f(turn): return turn < 5")
    status = run("pig", *command, file, "--goal", 9, stdin="q\n")[0]
    assert (status, trace.exists()) == (0, False)
    status = run("pig", *command, file, "--goal", 9, "--trust", stdin="q\n")[0]
    assert (status, trace.exists()) == (0, True)


def test_a_random_file_plays_as_the_game_goes_and_a_seed_repeats_it(run, tmp_path):
    (tmp_path / "a.py").write_text("import random\ndef f(turn): return random.random() < 0.5")
    command = "pig", "play", "--opponent", tmp_path / "a.py", "--goal", 30, "--seed", 1
    status, out, err = game = run(*command, stdin="h\n" * 500)
    assert (status, err, "Computer wins" in out) == (0, "", True)
    assert run(*command, stdin="h\n" * 500) == game


def test_a_file_that_would_be_misread_does_not_play(run):
    status, out, err = run("pig", "play", "--opponent", STUDENTS / "should_hold.py", "--goal", 30)
    assert (status, out, err.endswith("--true-means hold\n")) == (2, "", True)


def test_a_human_can_type_after_a_file_was_refused_input(run):
    opponent = f"{STUDENTS}/pig_whole_game.py:decide"
    _, out, _ = run("pig", "play", "--opponent", opponent, "--goal", 30, stdin="h\nq\n")
    assert "You hold. Total 0." in out


def test_a_letter_that_the_code_page_lacks_is_spelled_out(tmp_path):
    (tmp_path / "Muñoz.py").write_text("def plan(own, opponent, turn): return turn < 9")
    plan = f"{tmp_path / 'Muñoz.py'}:plan"
    shown = python("-m", "snakes", "pig", "compare", plan, "--goal", 9, PYTHONIOENCODING="cp1250")
    assert (shown.returncode, shown.stderr) == (0, "")
    assert r"Mu\xf1oz.py:plan" in shown.stdout
    assert len({len(row) for row in shown.stdout.splitlines()[-6:]}) == 1


def test_pig_play_to_the_end_and_to_the_end_of_input(run):
    status, out, _ = run("pig", "play", "--opponent", "human", "--goal", 9, stdin="r\n" * 500)
    assert (status, bool(re.search(r"Player [12] wins, ", out))) == (0, True)
    status, out, err = run("pig", "play", "--opponent", "hold_at_25")
    assert (status, err) == (0, "")
    assert out.startswith("Pig to 100. Computer is hold_at(25).")
    assert out.endswith("Game abandoned.\n")


def test_q_leaves_a_game(run):
    status, out, err = run("pig", "play", stdin="q\nr\n")
    assert (status, out.count("Roll or hold?"), err) == (0, 1, "")
    assert out.endswith("Game abandoned.\n")


@posix
def test_closed_input_abandons_a_game():
    command = ["sh", "-c", '"$0" -m snakes pig play <&-', sys.executable]
    game = subprocess.run(command, capture_output=True, text=True)
    assert (game.returncode, game.stderr) == (0, "")
    assert game.stdout.endswith("Game abandoned.\n")


@posix
def test_ctrl_c_leaves_pig_cleanly():
    code = (
        "import signal as s, snakes.cli as c; s.signal(s.SIGINT, s.default_int_handler); c.main()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-uc", code, "pig", "play"], **pipes) as game:
        while game.stdout.read(1) not in (b"]", b""):
            pass
        game.send_signal(signal.SIGINT)
        # Python does not see a signal that comes between its prompt and its read until that ends.
        _, errors = game.communicate(b"\n")
    assert (game.returncode, errors) == (130, b"")


@pytest.mark.parametrize("command", ["", "check", "pig", "pig compare", "pig tournament"])
def test_help_shows_no_value_for_a_flag_and_cuts_no_line(run, command):
    status, out, _ = run(*command.split(), "--help")
    assert status == 0
    assert re.search(r"--help +Show this message", out)
    assert not re.search(r"bool|[a-z]\.\.\.", out)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("advise 0 -1 0", "opponent must be from 0 to 99, got -1"),
        ("advise 95 0 5", "already won"),
        ("play --opponent nobody", "a strategy must be optimal"),
        ("play --opponent missing.py:mine", "missing.py:mine: there is no such file"),
        ("compare --arguments turn,turn,own", "--arguments must be some of own, opponent"),
        ("play --arguments mine", "--arguments must be"),
        ("advise 0 0 0 --rules coin", "--rules must be one of classic, piglet, two_dice"),
        ("compare --rules two_dice --goal 1000", "wipe-outs"),
        ("compare --true-means yes", '--true-means must be "roll" or "hold"'),
        ("compare chase --no-baseline", "it takes two strategies, got 1"),
        ("tournament missing.zip", "missing.zip"),
        ("tournament . --function a-b", "function must be a name"),
        ("tournament . --decimal-comma", "needs --csv"),
        ("compare --goal 0", "goal must be from 1 to 1000"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, message):
    status, out, err = run("pig", *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
