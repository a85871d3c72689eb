import sys

import pytest

from support.process import python


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with setrlimit")
def test_only_documented_errors_come_out_of_any_public_function():
    fuzzed = python("-m", "support.fuzz", OPENBLAS_NUM_THREADS="1")
    assert fuzzed.returncode == 0, fuzzed.stdout[-500:] + fuzzed.stderr[-5000:]
    some = {"turn", "Board.from_json", "Die.weighted", "TurnDistribution.isf", "play", "visits"}
    some |= {"Board.expected_jumps", "Board.expected_rounds", "Board.to_svg", "Strategy.__call__"}
    assert some < set(fuzzed.stdout.split())
