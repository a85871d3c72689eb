"""Whatever a guest sends, the judge gives a report, and a wrong function no points."""

import functools
import json
import random
from unittest import mock

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from grading.homework import grade_anew
from snakes.grading.assignment import SPECS
from snakes.sandbox import confined, session
from snakes.sandbox.channel import Ended, GaveUp
from snakes.sandbox.guest.protocol import Behaviour, Cause, Outline, Survey

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=1), inner),
    max_leaves=12,
)
ODD = [
    None,
    True,
    0,
    -1,
    1,
    7,
    10**30,
    -(10**400),
    1e308,
    "",
    "\x1b<",
    "9" * 5000,
    [],
    [[]],
    ["a", "b"],
]
WRONG = "import random\n" + "".join(
    f"def {spec.signature}:\n    print('x')\n    return random.randint(1, 6)\n"
    for spec in SPECS[::2]
)


class Saying:
    seconds_used = 0.0

    def __init__(self, words, gives_up=False):
        self.words, self.gives_up = words, gives_up

    def exchange(self, request, seconds):
        if self.gives_up:
            raise GaveUp(self.words)
        return self.words


@given(
    st.text() | JSON.map(json.dumps) | JSON.map(lambda value: json.dumps([value])),
    st.sampled_from([Behaviour, Outline, Survey]),
    st.booleans(),
)
@example('[[7,"x"]]', Behaviour, False)
@example("[[],[]]", Behaviour, False)
@example("[" * 10**6, Behaviour, False)
@example(f"[[{'9' * 5000}]]", Behaviour, False)
@example('[["\\ud800"]]', Outline, False)
def test_a_reply_is_one_record_of_the_right_type_or_ends_the_guest(words, kind, gives_up):
    with mock.patch.object(session, "open_channel", return_value=Saying(words, gives_up)):
        try:
            result = session.Session(trust=False).ask("method", reply=kind)
        except Ended as ended:
            result = ended.stop.cause
    assert type(result) in (kind, Cause)
    assert type(result) is Cause or (len(json.loads(words)) == 1 and not gives_up)


@functools.cache
def honest_replies():
    """By request, from a real guest. Playing them back is quick."""
    replies, exchange = {}, confined.Confined.exchange

    def recorded(guest, request, seconds):
        replies[request] = replies[json.loads(request)[0]] = exchange(guest, request, seconds)
        return replies[request]

    with mock.patch.object(confined.Confined, "exchange", recorded):
        grade_anew(WRONG)
    return replies


def spoilt(value, chance):
    if not isinstance(value, list) or not value or chance.random() < 0.1:
        return chance.choice([odd for odd in ODD if type(odd) is type(value)] * 9 + ODD)
    index = chance.randrange(len(value))
    return [*value[:index], spoilt(value[index], chance), *value[index + 1 :]]


@pytest.mark.parametrize("seed", range(8))
def test_spoilt_replies_neither_break_the_judge_nor_earn_points(seed, monkeypatch):
    replies, chance = honest_replies(), random.Random(seed)

    class Liar:
        seconds_used = 0.0

        def exchange(self, request, seconds):
            self.seconds_used += 0.01
            reply = replies.get(request) or replies.get(json.loads(request)[0], "[null]")
            is_a_lie = chance.random() < 0.3 / (1 + seed) ** 2
            return json.dumps(spoilt(json.loads(reply), chance)) if is_a_lie else reply

        def close(self):
            pass

    monkeypatch.setattr(session, "open_channel", lambda trust: Liar())
    for _ in range(10):
        report = grade_anew(WRONG)
        assert not report.points
        assert "\x1b" not in repr(report) + report._repr_html_()
