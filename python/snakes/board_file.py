"""A board as JSON. Its keys are the constructors' names, and what a release wrote must open."""

import difflib
import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from snakes.arguments import shown
from snakes.die import Die

if TYPE_CHECKING:
    from snakes.board import Board

_BOARD_KEYS = ("length", "jumps", "start", "die", "overshoot")
_DIE_KEYS = ("faces", "weights", "explode", "again")


def write(board: "Board") -> str:
    """Every rule is spelt out, so that the file shows what can be changed."""
    die = board.die
    faces = {"faces": die.faces} if type(die) is Die else {"weights": dict(die.weights)}
    rules = {
        "length": board.length,
        "jumps": dict(board.jumps),
        "start": board.start,
        "die": {**faces, "explode": die.explode, "again": die.again},
        "overshoot": board.overshoot,
    }
    return json.dumps(rules, indent=2) + "\n"


def read(text: str | bytes) -> dict[str, Any]:
    """The arguments for `Board`, which checks their values."""
    try:
        # Notepad may begin a file with a byte order mark. json skips it only in bytes.
        unmarked = text.removeprefix("\ufeff") if isinstance(text, str) else text
        document = json.loads(unmarked, object_pairs_hook=_without_repeats)
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ValueError(f'a board must be JSON, such as {{"length": 30}}: {error}') from None
    rules = _object("a board", document, _BOARD_KEYS)
    if "length" not in rules:
        raise ValueError('a board needs a "length", the number of its last square')
    if isinstance(rules.get("jumps"), dict):
        rules["jumps"] = _by_number("jumps", rules["jumps"])
    if "die" in rules:
        rules["die"] = _die(_object('"die"', rules["die"], _DIE_KEYS))
    return rules


def _die(rules: dict[str, Any]) -> Die:
    if "weights" not in rules:
        return Die(**rules)
    if "faces" in rules:
        raise ValueError('"die" has both "faces" and "weights", but the weights give its faces')
    if isinstance(rules["weights"], dict):
        rules["weights"] = _by_number("weights", rules["weights"])
    return Die.weighted(**rules)


def _object(name: str, value: object, keys: Sequence[str]) -> dict[str, Any]:
    if not isinstance(value, dict):
        example = f'{{"{keys[0]}": 6}}'
        raise ValueError(f"{name} must be a JSON object, such as {example}, got {shown(value)}")
    for key in value:
        if key not in keys:
            alike = difflib.get_close_matches(key.lower(), keys, n=1)
            hint = f"Did you mean {alike[0]!r}?" if alike else f"Its keys are {', '.join(keys)}."
            raise ValueError(f"{name} has no key {shown(key)}. {hint}")
    return value


def _by_number(name: str, mapping: dict[str, Any]) -> dict[int, Any]:
    """JSON's keys are always text."""

    def number(key: str) -> int:
        try:
            return int(key)
        except ValueError:
            raise ValueError(f"each key of {name} must be an integer, got {shown(key)}") from None

    return _without_repeats((number(key), value) for key, value in mapping.items())


def _without_repeats(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    """json would keep the last of two values, and lose the other without a word."""
    mapping = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"the key {shown(key)} appears twice")
        mapping[key] = value
    return mapping
