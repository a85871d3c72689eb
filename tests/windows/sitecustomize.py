"""Makes Wine 8 behave as Windows does, where a library depends on it."""

import _winapi
import functools
import importlib.util
import os
import sys
import time

# Wine lacks the call behind this one. shutil does without it.
vars(_winapi).pop("CopyFile2", None)

# Dask waits until the clock gives one reading five times, which Wine's is too fine to do. As a
# staticmethod, this stays a plain function in a class, like the built-in.
time.time = staticmethod(lambda: time.time_ns() // 10**6 / 10**3)


def symlink(*_, **__):
    """Wine makes no link and reports success. Windows refuses most users."""
    raise OSError("a required privilege is not held")


os.symlink = symlink

# psutil is not there yet while the environment is being made. A trusted guest must start
# without it.
if importlib.util.find_spec("psutil") and "_guest" not in "".join(sys.orig_argv):
    import psutil

    @functools.wraps(psutil.Process.cpu_times)
    def cpu_times(process, wines_times=psutil.Process.cpu_times):
        """Wine gives the caller's own time for any process, but the right one for each thread."""
        # A thread that has ended is no longer listed, but its time still counts.
        seen = vars(process).setdefault("threads_seen", {})
        seen.update({thread.id: thread for thread in process.threads()})
        threads = seen.values()
        return wines_times(process)._replace(
            user=sum(thread.user_time for thread in threads),
            system=sum(thread.system_time for thread in threads),
        )

    psutil.Process.cpu_times = cpu_times
