"""What a running guest looks like to the host, whether it is confined or trusted."""

from typing import Protocol

from snakes.sandbox.guest.protocol import Stop


class Ended(Exception):
    """The guest is gone: it passed a limit, broke down or gave up."""

    def __init__(self, stop: Stop) -> None:
        self.stop = stop


class GaveUp(Exception):
    """The guest has ended itself. Its last words should be a `Stop` in JSON."""

    def __init__(self, last_words: str) -> None:
        self.last_words = last_words


class Channel(Protocol):
    seconds_used: float

    def exchange(self, request: str, seconds: float) -> str:
        """The reply, after at most so many seconds of computing. Raises `Ended` or `GaveUp`."""

    def close(self) -> None: ...
