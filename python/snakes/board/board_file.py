"""A board as JSON. Its keys are the constructors' names, and what a release wrote must open.

The constructors check the ranges. The forms are checked here, so that the advice is in JSON.
"""

import contextlib
import difflib
import json
import math
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from snakes.board.die import Die
from snakes.common.arguments import shown

if TYPE_CHECKING:
    from snakes.board.board import Board

# Room for a jump from each of a million squares, even in UTF-16.
MOST_BYTES = 50_000_000
HOW_TO_READ = 'Read a file first, as in Board.from_json(pathlib.Path("board.json").read_bytes())'

_LONGEST_SHOWN = 40
_EXAMPLES = {"jumps": (3, 22), "snakes": (17, 4), "ladders": (3, 22)}

# It takes what to call a value in an error, and the value.
_Reader = Callable[[str, Any], Any]


def write(board: "Board") -> str:
    """Every rule is spelt out, so that the file shows what can be changed."""
    die = board.die
    faces = {"faces": die.faces} if type(die) is Die else {"weights": die.weights}
    rules = {
        "length": board.length,
        "jumps": board.jumps,
        "start": board.start,
        "die": {**faces, "explode": die.explode, "again": die.again},
        "overshoot": board.overshoot,
    }
    return json.dumps(rules, indent=2) + "\n"


def read(text: str | bytes) -> dict[str, Any]:
    """The arguments for `Board`."""
    readers: dict[str, _Reader | None] = {
        "length": _whole,
        **dict.fromkeys(_EXAMPLES, _jumps),
        "start": _whole,
        "die": _die,
        "overshoot": _overshoot,
        "name": None,
        "description": None,
    }
    rules = _object("a board", _parsed(text), readers)
    if "length" not in rules:
        raise ValueError('a board needs a "length", the number of its last square')
    return rules


def _parsed(text: str | bytes) -> object:
    if len(text) > MOST_BYTES:
        raise ValueError(f"a board file may have at most {MOST_BYTES // 10**6} MB")
    if isinstance(text, bytes):
        # Only a name or a description, which are ignored, can have letters of another encoding.
        text = text.decode(json.detect_encoding(text), "replace")
    elif text.strip() and not set("{[\n") & set(text):
        raise ValueError(f"from_json takes a board's text, got {shown(text)}. {HOW_TO_READ}")
    try:
        # Notepad may begin a file with a byte order mark.
        unmarked = text.removeprefix("\ufeff")
        return json.loads(unmarked, object_pairs_hook=_without_repeats, parse_int=_as_number)
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f'a board must be JSON, such as {{"length": 30}}: {error}') from None


def _object(name: str, value: object, readers: Mapping[str, _Reader | None]) -> dict[str, Any]:
    """An unknown key may be a misspelt rule. One with no reader is ignored."""
    if not isinstance(value, dict):
        raise _refusal(name, f'a JSON object, such as {{"{next(iter(readers))}": 6}}', value)
    for key in value:
        if key not in readers:
            alike = difflib.get_close_matches(key.lower(), readers, n=1)
            known = ", ".join(map(_json, readers))
            hint = f"Did you mean {_json(alike[0])}?" if alike else f"Its keys are {known}."
            raise ValueError(f"{name} has no key {_json(key)}. {hint}")
    return {key: read(f'"{key}"', it) for key, it in value.items() if (read := readers[key])}


def _jumps(name: str, value: object) -> list[tuple[int, int]]:
    first, last = _EXAMPLES[name.strip('"')]

    def ends(jump: object) -> Iterable[object]:
        match jump:
            case [one, other]:
                return one, other
            case {"start": one, "end": other, **rest} | {"from": one, "to": other, **rest}:
                if not rest:
                    return one, other
        forms = '[{0}, {1}], {{"start": {0}, "end": {1}}} or {{"from": {0}, "to": {1}}}'
        raise _refusal(f"each of the {name}", f"written as {forms.format(first, last)}", jump)

    if isinstance(value, dict):
        value = list(value.items())
    elif not isinstance(value, list | None):
        raise _refusal(name, f'written as {{"{first}": {last}}} or [[{first}, {last}]]', value)
    square = f"each square in {name}"
    return [(_whole(square, one), _whole(square, other)) for one, other in map(ends, value or [])]


def _die(name: str, value: object) -> Die:
    readers = {"faces": _whole, "weights": _weights, "explode": _flag, "again": _flag}
    rules = _object(name, value, readers)
    if "weights" not in rules:
        return Die(**rules)
    if "faces" in rules:
        raise ValueError('"die" has both "faces" and "weights", but the weights give its faces')
    return Die.weighted(**rules)


def _weights(name: str, value: object) -> dict[int, float]:
    if not isinstance(value, dict):
        raise _refusal(name, 'a weight for each face, such as {"1": 3, "2": 1}', value)
    weights = _without_repeats(
        (_whole(f"each face in {name}", face), _weight(f"the weight of {_json(face)}", weight))
        for face, weight in value.items()
    )
    if not any(weights.values()):
        raise _refusal(name, "above 0 for some face", value)
    return weights


def _weight(name: str, value: object) -> float:
    if (number := _as_number(value)) is None or not 0 <= number < math.inf:
        raise _refusal(name, "a finite number from 0", value)
    return number


def _whole(name: str, value: object) -> int:
    may_be_thousands = isinstance(value, str) and value.strip().endswith(".000")
    if (number := _as_number(value)) is None or number % 1 != 0 or may_be_thousands:
        raise _refusal(name, "a whole number", value)
    return int(number)


def _as_number(value: object) -> float | None:
    """The number that it is, or that it spells. Release 0.2.0 read `true` as 1."""
    if isinstance(value, str):
        for kind in (int, float):
            with contextlib.suppress(ValueError):
                return kind(value)
    return value if isinstance(value, int | float) else None


def _flag(name: str, value: object) -> bool:
    if value not in (False, True):
        raise _refusal(name, "true or false, without quotes", value)
    return bool(value)


def _overshoot(name: str, value: object) -> str:
    if (rule := str(value).strip().lower()) not in ("stay", "win", "bounce"):
        raise _refusal(name, '"stay", "win" or "bounce"', value)
    return rule


def _without_repeats(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    """json would keep the last of two values, and lose the other without a word."""
    mapping = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"the key {_json(str(key))} appears twice")
        mapping[key] = value
    return mapping


def _refusal(name: str, allowed: str, value: object) -> ValueError:
    return ValueError(f"{name} must be {allowed}, got {_json(value)}")


def _json(value: object) -> str:
    """Its beginning, which is quick however large or deep it is."""
    text = ""
    for piece in json.JSONEncoder(ensure_ascii=False).iterencode(value):
        if len(text := text + piece) > _LONGEST_SHOWN:
            return text[:_LONGEST_SHOWN] + "..."
    return text
