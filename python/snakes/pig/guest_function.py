"""A function in the sandbox, and why it stops. Any of the guest's replies may be a lie."""

import contextlib
import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from snakes import _native
from snakes.pig.discovery import only_strategy
from snakes.pig.functions import Player
from snakes.pig.reading import Instructions, Reader, in_words
from snakes.sandbox.channel import Ended
from snakes.sandbox.guest.protocol import Answers, Cause, Place, Signature, Stop
from snakes.sandbox.guest.strategies import Positions, block
from snakes.sandbox.importing import Importer
from snakes.sandbox.program import Program
from snakes.sandbox.session import MAX_SECONDS_IN_ALL, Session

STATEMENT_SECONDS = 10.0
ANSWER_SECONDS = 2.0
MEAN_ANSWER_SECONDS = 1e-4
_QUESTIONS_AT_ONCE = 10_000
_MOST_KINDS = 200

_TRUST = "--trust runs every file outside it, so read them first"
_STOPS = {
    Cause.ERROR: "{text}",
    Cause.EXIT: "it calls exit()",
    Cause.PROCESS_ENDED: "it ends its process",
    Cause.RECURSION: "it calls itself without end",
    Cause.INPUT: "it asks for input",
    Cause.OUT_OF_TIME: "it does not end within {amount:.0f} s",
    Cause.WAITING: "it waits without end",
    Cause.TOO_SLOW: f"it is too slow: an answer may take {MEAN_ANSWER_SECONDS * 1e3} ms on average",
    Cause.TOO_MUCH_MEMORY: "it takes more than {amount:.0f} MB of memory",
    Cause.TOO_MUCH_OUTPUT: "it prints without end",
    Cause.USED_SNAKES: f"it needs snakes, which the sandbox does not have. {_TRUST}",
    Cause.UNAVAILABLE: f"it needs {{text}}, which the sandbox does not have. {_TRUST}",
}


class Bot(NamedTuple):
    program: Program
    function: str | None
    """None for the only one that can be a strategy."""
    told: Instructions
    goal: int


@contextlib.contextmanager
def opened(bot: Bot) -> Iterator["GuestFunction"]:
    try:
        with contextlib.ExitStack() as guests:
            yield GuestFunction(bot, guests)
    except Ended as ended:
        raise ValueError(_in_words(ended.stop, bot)) from None


class GuestFunction:
    def __init__(self, bot: Bot, guests: contextlib.ExitStack) -> None:
        self._bot, self._guests = bot, guests
        self._importer = Importer(
            bot.program, hides_snakes=False, statement_seconds=STATEMENT_SECONDS
        )
        self._stopped = self._importer.try_import().stopped
        if fault := self._importer.unreadable:
            text = fault.error or "the file is not text in UTF-8"
            raise ValueError(_in_words(Stop(Cause.ERROR, 0, fault.places, text), bot))
        self._load()
        name, signature = self._find()
        self._refuse_if_unfinished(name, signature.uses)
        self.reader = Reader(name, signature.parameters, bot.goal, bot.told, is_in_a_file=True)
        self._choose()

    def tabulate(self) -> _native.Strategy:
        def ask(which: tuple[int, int, int], start: int, stop: int) -> Answers:
            if (which[2], start) == (self._bot.goal, 0):
                self._restart(1)  # The second round also shows what was drawn at the import.
            return self._ask_or_find_the_end(which, start, stop)

        return self.reader.tabulate(ask, _QUESTIONS_AT_ONCE)

    def afresh(self) -> Player:
        """The function as it was before any question, with other random numbers in each game."""
        self._restart(random.getrandbits(30))

        def rolls(own: int, opponent: int, turn: int) -> bool:
            at = [own], [opponent], [turn]
            return any(self.reader.choices(self._ask(at, "strategies.ask", at), at))

        rolls.__name__ = self.reader.name
        return rolls

    def _load(self, variant: int = 0) -> None:
        """A new guest, with time for one round of questions. Each `variant` draws otherwise."""
        self._guests.close()
        seconds = MAX_SECONDS_IN_ALL + MEAN_ANSWER_SECONDS * self._bot.goal**3 / 2
        self._session: Session = self._guests.enter_context(self._importer.guest(seconds))
        self._session.max_letters += self._bot.goal**3
        self._importer.load(self._session, variant)
        self._session.ask("harness.dice.reseed", variant + 1)

    def _choose(self) -> None:
        name, arguments = self.reader.name, self.reader.arguments
        self._session.ask("strategies.choose", name, arguments, self._bot.goal)

    def _restart(self, variant: int) -> None:
        self._load(variant)
        self._choose()

    def _find(self) -> tuple[str, Signature]:
        name = self._bot.function or ""
        names = self._session.ask("strategies.defined", reply=list[str])
        try:
            name = name or only_strategy({it: self._signature(it) for it in names}, self._bot.told)
            if not (signature := self._signature(name)):
                others = ", ".join(names) or "none"
                raise ValueError(f"it has no function {name!r}; it has: {others}")
        except ValueError as lack:
            self._refuse_if_unfinished(name, name.split(".")[:1])
            raise ValueError(f"{lack}{self._before_that()}") from None
        if signature.is_class or [it.name for it in signature.parameters[:1]] == ["self"]:
            kind, _, method = name.partition(".")
            raise ValueError(
                f"for a method, put bot = {kind}() in the file, and name bot.{method or 'method'}"
            )
        return name, signature

    def _signature(self, name: str) -> Signature | None:
        signature: Signature | None = self._session.ask(
            "strategies.signature", name, reply=Signature | None
        )
        if signature and sum(1 + len(it.name) for it in signature.parameters) > 1000:
            raise ValueError(f"{name} has too many parameters")
        return signature

    def _refuse_if_unfinished(self, function: str, names: list[str]) -> None:
        reply = tuple[Place, Stop | None] | None
        if found := self._session.ask("loader.left_unfinished", function, names, reply=reply):
            place, stop = found
            if not stop and self._stopped and self._stopped.statement.place == place:
                stop = self._stopped.stop  # It ended a guest, so this one has not run it.
            why = _in_words(stop._replace(places=()), self._bot) if stop else "it was left out"
            line = _line(place, self._bot)
            raise ValueError(f"{function} depends on {line}, which stopped: {why}")

    def _before_that(self) -> str:
        if not self._stopped:
            return ""
        statement, stop, *_ = self._stopped
        stop = stop._replace(places=stop.places or (statement.place,))
        return f". Before that, {_in_words(stop, self._bot)}"

    def _ask(self, positions: Positions, method: str, *arguments: object) -> Answers:
        count = len(positions[0])
        seconds = ANSWER_SECONDS + MEAN_ANSWER_SECONDS * count
        reply: Answers = self._session.ask(method, *arguments, reply=Answers, seconds=seconds)
        if reply.stop and 0 <= reply.stopped_at < count:
            at = [column[reply.stopped_at] for column in positions]
            earlier = self._before_that() if reply.stop.error_type == "NameError" else ""
            raise ValueError(f"{self._stopping(at, reply.stop)}{earlier}")
        letters = [letter for letter in reply.legend if len(letter) == 1][:_MOST_KINDS]
        explained = sum(map(reply.letters.count, letters))
        if not explained == len(reply.letters) == count or len(letters) < len(reply.legend):
            raise Ended(Stop(Cause.GARBLED))
        return reply

    def _ask_or_find_the_end(self, which: tuple[int, int, int], start: int, stop: int) -> Answers:
        """A guest that has ended cannot tell where. So new ones get ever smaller slices."""

        def ask(start: int, stop: int) -> Answers:
            positions = [column[start:stop] for column in block(*which)]
            return self._ask(positions, "strategies.ask_block", which, start, stop)

        try:
            return ask(start, stop)
        except Ended as ended:
            cause = ended.stop
        stop = min(stop, len(block(*which)[0]))
        for size in () if cause.cause == Cause.TOO_SLOW else (100, 1):
            self._restart(int(which[2] >= self._bot.goal))
            until = self._session.seconds_used + 2 * ANSWER_SECONDS
            try:
                while start < stop and self._session.seconds_used < until:
                    ask(start, start + size)
                    start += size
                break
            except Ended as ended:
                stop = min(start + size, stop)
                if size == 1:
                    at = [column[start] for column in block(*which)]
                    raise ValueError(self._stopping(at, ended.stop)) from None
        # No one position is to blame.
        raise Ended(Stop(Cause.TOO_SLOW) if cause.cause == Cause.OUT_OF_TIME else cause)

    def _stopping(self, position: Sequence[int], stop: Stop) -> str:
        return f"{self.reader.name} stopped at {in_words(position)}: {_in_words(stop, self._bot)}"


def _in_words(stop: Stop, bot: Bot) -> str:
    text = _STOPS.get(stop.cause, "it broke down")
    if stop.cause == Cause.UNAVAILABLE and bot.program.trust:
        text = "it needs {text}, which is not installed"
    line = f"{_line(stop.places[-1], bot)}: " if stop.places else ""
    return line + text.format(text=stop.text[:300], amount=stop.amount)


def _line(place: Place, bot: Bot) -> str:
    """Nobody can count the lines of a notebook."""
    return f"`{place.code[:80]}`" if bot.program.form == "notebook" else f"line {place.line}"
