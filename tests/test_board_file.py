"""Boards as JSON, as programs write them and as people type and save them."""

import json

import pytest

from snakes import Board, Die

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
    ("text", "message"),
    [
        ("", "a board must be JSON"),
        ('{"length": 30,\n"jumps": {3: 22}}', "double quotes: line 2"),
        ("[" * 100_000, "a board must be JSON"),
        (b"\xff", "a board must be JSON"),
        ("[30]", "a board must be a JSON object"),
        ("{}", 'needs a "length"'),
        ('{"Length": 30}', "no key 'Length'. Did you mean 'length'?"),
        ('{"length": 30, "snakes": {}}', "no key 'snakes'. Its keys are length, jumps"),
        ('{"length": 30, "die": {"agian": true}}', "\"die\" has no key 'agian'. Did you mean"),
        ('{"length": 30, "die": 6}', '"die" must be a JSON object, such as {"faces": 6}, got 6'),
        ('{"length": 30, "die": {"faces": 2, "weights": {"1": 1}}}', "both"),
        ('{"length": 30, "die": {"weights": {"1": NaN}}}', "must be finite"),
        ('{"length": 30, "die": {"again": "false"}}', "again must be True or False"),
        ('{"length": "30"}', "length must be an integer, got '30'"),
        ('{"length": 30, "jumps": {"three": 22}}', "each key of jumps must be an integer"),
        ('{"length": 30, "jumps": {"3": 22, "3": 9}}', "the key '3' appears twice"),
        ('{"length": 30, "jumps": {"3": 22, "03": 9}}', "the key 3 appears twice"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(ValueError) as refusal:  # noqa: PT011
        Board.from_json(text)
    assert message in str(refusal.value)
