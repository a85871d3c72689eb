"""Runs one submission in a child process, within limits on time, memory and output."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import CancelledError
from pathlib import Path

import psutil

from snakes.grading.journal import FINDINGS, OUT_OF_TIME, Entry, Workspace, encode, last_entry
from snakes.grading.report import FUNCTIONS, Finding

MAX_MEMORY_BYTES = 1_000_000_000
MAX_OUTPUT_BYTES = 20_000_000
MAX_STEP_CPU_SECONDS = 30.0
MAX_IDLE_SECONDS = 10.0
MAX_WALL_SECONDS = 600.0
MAX_RESTARTS = 20

POLL_SECONDS = 0.03
POLLS_PER_CENSUS = 10

# The child must find this very copy of the package, however this process came by it.
BOOTSTRAP = (
    "import sys; sys.path.append(sys.argv.pop()); import snakes.grading.child.main as m; m.main()"
)
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONBREAKPOINT": "0",
    "MPLBACKEND": "Agg",
    # Idle BLAS threads spin, which would count as the student's CPU time.
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}


def examine(content: bytes, pickled: bool, cancelled: threading.Event) -> dict[str, Finding]:
    """The findings for `module` and the five functions."""
    with tempfile.TemporaryDirectory(prefix="snakes-", ignore_cleanup_errors=True) as folder:
        workspace = Workspace(Path(folder))
        workspace.home.mkdir()
        workspace.journal.touch()
        copy = workspace.pickle if pickled else workspace.source
        copy.write_bytes(content)
        for _ in range(MAX_RESTARTS):
            with contextlib.closing(_Child(workspace)) as child:
                entry, cause = child.watch(cancelled)
            if entry.get("step") == FINDINGS:
                return {name: Finding(**found) for name, found in entry["result"].items()}
            if "call" not in entry:
                return _unchecked(entry.get("error") or f"its process {cause}")
            # The child may have known a better cause, and been unable to act on it.
            with workspace.journal.open("ab") as journal:
                journal.write(encode(**{"got": cause} | entry, stopped=True))
    return _unchecked(f"its process had to be stopped {MAX_RESTARTS} times")


def _unchecked(cause: str) -> dict[str, Finding]:
    module = Finding("unchecked", f"The grader could not finish: {cause}.")
    return {"module": module} | dict.fromkeys(FUNCTIONS, Finding("unchecked"))


class _Child:
    """A running grader process, and every process that it has started."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.journal_offset = workspace.journal.stat().st_size
        workspace.output.write_bytes(b"")
        packages = Path(__file__).parents[2]
        arguments = [str(workspace.root), str(os.getpid()), str(packages)]
        self.process = psutil.Popen(
            [sys.executable, "-P", "-X", "utf8", "-W", "ignore", "-c", BOOTSTRAP, *arguments],
            cwd=workspace.home,
            env=os.environ | ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Out of reach of Ctrl-C, which would look like the student's own exit.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.descendants: set[psutil.Process] = set()
        self.cpu_seconds: dict[int, float] = {}

    def watch(self, cancelled: threading.Event) -> tuple[Entry, str]:
        """Waits for the findings or for trouble. Gives the last entry, and what the trouble is."""
        entry: Entry = {}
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
                step, entry = entry.get("step"), last_entry(news) or entry
                poll_at_news, (cpu_at_news, _) = poll, self._measure()
                if entry.get("step") != step:
                    cpu_at_step = cpu_at_news

            waited = (poll - poll_at_news) * POLL_SECONDS
            allowed = entry.get("seconds", MAX_STEP_CPU_SECONDS)
            if entry.get("step") == FINDINGS or "error" in entry:
                return entry, ""
            if status is not None:
                return entry, f"ended the whole program, with exit status {status}"
            if memory > MAX_MEMORY_BYTES:
                return entry, f"took more than {MAX_MEMORY_BYTES // 10**6} MB of memory"
            if self.workspace.output.stat().st_size > MAX_OUTPUT_BYTES:
                return entry, f"printed more than {MAX_OUTPUT_BYTES // 10**6} MB without ending"
            if cpu - cpu_at_news > allowed:
                return entry, f"{OUT_OF_TIME} after {allowed:.1f} s of computing"
            if cpu - cpu_at_step > MAX_STEP_CPU_SECONDS:
                return entry, f"was too slow: its tests ran over {MAX_STEP_CPU_SECONDS:g} s"
            if waited > MAX_IDLE_SECONDS and cpu - cpu_at_news < waited / 100:
                return entry, f"was still waiting for something after {MAX_IDLE_SECONDS:g} s"
        # This may be the machine's fault, so it is charged to no call.
        return {}, f"was still running after {MAX_WALL_SECONDS / 60:g} minutes"

    def close(self) -> None:
        self._take_census()
        if sys.platform != "win32":
            # This also reaches a process whose parent died between two censuses.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for process in (self.process, *self.descendants):
            with contextlib.suppress(psutil.Error):
                process.kill()
        self.process.wait()

    def _read_news(self) -> bytes:
        with self.workspace.journal.open("rb") as journal:
            journal.seek(self.journal_offset)
            whole_lines, end, _ = journal.read().rpartition(b"\n")
        self.journal_offset += len(whole_lines + end)
        return whole_lines + end

    def _take_census(self) -> None:
        with contextlib.suppress(psutil.Error):
            self.descendants.update(self.process.children(recursive=True))

    def _measure(self) -> tuple[float, int]:
        """CPU seconds and bytes of memory, of the whole family."""
        memory = 0
        for process in (self.process, *self.descendants):
            with contextlib.suppress(psutil.Error):
                times = process.cpu_times()
                self.cpu_seconds[process.pid] = times.user + times.system
                memory += process.memory_info().rss
        return sum(self.cpu_seconds.values()), memory
