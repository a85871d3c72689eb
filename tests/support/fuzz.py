"""Throws seeded input at every public function. Run as a script, since it caps its own memory."""

import builtins
import contextlib
import copy
import gc
import inspect
import io
import json
import math
import resource
import signal

import matplotlib as mpl
import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from matplotlib import pyplot

import snakes
from snakes import Board, Die, pig, plot
from support import cases

DOCUMENTED = (TypeError, ValueError, MemoryError, snakes.SolverError)
SECONDS_PER_CALL = 0.1

edges = [
    -1,
    0,
    1,
    127,
    255,
    256,
    1000,
    10**6,
    10**6 + 1,
    2**31,
    2**32,
    2**63 - 1,
    2**63,
    -(10**5000),
]
# Hypothesis prints its strategies, and the last edge is too long to print, so draw an index.
numbers = st.integers(1, 30) | st.sampled_from(range(len(edges))).map(lambda index: edges[index])
junk = st.sampled_from(
    [
        *(None, True, 2.0, math.nan, math.inf, 1j, "", "5", "\ud800", b"5", [], [[1], [1, 2]], {}),
        *(
            np.uint64(2**64 - 1),
            np.float32(3),
            np.array(4),
            np.array(["a"]),
            np.ones((1,) * 31, int),
        ),
        *(np.arange(9, dtype=">i2")[:0:-2], np.ma.array([3, 4], mask=[0, 1]), {1.5: 2}, int, ...),
    ]
)
arrays = numbers | st.lists(numbers, max_size=3)
weights = numbers | st.floats() | st.fractions() | st.decimals() | junk
boards = cases.boards(40, cases.ANY_DIE) | st.sampled_from([case["board"] for case in cases.ALL])
players = st.sampled_from(
    [pig.hold_at(10**9), pig.keep_pace(), pig.optimal(9), lambda *at: at[2] % 3]
)
keys = st.sampled_from(
    ["length", "jumps", "start", "die", "overshoot", "faces", "weights", "explode", "again", "2"]
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 30) | st.floats() | st.just("win"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)


@st.composite
def damaged_board_files(draw):
    """A good file with one value replaced, and perhaps a stretch of its bytes too."""
    rules = json.loads(draw(cases.boards(dice=cases.ANY_DIE)).to_json())
    draw(st.sampled_from([rules, rules["die"], rules["jumps"]]))[draw(keys)] = draw(json_values)
    text = json.dumps(rules).encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])))
    cut = draw(st.none() | st.integers(0, len(text)))
    return text if cut is None else text[:cut] + draw(st.binary(max_size=3)) + text[cut + 2 :]


PLAUSIBLE = {
    **dict.fromkeys(
        ["length", "k", "players", "size", "simulated", "lengths", "ks", "scores"], arrays
    ),
    **dict.fromkeys(["first", "second", "strategy"], players),
    **dict.fromkeys(["output", "explode", "again", "progress"], st.booleans()),
    "opponent": players | numbers,
    "board": boards,
    "jumps": st.dictionaries(numbers, numbers, max_size=3)
    | st.lists(st.tuples(numbers, numbers) | arrays, max_size=3),
    "weights": st.dictionaries(numbers, weights, max_size=3),
    "text": damaged_board_files() | json_values.map(json.dumps),
    "label": st.text(),
    "start": st.integers(0, 1),
    "die": st.builds(Die, st.integers(2, 100), st.booleans()) | cases.house_dice(),
    "overshoot": st.sampled_from(["stay", "win", "bounce"]),
    **dict.fromkeys(["q", "confidence"], st.floats(0, 1)),
    "ax": st.none(),
}
OWNERS = {
    Board: boards,
    Die: cases.ANY_DIE,
    snakes.TurnDistribution: boards.map(Board.distribution),
    pig.Strategy: players.filter(lambda player: isinstance(player, pig.Strategy)),
}


class OutOfTime(BaseException):
    """A long job is no fault, as long as a signal can stop it."""


def out_of_time(*_):
    raise OutOfTime


def public_functions():
    """In groups. A class's methods share their draws of `self`, which cost more than most calls."""
    for module in (snakes, pig, plot):
        # The grader's input is files, and its own tests vary those.
        for name in sorted(set(module.__all__) - {"check", "check_class", "ClassReport", "Report"}):
            value = getattr(module, name)
            if not (isinstance(value, type) and issubclass(value, Exception)):
                yield [value], st.none()
            if value in OWNERS:
                names = (name for name in vars(value) if name[0] != "_" or name == "__call__")
                members = (getattr(value, name) for name in names)
                yield list(filter(callable, members)), OWNERS[value]


def is_slow(function):
    return function.__module__.startswith("snakes.plot")


def draw_arguments(data, function, owner):
    for name, parameter in inspect.signature(function).parameters.items():
        if name == "self":
            yield name, copy.copy(owner)  # It has worked nothing out yet.
        elif parameter.default is parameter.empty or data.draw(st.booleans()):
            is_junk = data.draw(st.integers(0, 5)) == 5
            yield name, data.draw(junk if is_junk else PLAUSIBLE.get(name, numbers))


def call(function, arguments):
    allowed = (*DOCUMENTED, OverflowError) if function.__name__ == "rvs" else DOCUMENTED
    seconds = SECONDS_PER_CALL * (20 if is_slow(function) else 1)
    # The timer runs inside the redirection, or it could stop stdout from being put back.
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(OutOfTime, *allowed):
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds)
            function(**arguments)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    pyplot.close("all")


def fuzz(functions, owners):
    @settings(
        max_examples=25 if is_slow(functions[0]) else 100,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(owners, st.data())
    def only_documented_errors_come_out(owner, data):
        for function in functions:
            call(function, dict(draw_arguments(data, function, owner)))

    only_documented_errors_come_out()


if __name__ == "__main__":
    mpl.use("agg")
    resource.setrlimit(resource.RLIMIT_DATA, (3 * 2**30,) * 2)
    signal.signal(signal.SIGPROF, out_of_time)
    builtins.input = lambda prompt: "r"
    gc.freeze()  # Each collection would otherwise go through all that was imported.
    for functions, owners in public_functions():
        print(*(function.__qualname__ for function in functions), flush=True)
        fuzz(functions, owners)
