"""A beginner's function as a strategy."""

import dataclasses
import enum
import functools
import itertools
import pickle
import random
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest

from snakes import pig
from snakes.common import progress
from snakes.pig.strategies import as_strategy
from support.closeness import close

HOLD_AT_20 = pig.hold_at(20)


def roll():
    pass


def hold_turn():
    pass


class RollAction:
    pass


@dataclasses.dataclass
class Bank:
    pass


@dataclasses.dataclass
class Roll:
    again: bool


def chance_to_30(player):
    return pig.win_probability(player, HOLD_AT_20, goal=30)


def answering(low, high):
    def mine(own, opponent, turn):
        return low if turn < 20 else high

    return mine


def test_a_function_has_the_published_chance():
    assert pig.win_probability(answering(True, False), HOLD_AT_20) == close(0.5346983261654303)


@pytest.mark.parametrize(
    "answers",
    [
        ("roll", "hold"),
        ("ROLL", " Hold\n"),
        (np.str_("Roll"), np.str_("hOLD")),
        (True, "hold"),
        ("r", "h"),
        ("Roll", "Stopp"),
        (True, None),
        ("roll", ""),
        ("Roll again!", "end turn"),
        ("y", "n"),
        ("True", "False"),
        ("1", "0"),
        ("házet", "držet"),
        ("Hoď kostkou", "STŮJ"),
        ("ano", "ne"),
        (1, 0),
        (1.0, 0.0),
        (np.True_, np.False_),
        (np.array(True), np.array([0])),
        enum.Enum("Move", {"ROLL": "roll", "HOLD": "hold"}),
        enum.Enum("Move", "CONTINUE STOP"),
        enum.IntEnum("Move", {"ROLL": 0, "HOLD": 1}),
        enum.Flag("Move", "ROLL HOLD"),
        enum.StrEnum("Tah", {"PRVNI": "hrát", "DRUHY": "konec"}),
        enum.Enum("Mood", {"BOLD": True, "SHY": False}),
        (roll, hold_turn),
        (RollAction, Bank),
        (RollAction(), Bank()),
        (SimpleNamespace(name="roll"), SimpleNamespace(name="hold")),
    ],
    ids=lambda answers: ascii(list(answers)).partition(" at 0x")[0],
)
def test_an_answer_whose_meaning_is_plain_is_read(dice, answers):
    mine = answering(*answers)
    assert chance_to_30(mine) == chance_to_30(HOLD_AT_20)
    dice(6, 6, 6, 2, 1, 5)
    assert pig.play(mine, HOLD_AT_20, goal=25) == 0


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ((None, None), "returned None at own=0, opponent=0, turn=1,.* return missing"),
        ((None, "hold"), "returned None at own=0, opponent=0, turn=1,"),
        ((20, 20), "returned 20 at .* turn < 20"),
        ((1, 2), "returned 2 at own=0, opponent=0, turn=20,"),
        ((1, -1), "returned -1"),
        (("1", "-1"), "returned '-1'"),
        ((0.9, 0), "returned 0.9"),
        (("\udcff", ""), "returned .*udcff"),
        (("roll", "stop rolling"), "returned 'stop rolling'"),
        (("don't hold", "hold"), "returned .don't hold"),
        (("h", "s"), "'h', and 's' at own=0, opponent=0, turn=20, both mean hold"),
        (("h", False), "both mean hold"),
        (enum.IntEnum("Mood", {"BOLD": 0, "SHY": 1}), "returned <Mood.SHY: 1>"),
        ((Roll(True), Roll(False)), r"returned Roll\(again=True\)"),
        (((True, "on"), (False, "off")), r"returned \(True, 'on'\)"),
        ((HOLD_AT_20, HOLD_AT_20), r"returned hold_at\(20\)"),
        ((np.array([1, 1]), False), "returned array"),
    ],
    ids=ascii,
)
def test_any_other_answer_is_refused_with_its_position(answers, message):
    with pytest.raises(ValueError, match=f"mine.*{message}"):
        chance_to_30(answering(*answers))


@pytest.mark.parametrize(
    "function",
    [
        lambda own, opponent, turn: turn < 20 or (None if own < 5 else False),
        lambda own, opponent, turn: turn < 20 or (None if own < 5 else ""),
        # The return is missing from the line that looks at the turn score.
        lambda own, opponent, turn: opponent > 25 or None,
    ],
)
def test_none_holds_only_where_it_is_the_one_way_to_end_a_turn(function):
    with pytest.raises(ValueError, match="neither roll nor hold"):
        chance_to_30(function)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (answering(None, None), "returned None"),
        (answering("maybe", False), "returned 'maybe' at own=0, opponent=0, turn=[2-6],"),
        (lambda a, pot, b: True, "what its parameter a stands for"),
    ],
)
def test_a_game_refuses_too(function, message):
    random.seed(1)
    with pytest.raises(ValueError, match=message):
        pig.play(function, function, goal=30)


def test_an_answer_that_changes_is_read_afresh():
    move = SimpleNamespace()

    def mine(own, opponent, turn):
        move.name = "roll" if turn < 20 else "hold"
        return move

    assert chance_to_30(mine) == chance_to_30(HOLD_AT_20)


# Each role counts in a way of its own, so that any mix-up changes the table.
RULE = "{turn} < 4 + {own} // 2 + {opponent} // 5 + {goal} // 10"


def table_of(player):
    return as_strategy("player", player, 30).table()


def expected_table(own=None, opponent=None, goal=100):
    owns, opponents, turns = np.indices((30, 30, 30))
    limits = 4 + (owns // 2 if own else 0) + (opponents // 5 if opponent else 0) + goal // 10
    return (turns < limits) & (owns + turns < 30)


@pytest.mark.parametrize(
    ("parameters", "roles"),
    [
        ("i, j, k", "i j k"),
        ("turn_total, my_total, their_total", "my_total their_total turn_total"),
        ("score, turnScore, oppScore", "score oppScore turnScore"),
        ("turn, player_score, opponent", "player_score opponent turn"),
        ("opponent_score, my_score, my_turn_score", "my_score opponent_score my_turn_score"),
        ("myscore, roundtotal, enemy", "myscore enemy roundtotal"),
        ("body_v_kole, moje_skóre, skóre_soupeře", "moje_skóre skóre_soupeře body_v_kole"),
        ("score, other_score, current", "score other_score current"),
        ("computer_score, player_score, round_score", "computer_score player_score round_score"),
        ("my_total, their_total, my_points", "my_total their_total my_points"),
        ("TurnScore, OpponentScore", "- OpponentScore TurnScore"),
        ("turn", "- - turn"),
        ("turn, turn_limit=20, debug=False", "- - turn"),
        ("turn, own=0, opponent=None", "own opponent turn"),
        ("turn, cache=(), opponent=0", "- opponent turn"),
        ("*, turn, own", "own - turn"),
        ("turn, /, own, **options", "own - turn"),
        ("own, turn, goal", "own - turn goal"),
        ("a, b, c, goal", "a b c goal"),
        ("own, opponent, turn, winning_score=100", "own opponent turn winning_score"),
        ("own, opponent, turn, limit=20, target=100.0", "own opponent turn target"),
        ("own, turn, points_to_win=100", "own - turn points_to_win"),
        ("turn, *, goal=100", "- - turn goal"),
        ("*at", "at[0] at[1] at[2]"),
    ],
)
def test_a_function_is_given_what_its_names_ask_for(parameters, roles):
    own, opponent, turn, *goal = (name.strip("-") for name in roles.split())
    rule = RULE.format(own=own or 0, opponent=opponent or 0, turn=turn, goal=[*goal, 100][0])
    function = eval(f"lambda {parameters}: {rule}")
    assert np.array_equal(table_of(function), expected_table(own, opponent, 30 if goal else 100))


@pytest.mark.parametrize(
    ("parameters", "doubt"),
    [
        ("a, pot, b", "parameter a "),
        ("a, b", "parameter a "),
        ("turn_score, total_score", "parameter total_score "),
        ("turn, opponent, limit", "parameter limit "),
        ("turn, target", "parameter target "),
        ("turn, score2=0", "parameter score2 "),
        ("own, turn, opponent=80", "parameter opponent "),
        ("own, opponent, turn_number", "parameter turn_number "),
        ("own, opponent, rolls", "parameter rolls "),
        ("turn, distance_to_goal", "parameter distance_to_goal "),
        ("own, opponent, turn, extra", "parameter extra "),
        ("own, opponent, turn, limit=100", "whether limit=100 is the goal, which is 30"),
        ("own, opponent, turn, turn_target=100", "whether turn_target=100 is the goal"),
        ("", "takes neither"),
    ],
)
def test_names_that_leave_a_doubt_are_refused_before_any_question(parameters, doubt):
    function = eval(f"lambda {parameters}: 1 / 0")
    with pytest.raises(ValueError, match=rf"{doubt}.*own=0.*pig.strategy\(function, arguments="):
        chance_to_30(function)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda a, b, c: a < 20, "no notice.* rolls at own=0, .* holds at own=20, .*arguments="),
        (lambda own, opponent, turn: turn >= 20, 'at own=0, opponent=0, turn=20.*means="hold"'),
        (lambda own, turn: turn >= 9 and own + turn < 27, "holds on low turn scores"),
        (lambda turn: "hold" if turn < 20 else "roll", "holds on low turn scores"),
    ],
)
def test_choices_that_no_player_would_make_are_refused_unless_vouched_for(function, message):
    with pytest.raises(ValueError, match=message):
        chance_to_30(function)
    assert table_of(pig.strategy(function))[0, 0, 20]


@pytest.mark.parametrize(
    "function",
    [
        lambda own, opponent, turn: True,
        lambda own, opponent, turn: np.False_,
        lambda own, opponent, turn: opponent > own,
        lambda own, opponent, turn: (own + turn) % 3 > 0,
        lambda own, opponent, turn: turn in range(2, 20),
        lambda own, opponent, turn, turn_limit=20, *, goal=25: turn < min(turn_limit, goal - 10),
        lambda own, opponent, turn, target=20: turn < target,
        functools.partial(lambda own, opponent, turn, goal=100: turn < goal - 10, goal=25),
        functools.partial(lambda turn_limit, me, you, pot: pot < turn_limit, 20),
    ],
)
def test_an_ordinary_function_is_read_as_it_answers(function):
    for own, opponent, turn in zip(*np.nonzero((table := table_of(function)) | True), strict=True):
        if turn and own + turn < 30:
            assert table[own, opponent, turn] == function(own, opponent, turn)


def should_hold(points, lead=100):
    return points >= 20


@pytest.mark.parametrize(
    "answers", [(False, True), (0, 1), ("no", "yes"), (None, True), ("r", "h")]
)
def test_true_may_mean_hold(answers):
    mine = pig.strategy(answering(*answers), true_means="hold")
    assert chance_to_30(mine) == chance_to_30(HOLD_AT_20)


@pytest.mark.parametrize(
    "arguments", ["turn,goal, opponent own", ["turn", "goal", "opponent", "own"]]
)
def test_stated_arguments_overrule_the_names(arguments):
    rule = RULE.format(turn="own", goal="b", opponent="turn", own="d")
    mine = pig.strategy(eval(f"lambda own, b, turn, *, d, limit=100: {rule}"), arguments)
    assert np.array_equal(table_of(mine), expected_table(True, True, 30))


def test_a_vouched_function_can_be_called_pickled_and_played(dice):
    mine = pickle.loads(pickle.dumps(pig.strategy(should_hold, "turn", true_means="hold")))
    assert (repr(mine), mine(0, 0, 19), mine(0, 0, 20)) == ("should_hold", True, False)
    dice(6, 6, 6, 2, 1, 5)
    assert pig.play(mine, HOLD_AT_20, goal=25) == 0


@pytest.mark.parametrize(
    ("given", "error", "message"),
    [
        ({"function": 20}, TypeError, "function must be a function"),
        ({"function": HOLD_AT_20}, TypeError, "a strategy already"),
        ({}, ValueError, "parameter points "),
        ({"arguments": "turn,turn"}, ValueError, "each once"),
        ({"arguments": ""}, ValueError, "arguments must be"),
        ({"arguments": {"turn"}}, TypeError, "arguments must be"),
        ({"arguments": "own,opponent,turn"}, ValueError, "cannot take the 3 arguments"),
        ({"true_means": True}, ValueError, "true_means must be"),
    ],
)
def test_strategy_refuses_at_once(given, error, message):
    with pytest.raises(error, match=message):
        pig.strategy(**{"function": should_hold} | given)


def test_a_slow_function_gets_a_bar_even_if_it_prints(capsys, monkeypatch):
    def loud(turn):
        print("Thinking", file=sys.stderr)
        return turn < 20

    monkeypatch.setattr(progress, "_SECONDS_BEFORE_SHOWING", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    chance_to_30(loud)
    assert "/26.1k" in capsys.readouterr().err  # Twice 30 * 30 * 29 / 2.


@pytest.mark.parametrize("stream", ["out", "err"])
@pytest.mark.parametrize("end", ["\n", " "])
def test_only_the_first_lines_of_a_function_that_prints_show(capsys, stream, end):
    def loud(own, opponent, turn):
        print("Thinking", end=end, flush=True, file=getattr(sys, f"std{stream}"))
        return turn < 20

    before = sys.stdout, sys.stderr
    assert chance_to_30(loud) == chance_to_30(HOLD_AT_20)
    shown = getattr(capsys.readouterr(), stream)
    assert shown.startswith(f"Thinking{end}" * 5)
    assert shown.splitlines()[-1].startswith("... loud is asked about every position")
    assert (len(shown) < 500, sys.stdout, sys.stderr) == (True, *before)


def test_another_thread_may_print_meanwhile(capsys):
    def loud(own, opponent, turn):
        print("Thinking")
        if (own, opponent, turn) == (1, 2, 3):
            (other := threading.Thread(target=print, args=["Elsewhere"])).start()
            other.join()
        return turn < 20

    chance_to_30(loud)
    assert capsys.readouterr().out.endswith("left out.\n" + "Elsewhere\n" * 2)


CHANCE, CALLS = random.Random(1), itertools.count()


def remembering(index):
    """It is bolder just after that argument has leapt, which it never does when asked in order."""
    last = [0]

    def mine(*position):
        has_leapt, last[0] = position[index] > last[0] + 1, position[index]
        return position[2] < 20 + has_leapt

    return mine


@pytest.mark.parametrize(
    "function",
    [
        lambda own, opponent, turn: CHANCE.random() < 0.99,
        lambda own, opponent, turn: (
            turn < 20 or (own == 7 and turn == 31 and CHANCE.random() < 0.5)
        ),
        lambda own, opponent, turn: next(CALLS) % 4 > 0,
        *map(remembering, range(3)),
    ],
)
def test_a_function_that_changes_its_mind_is_refused_even_if_vouched_for_but_may_play(function):
    with pytest.raises(ValueError, match=r"both rolled and held at own=\d+, opponent=\d+, turn="):
        pig.simulate(pig.strategy(function), HOLD_AT_20, 1, goal=40)
    assert pig.play(function, HOLD_AT_20, goal=40) in (0, 1)


@pytest.mark.parametrize("goal", [1, 2, 3, 12, 50])
def test_a_function_is_asked_about_each_position_twice_but_not_on_0(goal):
    asked = []

    def timid(*position):
        asked.append(position)
        return False

    chance = pig.win_probability(timid, timid, goal=goal)
    assert chance == pig.win_probability(pig.hold_at(1), pig.hold_at(0), goal=goal)
    positions = [at for at in np.ndindex(goal, goal, goal) if at[2] > 0 and at[0] + at[2] < goal]
    assert asked[: len(positions)] == sorted(asked[len(positions) :]) == positions


def test_too_many_games_are_refused_with_a_recipe_before_a_function_is_asked():
    with pytest.raises(MemoryError, match=r"1,000,000,000,000,000,000 games .* pieces.*pig\.sim"):
        pig.simulate(lambda *position: pytest.fail("asked"), HOLD_AT_20, 10**18)


def test_an_error_in_a_function_reaches_the_user_as_it_is():
    error = KeyError("mine")

    def faulty(own, opponent, turn):
        raise error

    with pytest.raises(KeyError) as raised:
        pig.simulate(HOLD_AT_20, faulty, 10)
    assert raised.value is error
