"""The `snakes pig` commands, and what all commands share."""

import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from snakes import pig
from support.process import python

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX signal or shell")


def table_and_ranking(out):
    table, ranking = out.split("\n\n")
    rows = [re.findall(r"\S+%", line) for line in table.splitlines()[2:]]
    return rows, [line.split() for line in ranking.splitlines()[1:]]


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


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def other(): pass", "has no function 'mine'; it has: other"),
        ("def mine(own, opponent, turn):\n  return 1 / own", "line 2: ZeroDivisionError"),
        ("def mine(turn): pass", "TypeError: mine() takes 1 positional argument"),
        ("def mine(", "SyntaxError"),
        ("N = input()\ndef mine(own, opponent, turn): return N", "line 1: it asks for input"),
        ("def mine(own, opponent, turn): return input()", "line 1: it asks for input"),
        ("raise SystemExit(0)", "line 1: SystemExit"),
        ("raise ValueError('\\x1b[2J\\n')", r"ValueError: \x1b[2J"),
    ],
)
def test_a_faulty_strategy_file_costs_one_line_and_its_own_row(run, tmp_path, source, message):
    (tmp_path / "pig.py").write_text(source)
    others = "hold_at_2", "--goal", 9
    status, out, err = run("pig", "compare", f"{tmp_path / 'pig.py'}:mine", *others)
    assert (status, out, err.count("\n")) == (2, run("pig", "compare", *others)[1], 1)
    assert message in err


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


def test_a_forgotten_return_gets_a_warning_that_names_the_file(run, tmp_path):
    (tmp_path / "a.py").write_text("def f(own, opponent, turn): turn < 20")
    status, out, err = run("pig", "compare", f"{tmp_path / 'a.py'}:f", "--goal", 30)
    assert (status, len(table_and_ranking(out)[0]), err.count("\n")) == (0, 5, 1)
    assert "a.py: warning: f always holds" in err


STUDENTS = Path(__file__).parents[1] / "data" / "strategies"
DECIDE = "def decide(own, opponent, turn):\n  return turn < 20\n"


def is_hold_at_20(out):
    rows, _ = table_and_ranking(out)
    return rows[4] == rows[0]


@pytest.mark.parametrize(
    ("file", "options", "is_right", "message"),
    [
        ("enum", [], True, ""),
        ("action_functions", [], True, ""),
        ("prints", [], True, ""),
        ("whole_game", [], True, "line 5: it asks for input, so that statement was skipped"),
        ("one_return", [], False, "warning: decide always holds, because .* None"),
        ("order", [], False, r"warning: .*\(own, opponent, turn\).*--arguments turn,own,opponent"),
        ("order", ["--arguments", "turn,own,opponent"], True, ""),
        ("enum", ["--arguments", "turn, own, opponent"], False, "--arguments own,opponent,turn"),
    ],
)
def test_strategies_as_students_write_them(run, file, options, is_right, message):
    status, out, err = run(
        "pig", "compare", f"{STUDENTS}/pig_{file}.py:decide", "--goal", 30, *options
    )
    assert (status, is_hold_at_20(out), err.count("\n")) == (0, is_right, bool(message))
    assert out.startswith("Pig to 30")
    assert re.search(message, err)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("name = input()\n" + DECIDE, "line 1: it asks for input"),
        (DECIDE + "while True:\n  try: n = int(input())\n  except: pass", "asks for input"),
        (DECIDE + "import sys\nfor line in sys.stdin: pass", "asks for input"),
        (DECIDE + "import time\nwhile True: print('.' * 99999); time.sleep(9)", "without end"),
        (DECIDE + "print('Bye')\nexit()", "line 4: SystemExit"),
        ("import a_missing_library, time\ntime.sleep(99)\n" + DECIDE, "ModuleNotFoundError"),
        (DECIDE + "if __name__ == '__main__': input()", ""),
        (
            "from __future__ import annotations\nimport dataclasses\n"
            "@dataclasses.dataclass\nclass A:\n  a: Later\n" + DECIDE,
            "",
        ),
        (
            "T = {}\ndef decide(own, opponent, turn): return T.get(turn, False)\n"
            "def learn():\n  for t in range(20): T[t] = not decide(0, 0, t)\nlearn()",
            "",
        ),
    ],
)
def test_a_file_may_do_more_than_define_its_function(run, tmp_path, source, message):
    (tmp_path / "a.py").write_text(source)
    before = input, time.sleep
    status, out, err = run("pig", "compare", f"{tmp_path / 'a.py'}:decide", "--goal", 30)
    assert (status, is_hold_at_20(out), err.count("\n")) == (0, True, bool(message))
    assert message in err
    assert (input, time.sleep) == before


def test_a_function_may_take_fewer_arguments_or_the_goal(run, tmp_path):
    (tmp_path / "a.py").write_text("def f(goal, turn): return turn < goal - 10")
    command = "pig", "compare", f"{tmp_path / 'a.py'}:f", "--goal", 30
    assert "--arguments" in run(*command)[2]
    assert is_hold_at_20(run(*command, "--arguments", "goal,turn")[1])


def test_a_method_is_named_through_its_object(run, tmp_path):
    source = "class Bot:\n  def f(self, own, opponent, turn): return turn < 20\nbot = Bot()"
    (tmp_path / "a.py").write_text(source)
    assert is_hold_at_20(run("pig", "compare", f"{tmp_path / 'a.py'}:bot.f", "--goal", 30)[1])
    for name, cure in [("Bot", "bot.method"), ("Bot.f", "bot.f")]:
        err = run("pig", "compare", f"{tmp_path / 'a.py'}:{name}", "--goal", 3)[2]
        assert err.endswith(f"put bot = Bot() in the file, and name {cure}\n")


def test_a_goal_left_at_100_gets_a_warning_until_it_is_passed(run, tmp_path):
    (tmp_path / "a.py").write_text("def f(own, opponent, turn, goal=100): return turn < goal - 10")
    command = "pig", "compare", f"{tmp_path / 'a.py'}:f", "--goal", 30
    assert "f is not told that the goal is 30" in run(*command)[2]
    _, out, err = run(*command, "--arguments", "own,opponent,turn,goal")
    assert (is_hold_at_20(out), err) == (True, "")


def test_an_error_without_a_message_is_just_named(run, tmp_path):
    (tmp_path / "a.py").write_text("def f(own, opponent, turn): assert False")
    err = run("pig", "compare", f"{tmp_path / 'a.py'}:f", "--goal", 3)[2]
    assert err.endswith("line 1: AssertionError\n")


def test_ctrl_c_tells_which_file_was_running(run, tmp_path):
    (tmp_path / "a.py").write_text(DECIDE + "raise KeyboardInterrupt")
    status, _, err = run("pig", "compare", f"{tmp_path / 'a.py'}:decide", "--goal", 3)
    assert (status, err.strip()) == (130, f"snakes: stopped in {tmp_path / 'a.py'}, line 3")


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
    assert len({len(row) for row in shown.stdout.splitlines()[1:7]}) == 1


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


@pytest.mark.parametrize("command", ["", "check", "pig", "pig compare"])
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
        ("play --opponent missing.py:mine", "there is no file missing.py"),
        ("compare --arguments turn,turn,own", "--arguments must be some of own, opponent"),
        ("play --arguments mine", "--arguments must be"),
        ("advise 0 0 0 --rules coin", "--rules must be one of classic, piglet, two_dice"),
        ("compare --rules two_dice --goal 1000", "wipe-outs"),
        ("compare --goal 0", "goal must be from 1 to 1000"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, arguments, message):
    status, out, err = run("pig", *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
