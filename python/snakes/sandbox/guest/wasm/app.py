"""The guest's entry. This top level runs once, when it is built, and its memory is then frozen."""

import contextlib
import gc
import os
from typing import NoReturn

import wit_world

from ..protocol import MAX_MEMORY_MB, Cause, Stop
from ..server import Server
from . import clock, files, library


def _give_up(stop: str) -> NoReturn:
    wit_world.give_up(stop)
    raise SystemExit


def _exit(status: int) -> NoReturn:
    _server.harness.abort(Stop(Cause.PROCESS_ENDED, status))


library.keep_standard_library()
files.install()
clock.install()
_server = Server(_give_up, is_confined=True)
vars(os)["_exit"] = _exit
library.import_the_usual()
gc.collect()
# A collection would write to every object's page, and each instance would have to copy them all.
gc.freeze()
gc.set_threshold(100_000)


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def answer(self, request: str) -> str:
        with contextlib.suppress(MemoryError):
            return _server.answer(request)
        _server.give_up(Stop(Cause.TOO_MUCH_MEMORY, MAX_MEMORY_MB))
