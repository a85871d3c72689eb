"""Boards as JSON, as programs write them and as people type and save them."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakes import Board, Die
from support import cases, spellings

TYPED = '{"length": 30, "jumps": {"3": 22}, "die": {"faces": 6, "again": true}}'


def test_the_keys_are_the_constructors():
    assert json.loads(Board(9, {8: 2}, die=Die.weighted({2: 1, 3: 2})).to_json()) == {
        "length": 9,
        "jumps": {"8": 2},
        "start": 0,
        "die": {"weights": {"2": 1, "3": 2}, "explode": False, "again": False},
        "overshoot": "stay",
    }
    assert Board.from_json('{"length": 30}') == Board(30)
    assert Board.from_json('{"length": 9, "jumps": [[8, 2], [9, 9]]}') == Board(9, {8: 2})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_notepad_saves_it(encoding):
    saved = TYPED.replace(", ", ",\r\n").encode(encoding)
    assert Board.from_json(saved) == Board(30, {3: 22}, die=Die(again=True))
    assert Board.from_json("\ufeff" + TYPED) == Board.from_json(saved)


@pytest.mark.parametrize(
    ("name", "jumps"),
    [
        ("named", {3: 22}),
        ("snakes_ladders", {3: 22, 11: 26, 17: 4, 27: 1}),
        ("start_end", {3: 22, 17: 4}),
    ],
)
def test_files_as_other_programs_keep_them(name, jumps):
    path = cases.DATA / "typed_boards" / f"board_{name}.json"
    assert Board.from_json(path.read_bytes()) == Board(30, jumps)


@given(cases.boards(dice=cases.ANY_DIE), st.randoms(use_true_random=True))
def test_every_spelling_of_a_board_gives_that_board(board, generator):
    for _ in range(5):
        text = spellings.board_file(board, generator)
        assert Board.from_json(text) == board, text


def test_true_for_1_as_0_2_0_read_it():
    text = '{"length": 9, "start": true, "die": {"weights": {"1": true, "2": false}}}'
    assert Board.from_json(text) == Board(9, start=1, die=Die.weighted({1: 1, 2: 0}))


def test_the_largest_file_that_can_be_written_is_within_the_limit():
    board = Board(10**6, dict.fromkeys(range(999_000, 10**6), 10**6))
    a_thousandth = len(board.to_json().replace("\n", "\r\n").encode("utf-16"))
    assert 1000 * a_thousandth < 50_000_000
    with pytest.raises(ValueError, match="at most 50 MB"):
        Board.from_json(bytes(50_000_001))


@pytest.mark.parametrize(("name", "error"), [("board.json", ValueError), (Path("b"), TypeError)])
def test_a_files_name_gets_the_way_to_read_it(name, error):
    with pytest.raises(error, match=r"text.* Read a file first, .*\.read_bytes\(\)"):
        Board.from_json(name)


def with_length(rest):
    return f'{{"length": 30, {rest}}}'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a board must be JSON"),
        ('{"length": 30,\n"jumps": {3: 22}}', "double quotes: line 2"),
        ("[" * 100_000, "a board must be JSON"),
        (b"\xff", "a board must be JSON"),
        ("[30]", "a board must be a JSON object"),
        ("{}", 'needs a "length"'),
        ('{"Length": 30}', 'no key "Length". Did you mean "length"?'),
        ('{"length": 6.5}', '"length" must be a whole number, got 6.5'),
        ('{"length": "6.5"}', '"length" must be a whole number, got "6.5"'),
        ('{"length": "1.000"}', '"length" must be a whole number, got "1.000"'),
        ('{"length": null}', '"length" must be a whole number, got null'),
        ('{"length": ' + "9" * 5000 + "}", '"length" must be a whole number'),
        (with_length('"chutes": {}'), 'no key "chutes". Its keys are "length", "jumps"'),
        (with_length('"ladder": {}'), 'Did you mean "ladders"?'),
        (with_length('"overshoot": "wrap"'), 'must be "stay", "win" or "bounce", got "wrap"'),
        (with_length('"die": {"agian": true}'), '"die" has no key "agian". Did you mean'),
        (with_length('"die": 6'), '"die" must be a JSON object, such as {"faces": 6}, got 6'),
        (with_length('"die": {"faces": 2, "weights": {"1": 1}}'), "both"),
        (with_length('"die": {"weights": {"1": NaN}}'), '"1" must be a finite number from 0'),
        (with_length('"die": {"weights": [1, 2]}'), 'such as {"1": 3, "2": 1}, got [1, 2]'),
        (with_length('"die": {"weights": {"1": 0}}'), 'above 0 for some face, got {"1": 0}'),
        (with_length('"die": {"weights": {"1": 1, "01": 2}}'), 'the key "1" appears twice'),
        (with_length('"die": {"again": "false"}'), '"again" must be true or false, without'),
        (with_length('"jumps": {"three": 22}'), 'each square in "jumps" must be a whole number'),
        (with_length('"jumps": {"3": 22, "3": 9}'), 'the key "3" appears twice'),
        (with_length('"jumps": {"3": 22, "03": 9}'), "two from 3, to 9 and to 22"),
        (with_length('"jumps": 3'), '"jumps" must be written as {"3": 22} or [[3, 22]], got 3'),
        (with_length('"jumps": ["39"]'), 'each of the "jumps" must be written as [3, 22], '),
        (with_length('"jumps": [{"start": 3, "to": 9}]'), 'got {"start": 3, "to": 9}'),
        (with_length('"jumps": [{"from": 3, "to": 9, "if": 6}]'), 'or {"from": 3, "to": 22}, got'),
        (with_length('"snakes": {"4": 17}'), "the snake on square 4 leads to 17"),
        (with_length('"snakes": {"9": 4}, "ladders": [[9, 17]]'), "two from 9, to 4 and to 17"),
    ],
    ids=lambda value: repr(value)[:60],
)
def test_a_fault_is_named_in_the_words_of_json(text, message):
    with pytest.raises(ValueError) as refusal:  # noqa: PT011
        Board.from_json(text)
    assert message in str(refusal.value)
