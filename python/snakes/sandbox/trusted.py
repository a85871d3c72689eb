"""The guest in a plain child process, with the user's rights and libraries.

The limits here stop accidents, and not malice.
"""

import contextlib
import os
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from functools import cache
from pathlib import Path

import psutil

from snakes.sandbox.channel import Ended, GaveUp
from snakes.sandbox.guest.protocol import Cause, Stop

MAX_MEMORY_MB = 1000
MAX_IDLE_SECONDS = 10.0
_POLL_SECONDS = 0.03
_START_SECONDS = 30.0

# The guest is loaded under a name of its own, so that `snakes` is not imported with it.
_BOOTSTRAP = """
import importlib.util, sys
guest, packages = sys.argv[1:]
sys.path.append(packages)
spec = importlib.util.spec_from_file_location("_guest", guest)
sys.modules["_guest"] = importlib.util.module_from_spec(spec)
from _guest.process import main
sys.dont_write_bytecode = True
main()
"""
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "Agg",
    # Idle BLAS threads spin, which would count as the student's CPU time.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}

_running: set["Trusted"] = set()
_starting = threading.Lock()


def close_all() -> None:
    """For a process that is about to end. No child starts after this."""
    _starting.acquire()
    for child in list(_running):
        child.close()


class Trusted:
    def __init__(self) -> None:
        self.seconds_used = 0.0
        here = Path(__file__).parent
        paths = (here / "guest" / "__init__.py", here.parents[1])
        with _starting:
            self._home = tempfile.mkdtemp(prefix="snakes-")
            self._process = psutil.Popen(
                [sys.executable, "-P", "-X", "utf8", "-W", "ignore", "-c", _BOOTSTRAP, *paths],
                cwd=self._home,
                env=os.environ | _ENVIRONMENT,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            # On Windows, the process that we start may be only a launcher.
            self._family: set[psutil.Process] = {self._process}
            _running.add(self)
        self._cpu_seconds: dict[psutil.Process, float] = {}
        self._lines = queue.SimpleQueue[bytes | None]()
        threading.Thread(target=self._read, daemon=True).start()
        self.exchange('["harness.console.take",[[]]]', _START_SECONDS)
        self._take_census()

    def exchange(self, request: str, seconds: float) -> str:
        with contextlib.suppress(OSError):
            self._process.stdin.write(f"{request}\n".encode())
            self._process.stdin.flush()
        while not (line := self._next_line(seconds)):
            pass
        if line.startswith("!"):
            raise GaveUp(line[1:])
        return line

    def close(self) -> None:
        self._take_census()
        if sys.platform != "win32":
            # This also reaches a process whose parent died between two censuses.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        for process in self._family:
            with contextlib.suppress(psutil.Error):
                process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        shutil.rmtree(self._home, ignore_errors=True)
        _running.discard(self)

    def _read(self) -> None:
        with self._process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(None)

    def _next_line(self, seconds: float) -> str:
        began, polls = None, 0
        while True:
            with contextlib.suppress(queue.Empty):
                line = self._lines.get(timeout=_POLL_SECONDS)
                if line is None:
                    raise Ended(Stop(Cause.PROCESS_ENDED, self._exit_status()))
                return line.decode(errors="replace").strip()
            # Waiting is counted in polls, not by the clock, which runs on while a laptop sleeps.
            polls += 1
            if polls % 10 == 0:
                self._take_census()
            self.seconds_used, memory = self._measure()
            began = self.seconds_used if began is None else began
            computed, waited = self.seconds_used - began, polls * _POLL_SECONDS
            if not self._lines.empty():
                continue
            if memory > MAX_MEMORY_MB * 10**6:
                raise Ended(Stop(Cause.TOO_MUCH_MEMORY, MAX_MEMORY_MB))
            if computed > seconds:
                raise Ended(Stop(Cause.OUT_OF_TIME, round(seconds, 1)))
            if waited > MAX_IDLE_SECONDS and computed < waited / 100:
                raise Ended(Stop(Cause.WAITING))

    def _exit_status(self) -> int:
        with contextlib.suppress(psutil.TimeoutExpired):
            return self._process.wait(MAX_IDLE_SECONDS) or 0
        return 0

    def _take_census(self) -> None:
        with contextlib.suppress(psutil.Error):
            self._family = self._family.union(self._process.children(recursive=True))

    def _measure(self) -> tuple[float, int]:
        """The CPU seconds of the whole family, and the bytes of memory of the living."""
        # A dead process's id may be another's by now, which only `is_running` notices.
        self._family = {process for process in self._family if process.is_running()}
        memory = 0
        for process in self._family:
            with contextlib.suppress(psutil.Error):
                self._cpu_seconds[process] = _cpu_time(process) * _seconds_per_unit()
                memory += process.memory_info().rss
        return sum(self._cpu_seconds.values()), memory


def _cpu_time(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


@cache
def _seconds_per_unit() -> int:
    """Under Rosetta, psutil 7.2 gives CPU times 42 times too small (its pull request 2728)."""
    measured = _cpu_time(psutil.Process())
    return max(round(time.process_time() / measured), 1) if measured else 1
