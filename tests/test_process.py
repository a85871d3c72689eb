"""How the module behaves as a guest in a Python process: signals, forks, threads and memory."""

import multiprocessing
import os
import random
import shutil
import signal
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ProcessPoolExecutor

import psutil
import pytest

import snakes
from snakes import Board, pig
from support.process import output_of

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork, timers or rusage")

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
RECKLESS = pig.hold_at(280)
LOADED = snakes.Die.weighted({1: 1, 2: 5000}, explode=True)


class Stop(BaseException):
    pass


def thread_ids():
    """As the system sees them. The threading module does not know Rust's."""
    return {thread.id for thread in psutil.Process().threads()}


def interrupt(call):
    """Stops the call as Ctrl-C does, by a signal whose handler raises. Gives the threads it saw.

    The signals come by CPU time, whatever the load. Those that a call ignores count as one when it
    returns, so only a call that keeps looking for them sees three.
    """
    seen = []

    def stop_at_the_third(*_):
        seen.append(thread_ids())
        if len(seen) == 3:
            raise Stop

    before = signal.signal(signal.SIGPROF, stop_at_the_third)
    signal.setitimer(signal.ITIMER_PROF, 0.05, 0.05)
    try:
        with pytest.raises(Stop):
            call()
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
    return set.union(*seen)


@posix
@pytest.mark.parametrize(
    "call",
    [
        lambda: snakes.simulate_game(530, 5),
        lambda: snakes.analyze_game(20, 5, 7 * 10**10),
        lambda: snakes.simulate_batch(630, 5, 1),
        lambda: snakes.simulate_batch(150, 2, 600, workers=2),
        lambda: Board(300, die=LOADED).positions(10**4, 1000),
        lambda: Board(30, die=LOADED).positions(10**4, 1000),
        lambda: LOADED.throw(10**7),
        lambda: snakes.expected_turns([10**6] * 10**5, 5),
        lambda: Board.homework(10**5, 10**4).distribution().median(),
        lambda: pig.simulate(RECKLESS, RECKLESS, 10**5, goal=280),
        lambda: pig.best_response(lambda turn: turn < 20, goal=1000),
        lambda: pig.optimal(300, rules=pig.Rules.two_dice()),
        lambda: pig.best_chance(10**9, goal=1000, rules=pig.Rules.piglet()),
    ],
)
def test_a_signal_stops_any_long_call(call):
    interrupt(call)


@posix
@pytest.mark.skipif(CORES < 2, reason="one core gets no second thread")
@pytest.mark.parametrize(
    "call",
    [
        lambda: snakes.simulate_batch(150, 2, 1000, workers=2),
        lambda: pig.simulate(RECKLESS, RECKLESS, 10**5, goal=280, workers=2),
    ],
)
def test_threads_end_with_an_interrupted_call(call):
    before = thread_ids()
    helpers = interrupt(call) - before
    assert helpers
    # The system lists a thread for a moment after it has done its last work.
    deadline = time.monotonic() + 60
    while helpers & thread_ids():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@posix
def test_an_interrupted_game_gives_back_the_generator():
    random.seed(1)
    unused = random.Random(1)
    assert random.gauss(0, 1) == unused.gauss(0, 1)
    interrupt(lambda: snakes.simulate_game(530, 5))
    assert random.gauss(0, 1) == unused.gauss(0, 1)
    assert random.getstate() != unused.getstate()


@posix
def test_an_interrupted_distribution_goes_on_correctly():
    turns = Board.homework(10_000, 9999).distribution()
    interrupt(lambda: turns.sf(1e9))
    assert turns.sf(9000) == Board.homework(10_000, 9999).distribution().sf(9000)


def unseeded():
    batch = snakes.simulate_batch(100, 5, 100_000)[:20].tolist()
    return tuple(batch), tuple(snakes.simulate_game(100, 5) for _ in range(20))


@posix
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_forked_children_neither_hang_nor_repeat_each_other():
    results, fork = [unseeded()], multiprocessing.get_context("fork")
    for _ in range(2):
        with ProcessPoolExecutor(1, fork) as child:
            results.append(child.submit(unseeded).result(timeout=120))
    assert [len(set(column)) for column in zip(*results, strict=True)] == [3, 3]


def test_other_threads_run_during_a_batch():
    code = """
        import os, sys, threading, snakes
        sys.setswitchinterval(10**3)  # No thread is made to give up the GIL.
        snakes.simulate_batch(20, 5, 1, rng=1)  # An import would give it up.
        hours_of_play = lambda: snakes.simulate_batch(630, 5, 1, rng=1, progress=False)
        player = threading.Thread(target=hours_of_play)
        player.start()
        for _ in range(20):
            player.join(0.01)
        print(player.is_alive(), flush=True)
        os._exit(0)
    """
    assert output_of(code) == "True"


def test_import_loads_no_library_but_numpy():
    code = """
        import sys, numpy
        before = set(sys.modules)
        import snakes, snakes.pig, snakes.plot
        loaded = {name.split(".")[0] for name in set(sys.modules) - before}
        print(*sorted(loaded - sys.stdlib_module_names - {"numpy"}))
    """
    assert output_of(code) == "snakes"


def extra_megabytes(statement):
    code = f"""
        import re, pathlib, numpy as np, numpy.random, snakes, snakes.pig as pig
        status = pathlib.Path("/proc/self/status")
        peak = lambda: int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1])
        before = peak()
        result = {statement}
        print((peak() - before) * 1024 - getattr(result, "nbytes", 0))
    """
    return int(output_of(code)) / 1e6


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(
    ("statement", "most"),
    [
        ("snakes.simulate_batch(20, 5, 20_000_000)", 20),
        ("snakes.simulate_batch(10**6, 10**6, 600)", 20),
        ("snakes.simulate_batch(np.arange(2, 40)[:, None], np.arange(5, 5000), 2)", 20),
        ("pig.win_probability(pig.optimal(500), pig.keep_pace())", 42),
    ],
)
def test_memory_beyond_the_result(statement, most):
    assert extra_megabytes(statement) < most


@pytest.mark.skipif(sys.platform != "linux", reason="counts memory in Linux's kilobytes")
def test_a_signal_stops_a_move_before_its_result_is_filled():
    code = """
        import resource, signal, numpy as np, snakes
        board, squares = snakes.Board.classic(), np.zeros((10_000, 1), int)
        peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        before = peak()
        signal.signal(signal.SIGPROF, signal.default_int_handler)
        signal.setitimer(signal.ITIMER_PROF, 0.02)
        try:
            board.move(squares, np.ones(20_000, int))
        except KeyboardInterrupt:
            print((peak() - before) // 1000)
    """
    assert int(output_of(code)) < 800  # Half of the result.


def output_with(files, code, folder):
    """Runs Python where these files of /proc have another text. Nothing outside sees the change."""
    alone = ["unshare", "--user", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*alone, "true"], check=False).returncode:
        pytest.skip("needs a mount namespace of its own")
    mounts = ""
    for number, (path, text) in enumerate(files.items()):
        (folder / str(number)).write_text(text)
        mounts += f"mount --bind {number} {path} && "
    command = [*alone, "sh", "-c", mounts + 'exec "$0" -c "$1"', sys.executable]
    return subprocess.check_output([*command, textwrap.dedent(code)], cwd=folder, text=True).split()


def busy_machine(_):
    return {"/proc/meminfo": "MemTotal: 64000000 kB\nMemFree: 100 kB\nMemAvailable: 9000 kB\n"}


def container(folder):
    """Its limit is on the group above ours. Cached files fill all that programs do not."""
    for group, limit in [(folder / "user", 109_000_000), (folder / "user" / "kernel", "max")]:
        group.mkdir()
        (group / "memory.max").write_text(f"{limit}\n")
        (group / "memory.current").write_text("109000000\n")
        (group / "memory.stat").write_text("anon 100000000\nfile 9000000\n")
    return {
        "/proc/$$/cgroup": "0::/kernel\n",
        "/proc/$$/mountinfo": f"30 20 0:26 / {folder / 'user'} rw - cgroup2 cgroup2 rw\n",
    }


@pytest.mark.parametrize("nine_megabytes_left", [busy_machine, container])
def test_what_has_no_room_is_refused_though_the_allocator_would_grant_it(
    nine_megabytes_left, tmp_path
):
    code = """
        import snakes
        from snakes import Board, pig

        board, rule = Board.classic(), pig.hold_at(20)
        crossing = {2000 + n: n for n in range(500)} | {1000 + n: 3000 + n for n in range(500)}
        for call in [
            lambda: board.simulate(10**5),
            lambda: board.simulate(2 * 10**6),
            lambda: snakes.simulate_batch([20, 42], 5, 10**6),
            lambda: board.positions(10**5, 30),
            lambda: board.die.throw(2 * 10**6),
            lambda: board.trace(10_000),  # Each column alone would fit.
            lambda: board.distribution().rvs(2 * 10**6),
            lambda: board.distribution().pmf(range(10**6)),
            lambda: Board(2000).transition_matrix(),
            lambda: Board(10**6).remaining_turns(),
            lambda: Board(4000, crossing).remaining_turns(),
            lambda: pig.simulate(rule, rule, 10**6),
            lambda: pig.optimal(1000),
            lambda: rule.table(300),
        ]:
            try:
                print(call().size)
            except MemoryError as error:
                print("does not fit in memory" in str(error))
    """
    assert output_with(nine_megabytes_left(tmp_path), code, tmp_path) == ["100000"] + ["True"] * 13


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory with setrlimit")
def test_pig_raises_when_memory_runs_out():
    code = """
        import contextlib, psutil, resource, numpy.random
        from snakes import pig

        def refuses(megabytes, call, *arguments, **options):
            room = psutil.Process().memory_info().vms + megabytes * 10**6
            resource.setrlimit(resource.RLIMIT_AS, (room, resource.RLIM_INFINITY))
            with contextlib.suppress(MemoryError):
                call(*arguments, **options)
                return False
            return True

        rule = pig.hold_at(20)
        print(
            refuses(4, pig.turn_scores, 10**6),
            refuses(4, pig.optimal, 1000),
            refuses(4, pig.win_probability, rule, rule, goal=1000),
            refuses(4, pig.best_response, lambda turn: True, goal=1000),
            # There is room for decisions of 64 MB each, but not for what is made from them.
            refuses(70, pig.best_response, rule, goal=1000),
            refuses(70, rule._core.to_bytes, 1000),
            refuses(134, pig.simulate, rule, rule, 1, goal=1000),
        )
    """
    assert output_of(code).split() == ["True"] * 7
