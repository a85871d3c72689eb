"""Throws seeded input at every public function. Run as a script, since it caps its own memory.

Each must raise only documented errors, which have a message, and must accept some of the input.
"""

import builtins
import contextlib
import copy
import functools
import gc
import inspect
import io
import json
import math
import random
import resource
import signal

import matplotlib as mpl
import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from matplotlib import pyplot

import snakes
from snakes import Board, Die, pig, plot
from snakes.common.arguments import shown
from support import cases

DOCUMENTED = (TypeError, ValueError, MemoryError, snakes.SolverError)
SECONDS_PER_CALL = 0.03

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
        range(10**15),
    ]
)
arrays = numbers | st.lists(numbers, max_size=3)
jumps = st.dictionaries(numbers, numbers, max_size=3) | st.lists(
    st.tuples(numbers, numbers) | arrays, max_size=3
)
weights = numbers | st.floats() | st.fractions() | st.decimals() | junk
small_boards = cases.boards(40, cases.ANY_DIE)
boards = small_boards | st.sampled_from([case["board"] for case in cases.ALL])
players = st.sampled_from(
    [pig.hold_at(10**9), pig.keep_pace(), pig.optimal(9), lambda *at: at[2] % 3 > 0]
)
rules = st.sampled_from(
    [pig.Rules.piglet(), pig.Rules.two_dice(), pig.Rules({1: 1, 60: 1e-9}, consolation=2)]
)
keys = st.sampled_from(
    [
        *("length", "jumps", "snakes", "ladders", "start", "end", "from", "to", "overshoot"),
        *("die", "faces", "weights", "explode", "again", "name", "2"),
    ]
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 30) | st.floats() | st.just("win"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)


@st.composite
def damaged_board_files(draw):
    """A good file with one value replaced, and perhaps a stretch of its bytes too."""
    file = json.loads(draw(cases.boards(dice=cases.ANY_DIE)).to_json())
    draw(st.sampled_from([file, file["die"], file["jumps"]]))[draw(keys)] = draw(json_values)
    text = json.dumps(file).encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])))
    cut = draw(st.none() | st.integers(0, len(text)))
    return text if cut is None else text[:cut] + draw(st.binary(max_size=3)) + text[cut + 2 :]


PLAUSIBLE = {
    **dict.fromkeys(
        ["length", "k", "players", "size", "simulated", "lengths", "ks", "scores"], arrays
    ),
    **dict.fromkeys(["first", "second", "strategy", "strategies"], players),
    **dict.fromkeys(["output", "explode", "again", "progress"], st.booleans()),
    "opponent": players | numbers,
    "board": boards,
    **dict.fromkeys(["jumps", "snakes", "ladders"], jumps),
    **dict.fromkeys(["weights", "gains"], st.dictionaries(numbers, weights, max_size=3)),
    "values": st.lists(st.floats(), min_size=1) | st.dictionaries(st.integers(0, 9), weights),
    "text": damaged_board_files() | json_values.map(json.dumps) | small_boards.map(Board.to_json),
    "label": st.text(),
    "start": st.integers(0, 1) | arrays,
    **dict.fromkeys(["games", "position", "total"], arrays),
    "die": st.builds(Die, st.integers(2, 100), st.booleans()) | cases.house_dice(),
    "overshoot": st.sampled_from(["stay", "win", "bounce"]),
    "rules": rules,
    "function": players,
    "arguments": st.sampled_from([None, "turn", ["turn", "goal"]]),
    "true_means": st.sampled_from(["roll", "hold"]),
    "baseline": st.booleans(),
    **dict.fromkeys(["q", "confidence"], st.floats(0, 1)),
    "ax": st.none(),
}
FOR_COMPARE = {
    "function": st.sampled_from([snakes.get_throw_total, snakes.print_board, snakes.turn]),
    "arguments": numbers,
    "dice": st.lists(st.integers(0, 6), max_size=3),
}
# Their input is files, and their own tests vary those.
FROM_FILES = {"check", "check_class", "ClassReport", "Report", "tournament"}
OWNERS = {
    Board: boards,
    Die: cases.ANY_DIE,
    snakes.TurnDistribution: boards.map(Board.distribution),
    pig.Rules: rules,
    pig.Strategy: players.filter(lambda player: isinstance(player, pig.Strategy)),
}


class OutOfTime(BaseException):
    """A long job is no fault, as long as a signal can stop it."""


def out_of_time(*_):
    raise OutOfTime


def public_functions():
    """Each with the class whose method it is, if any."""
    for module in (snakes, pig, plot):
        for name in sorted(set(module.__all__) - FROM_FILES):
            value = getattr(module, name)
            if not (isinstance(value, type) and issubclass(value, Exception)):
                yield value, None
            if value in OWNERS:
                names = (name for name in vars(value) if name[0] != "_" or name == "__call__")
                members = (getattr(value, name) for name in names)
                yield from ((member, value) for member in members if callable(member))


@functools.cache
def examples(strategy):
    """Drawn once for all functions, since a draw costs more than most calls."""
    drawn = []

    @settings(derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck])
    @given(strategy)
    def keep(example):
        drawn.append(example)

    keep()
    return drawn


def draw_arguments(function, owner, generator):
    plausible = PLAUSIBLE | (FOR_COMPARE if function is snakes.compare else {})

    def draw(name):
        is_junk = generator.random() < 1 / 6
        return generator.choice(examples(junk if is_junk else plausible.get(name, numbers)))

    positional, named = [], {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name == "self":
            # A copy has worked nothing out yet.
            positional.append(copy.copy(generator.choice(examples(OWNERS[owner]))))
        elif parameter.kind == parameter.VAR_POSITIONAL:
            positional += [draw(name) for _ in range(generator.randrange(4))]
        elif parameter.kind == parameter.POSITIONAL_ONLY:
            positional.append(draw(name))
        elif parameter.kind == parameter.VAR_KEYWORD:
            continue
        elif parameter.default is parameter.empty or generator.random() < 1 / 2:
            named[name] = draw(name)
    if isinstance(named.get("values"), list) and isinstance(named["board"], Board):
        named["values"] = (named["values"] * 41)[: named["board"].length + 1]
    return positional, named


def accepts(function, positional, named, seconds):
    allowed = (*DOCUMENTED, OverflowError) if function.__name__ == "rvs" else DOCUMENTED
    # The timer runs inside the redirection, or it could stop stdout from being put back.
    with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(OutOfTime):
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds)
            function(*positional, **named)
        except Exception as error:
            if not (isinstance(error, allowed) and str(error)):
                error.add_note(f"From {[*map(shown, positional)]} and {shown(named)}")
                raise
        else:
            return True
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    return False


def fuzz(function, owner):
    is_slow = function.__module__.startswith("snakes.plot")
    calls, seconds = (15, 20 * SECONDS_PER_CALL) if is_slow else (100, SECONDS_PER_CALL)
    generator, accepted = random.Random(function.__qualname__), 0
    for tried in range(1, 5000):
        accepted += accepts(function, *draw_arguments(function, owner, generator), seconds)
        pyplot.close("all")
        # Only the other functions make a Strategy.
        if tried >= calls and (accepted >= 5 or function is pig.Strategy):
            return
    raise AssertionError(f"it accepted {accepted} of {tried} calls")


if __name__ == "__main__":
    mpl.use("agg")
    resource.setrlimit(resource.RLIMIT_DATA, (3 * 2**30,) * 2)
    signal.signal(signal.SIGPROF, out_of_time)
    builtins.input = lambda prompt: "r"
    gc.freeze()  # Each collection would otherwise go through all that was imported.
    for function, owner in public_functions():
        print(function.__qualname__, flush=True)
        fuzz(function, owner)
