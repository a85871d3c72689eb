"""Requests to one guest, and the reader of its replies."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, Self, TypeAlias

import msgspec

from snakes.sandbox.channel import Channel, Ended, GaveUp
from snakes.sandbox.guest.protocol import MAX_OUTPUT_MB, Cause, Stop

# For a request that runs none of the student's code, unless that has tampered with the guest.
CHORE_SECONDS = 10.0
MAX_SECONDS_IN_ALL = 60.0
# The host may keep all that it is sent, so these bound its memory.
MAX_REPLY_MB, MAX_MB_IN_ALL = MAX_OUTPUT_MB + 5, 100
_LARGEST_BATCH = 128
# A batch has the time of its longest call, and this much for each: many times what one takes.
_SECONDS_PER_ITEM = 0.004

Item: TypeAlias = tuple[Sequence[object], float]
"""The arguments of one call of a method, and the seconds that it may take."""


class Session:
    """Once a request has raised `Ended`, so does every later one.

    A `reply` is the type of one result. Whatever else the guest sends ends it.
    """

    def __init__(self, *, trust: bool, seconds: float = MAX_SECONDS_IN_ALL) -> None:
        self._trust, self._seconds = trust, seconds
        self._channel = open_channel(trust=trust)
        self._history: list[tuple[str, float]] = []
        self._ended: Ended | None = None
        self._letters = 0
        self.max_letters = MAX_MB_IN_ALL * 10**6
        """Of all replies. A job that needs more, and does not keep them, may raise it."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._channel.close()

    @property
    def seconds_used(self) -> float:
        return self._channel.seconds_used

    def ask(
        self, method: str, *arguments: object, reply: Any = None, seconds: float = CHORE_SECONDS
    ) -> Any:
        return self._send(method, [arguments], reply, seconds)[0]

    def ask_each(
        self, method: str, items: Iterable[Item], reply: Any, most: int = _LARGEST_BATCH
    ) -> Iterator[Any]:
        """Sends ever larger batches, since the first call is the likeliest to be the last.

        Limits are for single calls. A batch that ends the guest is sent again call by call, to
        a new guest that has been told all the same things.
        """
        items, waiting = iter(items), deque[Item]()
        size, growth = 1, 2
        while True:
            waiting.extend(islice(items, max(size - len(waiting), 0)))
            if not (batch := list(islice(waiting, size))):
                return
            seconds = max(seconds for _, seconds in batch) + _SECONDS_PER_ITEM * (len(batch) - 1)
            try:
                results = self._send(method, [arguments for arguments, _ in batch], reply, seconds)
            except Ended as ended:
                if len(batch) == 1 or ended.stop.cause == Cause.TOO_SLOW:
                    raise
                self._start_again()
                size = growth = 1
                continue
            for result in results:
                waiting.popleft()
                yield result
            size = min(growth * len(results), most)

    def _send(self, method: str, calls: list[Any], reply: Any, seconds: float) -> list[Any]:
        request = msgspec.json.encode((method, calls)).decode()
        results = self._exchange(request, seconds, reply, len(calls))
        self._history.append((request, seconds))
        return results

    def _exchange(self, request: str, seconds: float, reply: Any, calls: int) -> list[Any]:
        if self._ended:
            raise self._ended
        try:
            if self.seconds_used > self._seconds:
                raise Ended(Stop(Cause.TOO_SLOW, self._seconds))
            try:
                text = self._channel.exchange(request, seconds)
            except GaveUp as last:
                raise Ended(_read(last.last_words, Stop)) from None
            self._letters += len(text)
            if self._letters > self.max_letters:
                raise Ended(Stop(Cause.TOO_MUCH_OUTPUT, MAX_MB_IN_ALL))
            results: list[Any] = _read(text, list[reply])
            if not 1 <= len(results) <= calls:
                raise Ended(Stop(Cause.GARBLED))
        except Ended as ended:
            self._ended = ended
            raise
        return results

    def _start_again(self) -> None:
        self._channel.close()
        self._channel, self._ended, self._letters = open_channel(trust=self._trust), None, 0
        for request, seconds in self._history:
            self._exchange(request, seconds, msgspec.Raw, _LARGEST_BATCH)


def open_channel(*, trust: bool) -> Channel:
    if trust:
        from snakes.sandbox.trusted import Trusted

        return Trusted()
    from snakes.sandbox.confined import Confined

    return Confined()


def _read(text: str, kind: Any) -> Any:
    try:
        if len(text) <= MAX_REPLY_MB * 10**6:
            return _decoder(kind).decode(text)
    except (ValueError, RecursionError):
        pass
    raise Ended(Stop(Cause.GARBLED))


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)
