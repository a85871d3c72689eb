"""Runs one submission in a child process, within limits on time, memory and output."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Hashable, Mapping
from concurrent.futures import CancelledError
from functools import cache
from pathlib import Path

import psutil

import snakes
from snakes.grading.journal import (
    Calling,
    Concluded,
    Entry,
    Form,
    Killed,
    Workspace,
    encode,
    last_entry,
)
from snakes.grading.model.outcomes import Abandoned, Outcome
from snakes.grading.model.stops import Cause, Stop

MAX_MEMORY_BYTES = 1_000_000_000
MAX_OUTPUT_BYTES = 20_000_000
MAX_STEP_CPU_SECONDS = 30.0
MAX_IDLE_SECONDS = 10.0
MAX_WALL_SECONDS = 600.0
MAX_STARTS = 30

POLL_SECONDS = 0.03
POLLS_PER_CENSUS = 10

# The child must find this very copy of the package, however this process came by it.
BOOTSTRAP = (
    "import sys; sys.path.insert(0, sys.argv.pop()); import snakes; "
    "sys.path.append(sys.path.pop(0)); "
    "from snakes.grading.child.entry import main; main()"
)
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "Agg",
    # Idle BLAS threads spin, which would count as the student's CPU time.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}


def supervise(content: bytes, form: Form, cancelled: threading.Event) -> Mapping[str, Outcome]:
    """The outcome of `module`, and of each function that was reached."""
    with tempfile.TemporaryDirectory(prefix="snakes-", ignore_cleanup_errors=True) as folder:
        workspace = Workspace(Path(folder), form)
        workspace.home.mkdir()
        workspace.journal.touch()
        workspace.code.write_bytes(content)
        waited_in: set[Hashable] = set()
        for _ in range(MAX_STARTS):
            with contextlib.closing(_Child(workspace)) as child:
                ending = child.watch(cancelled)
            if isinstance(ending, Concluded):
                return ending.outcomes
            entry, stop = ending
            if stop.cause == Cause.WAITING and _step(entry) not in waited_in:
                # The machine may have suspended the process. The student's wait will come again.
                waited_in.add(_step(entry))
            elif isinstance(entry, Calling):
                # The child may have known a better cause, and been unable to act on it.
                with workspace.journal.open("ab") as journal:
                    journal.write(encode(Killed(entry, entry.stop or stop)))
            else:
                return {"module": Abandoned(stop)}
    return {"module": Abandoned()}


def _step(entry: Entry | None) -> Hashable:
    return getattr(entry, "step", None)


def _cpu_time(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


@cache
def _seconds_per_unit() -> int:
    """Under Rosetta, psutil 7.2 gives CPU times 42 times too small (its pull request 2728)."""
    measured = _cpu_time(psutil.Process())
    return max(round(time.process_time() / measured), 1) if measured else 1


class _Child:
    """A running grader process, and every process that it has started."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.journal_offset = workspace.journal.stat().st_size
        workspace.output.write_bytes(b"")
        packages = Path(snakes.__file__).parents[1]
        arguments = [str(workspace.root), workspace.form, str(packages)]
        self.process = psutil.Popen(
            [sys.executable, "-P", "-X", "utf8", "-W", "ignore", "-c", BOOTSTRAP, *arguments],
            cwd=workspace.home,
            env=os.environ | ENVIRONMENT,
            # It closes when this process ends, however that happens, and the child ends too.
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Out of reach of Ctrl-C, which would look like the student's own exit.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.family: set[psutil.Process] = {self.process}
        self.cpu_seconds: dict[psutil.Process, float] = {}

    def watch(self, cancelled: threading.Event) -> Concluded | tuple[Entry | None, Stop]:
        """Waits for the outcomes, or for a reason to stop the child after its last entry."""
        entry: Entry | None = None
        cpu_at_news = cpu_at_step = 0.0
        # Waiting is counted in polls, not by the clock, which runs on while a laptop sleeps.
        poll_at_news = 0
        for poll in range(1, round(MAX_WALL_SECONDS / POLL_SECONDS)):
            if cancelled.wait(POLL_SECONDS):
                raise CancelledError
            if poll % POLLS_PER_CENSUS == 0:
                self._take_census()
            # Measured before the journal is read, so no time is charged to a call that is over.
            status = self.process.poll()
            cpu, memory = self._measure()
            if news := self._read_news():
                step, entry = _step(entry), last_entry(news) or entry
                poll_at_news, (cpu_at_news, _) = poll, self._measure()
                if _step(entry) != step:
                    cpu_at_step = cpu_at_news

            waited = (poll - poll_at_news) * POLL_SECONDS
            allowed = entry.seconds if isinstance(entry, Calling) else MAX_STEP_CPU_SECONDS
            if isinstance(entry, Concluded):
                return entry
            if status is not None:
                return entry, Stop(Cause.PROCESS_ENDED, status)
            if memory > MAX_MEMORY_BYTES:
                return entry, Stop(Cause.TOO_MUCH_MEMORY, MAX_MEMORY_BYTES // 10**6)
            if self.workspace.output.stat().st_size > MAX_OUTPUT_BYTES:
                return entry, Stop(Cause.TOO_MUCH_OUTPUT, MAX_OUTPUT_BYTES // 10**6)
            if cpu - cpu_at_news > allowed:
                return entry, Stop(Cause.OUT_OF_TIME, round(allowed, 1))
            if cpu - cpu_at_step > MAX_STEP_CPU_SECONDS:
                return entry, Stop(Cause.TOO_SLOW, MAX_STEP_CPU_SECONDS)
            if waited > MAX_IDLE_SECONDS and cpu - cpu_at_news < waited / 100:
                return entry, Stop(Cause.WAITING, MAX_IDLE_SECONDS)
        # This may be the machine's fault, so it is charged to no call.
        return None, Stop(Cause.OUT_OF_WALL_TIME, MAX_WALL_SECONDS)

    def close(self) -> None:
        self._take_census()
        if sys.platform != "win32":
            # This also reaches a process whose parent died between two censuses.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for process in self.family:
            with contextlib.suppress(psutil.Error):
                process.kill()
        self.process.wait()
        self.process.stdin.close()

    def _read_news(self) -> bytes:
        with self.workspace.journal.open("rb") as journal:
            journal.seek(self.journal_offset)
            whole_lines, end, _ = journal.read().rpartition(b"\n")
        self.journal_offset += len(whole_lines + end)
        return whole_lines + end

    def _take_census(self) -> None:
        with contextlib.suppress(psutil.Error):
            self.family.update(self.process.children(recursive=True))

    def _measure(self) -> tuple[float, int]:
        """The CPU seconds of the whole family, and the bytes of memory of the living."""
        # A dead process's id may be another's by now, which only `is_running` notices.
        self.family = {process for process in self.family if process.is_running()}
        memory = 0
        for process in self.family:
            with contextlib.suppress(psutil.Error):
                self.cpu_seconds[process] = _cpu_time(process) * _seconds_per_unit()
                memory += process.memory_info().rss
        return sum(self.cpu_seconds.values()), memory
