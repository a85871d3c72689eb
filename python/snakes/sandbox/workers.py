"""Runs jobs on all cores, in worker processes that cannot outlive this one.

A job is our own code, which talks to guests. In threads, such jobs would queue for the GIL.
"""

import contextlib
import gc
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import IO, Any, NamedTuple, NoReturn, TypeVar

from snakes import _native
from snakes.sandbox import cache
from snakes.sandbox.build import compiled_key, guest_file
from snakes.sandbox.stack import on_a_large_stack

MAX_WORKERS = 8
MAX_JOB_SECONDS = 600
_POLL_SECONDS = 0.1
_GRACE_SECONDS = 5
PREPARING = (
    "Preparing the sandbox in which the code runs. This takes up to a minute, the first time only."
)

# A worker must find this very copy of the package, however this process came by it.
_BOOTSTRAP = (
    "import sys; sys.path.insert(0, sys.argv.pop()); import snakes; "
    "sys.path.append(sys.path.pop(0)); "
    "from snakes.sandbox.workers import serve; serve()"
)

Job = TypeVar("Job")
Result = TypeVar("Result")


class Lost(NamedTuple):
    """A job has no result, through no known fault of the student's."""

    reason: str


def run_jobs(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    *,
    needs_sandbox: bool,
    notice: str = PREPARING,
    already_done: int = 0,
) -> list[Result | Lost]:
    """All of these are pickled. A `KeyboardInterrupt` gets a note of how far it had come."""
    # It brings NumPy along, which a worker should not wait for.
    from snakes.common.progress import progress_bar

    if needs_sandbox and not guest_file().exists():
        raise FileNotFoundError(f"{guest_file()} is missing. Install snakes again, or `make build`")
    if jobs:
        cache.prune()
    count = max(min(_native.cores(), MAX_WORKERS, len(jobs)), 1)
    workers, idle = [_Worker() for _ in range(count)], queue.LifoQueue[_Worker]()
    for worker in workers:
        idle.put(worker)

    def run(function: Callable[[Any], Any], job: object) -> Any:
        worker = idle.get()
        try:
            return worker.run(function, job)
        finally:
            idle.put(worker)

    def finish(pending: set[Any], advance: Callable[[int], None]) -> None:
        while pending:
            # Windows cannot interrupt a wait that has no timeout.
            finished, pending = wait(pending, timeout=_POLL_SECONDS)
            advance(len(finished))
            for worker in workers:
                worker.tick()

    threads, futures = ThreadPoolExecutor(count), []
    try:
        if needs_sandbox and not cache.has(compiled_key()):
            print(notice, file=sys.stderr, flush=True)
            finish({threads.submit(run, _prepare, None)}, lambda _: None)
        futures = [threads.submit(run, work, job) for job in jobs]
        with progress_bar(len(jobs), "file") as advance:
            finish(set(futures), advance)
    except KeyboardInterrupt as interruption:
        done, total = sum(future.done() for future in futures), len(jobs)
        interruption.add_note(
            f"Stopped after {already_done + done} of {already_done + total} files."
        )
        raise
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.dismiss()
        threads.shutdown()
    return [future.result() for future in futures]


def _prepare(_: None) -> None:
    from snakes.sandbox.confined import compiled

    compiled()


class _Worker:
    """Its process starts with its first job, and again after a job that ended it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.RLock()
        self._is_dismissed = False
        self._seconds_left = float("inf")

    def run(self, function: Callable[[Any], Any], job: object) -> Any:
        self._seconds_left = MAX_JOB_SECONDS
        try:
            with self._lock:
                if self._is_dismissed:
                    return Lost("it was stopped")
                process = self._process = self._process or _start()
            assert process.stdin
            assert process.stdout
            pickle.dump(pickle.dumps((function, job)), process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError) as error:
            self._stop()
            if self._seconds_left < 0:
                return Lost(f"it took more than {MAX_JOB_SECONDS} s")
            return Lost(f"its process ended ({type(error).__name__}: {error})")
        finally:
            self._seconds_left = float("inf")

    def tick(self) -> None:
        # Time is counted in polls, not by the clock, which runs on while a laptop sleeps.
        self._seconds_left -= _POLL_SECONDS
        if self._seconds_left < 0:
            self._stop()

    def dismiss(self) -> None:
        with self._lock:
            self._is_dismissed = True
            self._stop()

    def _stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        # Leaving the block closes the pipes and waits.
        with contextlib.suppress(OSError), process or contextlib.nullcontext():
            if process and process.stdin:
                try:
                    process.stdin.close()
                    process.wait(_GRACE_SECONDS)
                except subprocess.TimeoutExpired:
                    process.kill()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-W", "ignore", "-c", _BOOTSTRAP, Path(__file__).parents[2]],
        # It closes when this process ends, however that happens, and the worker ends too.
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        # Out of reach of Ctrl-C, so that the worker is the one to end its own children.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def serve() -> NoReturn:
    """A worker's life. Jobs come only through the thread that watches for the end."""
    # While one thread reads the real standard input, Windows blocks others that look at it.
    requests, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    gc.set_threshold(100_000)  # A job makes many small records, and few cycles.
    jobs = queue.SimpleQueue[bytes]()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    while True:
        try:
            function, job = pickle.loads(jobs.get())
            result = on_a_large_stack(function, job)
        # Whatever goes wrong with one job, the others keep their results.
        except Exception as error:
            result = Lost(f"{type(error).__name__}: {error}")
        pickle.dump(result, results)
        results.flush()


def _listen(requests: IO[bytes], jobs: queue.SimpleQueue[bytes]) -> NoReturn:
    try:
        while True:
            jobs.put(pickle.load(requests))
    finally:
        if trusted := sys.modules.get("snakes.sandbox.trusted"):
            with contextlib.suppress(Exception):
                trusted.close_all()
        os._exit(0)
