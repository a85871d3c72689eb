"""Answers the host's requests."""

import json
import operator
from collections.abc import Callable
from typing import NoReturn

from .editing.editor import Editor
from .harness import Harness
from .loading import Loader
from .protocol import Cause, Stop
from .strategies import Strategies
from .stubs import Stubs

# A batch ends early once it has printed this much, which bounds the size of a reply.
_BATCH_OUTPUT_BYTES = 1_000_000
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


class Server:
    """A request names a method of one of the attributes, such as `harness.run`."""

    def __init__(self, give_up: Callable[[str], NoReturn], *, is_confined: bool) -> None:
        """`give_up` hands the host a `Stop`, and ends the guest."""
        self._give_up = give_up
        self.harness = Harness(self.give_up, is_confined=is_confined)
        self.stubs = Stubs(self.harness)
        self.loader = Loader(self.harness)
        self.strategies = Strategies(self.harness)
        self.editor = Editor(self.harness, is_confined=is_confined)

    def answer(self, request: str) -> str:
        name, calls = json.loads(request)
        method, harness, results = operator.attrgetter(name)(self), self.harness, []
        enough = harness.console.total_bytes + _BATCH_OUTPUT_BYTES
        for arguments in calls:
            results.append(method(*arguments))
            # Any other stop has used up a limit, and the next call would too.
            is_costly = harness.stop and harness.stop.cause != Cause.ERROR
            if is_costly or harness.console.total_bytes > enough:
                break
        return _as_json(results)

    def give_up(self, stop: Stop) -> NoReturn:
        self._give_up(_as_json(stop))


def _as_json(value: object) -> str:
    # A lone surrogate could not cross as UTF-8.
    text = _encode(value)
    return text if text.isascii() else text.encode(errors="replace").decode()
