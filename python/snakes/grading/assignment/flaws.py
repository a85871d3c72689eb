"""The separate ways in which a run is wrong, so that one mistake can be told from the next."""

import re
from functools import lru_cache

from snakes.grading.assignment import printing
from snakes.grading.model.calls import Run

_WORD, _NUMBER = re.compile(r"[^\W\d]+"), re.compile(r"\d[\d.]*")
_BETWEEN_SQUARES = re.compile(r"[\d\s\[\](),']")
_LEFT_TO_CHANCE = frozenset(
    {"whole", "chance", "dice", "value", "numbers", "piece", "snakes", "lines"}
)


@lru_cache(maxsize=1000)
def _views(text: str) -> dict[str, object]:
    """Each shows one side of the text, and is blind to the others."""
    lines = printing.tidy(text)[0]
    kinds = [_kind(line) for line in lines]
    prose, rows, digits = (
        [line for line, its_kind in zip(lines, kinds, strict=True) if its_kind == kind]
        for kind in ("prose", "squares", "digits")
    )
    squares = _BETWEEN_SQUARES.sub("", "".join(rows))
    return {
        "words": set(_WORD.findall(" ".join(prose))),
        "numbers": [number[:12] for number in _NUMBER.findall(" ".join(prose))],
        "punctuation": {_WORD.sub("a", _NUMBER.sub("0", line)) for line in prose},
        "symbols": set("".join(rows + digits)) - set("0123456789fs."),
        "squares": {len(_BETWEEN_SQUARES.sub("", row)) for row in rows},
        "piece": [found.start() for found in re.finditer("f", squares)],
        "snakes": [found.start() for found in re.finditer("s", squares)],
        "tens": {row.replace(" ", "") for row in digits[::2]},
        "units": {row.replace(" ", "") for row in digits[1::2]},
        "order": kinds[:4],
        "lines": len(lines),
        "new line": not lines or printing.ends_its_line(text),
    }


def _kind(line: str) -> str:
    if len(set("".join(_WORD.findall(line)))) > 2:
        return "prose"
    return "digits" if line.lstrip("[' ")[:1].isdigit() else "squares"


def visible_flaws(run: Run) -> frozenset[str]:
    """In what a run returned and printed."""
    example, behaviour = run.example, run.behaviour
    if run.is_right:
        return frozenset()
    if behaviour.stop:
        return frozenset({"whole", "value", "end", *_views("")})
    # A flood must not fill the cache.
    expected, got = _views(example.text), _views(behaviour.text[: 2 * len(example.text) + 10_000])
    views = {view for view in got if got[view] != expected[view]}
    if example.value not in (None, behaviour.value):
        views.add("value")
    return frozenset({"whole", *views})


def flaws(run: Run) -> frozenset[str]:
    """Also in how it used its script, which must have dice to spare."""
    found, draws = visible_flaws(run), run.behaviour.draws
    if "end" in found:
        return found | _LEFT_TO_CHANCE | {"seed", "no dice"}
    if found and draws.scripted != len(run.example.dice):
        found |= {"dice"}
    if draws.unscripted:
        found |= _LEFT_TO_CHANCE
    elif run.example.dice and not draws.scripted:
        found |= _LEFT_TO_CHANCE | {"no dice"}
    return found | {"seed"} if draws.seeding else found
