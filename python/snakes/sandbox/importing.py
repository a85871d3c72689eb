"""Imports a program in a guest, one statement at a time, so that one bad line costs no more."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import snakes
from snakes.sandbox.channel import Ended
from snakes.sandbox.guest.protocol import (
    Cause,
    Outline,
    Statement,
    StatementKind,
    Stop,
    Stub,
    Unreadable,
)
from snakes.sandbox.program import Program
from snakes.sandbox.session import MAX_SECONDS_IN_ALL, Session

STATEMENT_SECONDS = 1.5
_MOST_GUESTS_FOR_AN_IMPORT = 10


class StoppedStatement(NamedTuple):
    statement: Statement
    stop: Stop
    ended_the_guest: bool
    is_merely_long: bool
    """It is a demo that ran out of time, though it has no loop that could go on for ever."""


class Import(NamedTuple):
    stopped: StoppedStatement | None = None
    """The first statement that did not run to its end, by a fault of its own."""
    unavailable: frozenset[str] = frozenset()
    """The libraries for want of which statements were left out."""
    stubs_called: frozenset[str] = frozenset()


class Importer:
    """After `try_import`, `guest` gives a guest and `load` imports the program in it, any number
    of times, without the statements that only play or that end a guest.
    """

    def __init__(
        self,
        program: Program,
        functions: Sequence[str] = (),
        *,
        hides_snakes: bool = True,
        statement_seconds: float = STATEMENT_SECONDS,
    ) -> None:
        """A statement that calls one of the `functions` is a demo.

        Only trusted code can import the real `snakes`, and only if it is not hidden.
        """
        decoy_names = snakes.__all__ if hides_snakes or not program.trust else None
        modules = {name: content.decode("latin-1") for name, content in program.modules.items()}
        content = program.content.decode("latin-1")
        self._opening = (content, program.form, modules, functions, decoy_names)
        self._trust, self._seconds = program.trust, statement_seconds
        self._needed: list[tuple[int, str]] = []
        self._outline = Outline(python="")

    @property
    def python(self) -> str:
        return self._outline.python

    @property
    def unreadable(self) -> Unreadable | None:
        return self._outline.unreadable

    @contextlib.contextmanager
    def guest(self, seconds: float = MAX_SECONDS_IN_ALL) -> Iterator[Session]:
        with Session(trust=self._trust, seconds=seconds) as session:
            session.ask("loader.open", *self._opening, self._outline.compiled)
            yield session

    def try_import(self, stubs: Sequence[Stub] = ()) -> Import:
        """Runs every statement. The `stubs` serve the demos.

        Raises `Ended` if the statements end one guest after another, or spoil the guest.
        """
        fatal: dict[int, Stop] = {}
        while True:
            known = len(fatal)
            try:
                with self.guest() as session:
                    return self._try_in(session, stubs, fatal)
            except Ended:
                if len(fatal) in (known, _MOST_GUESTS_FOR_AN_IMPORT):
                    raise

    def load(self, session: Session, variant: int = 0) -> None:
        """Forgets all that calls have left behind. Each `variant` has other random numbers."""
        session.ask("loader.begin", variant)
        items = ((each, self._seconds) for each in self._needed)
        for _ in session.ask_each("loader.execute", items, Stop | None):
            pass
        session.ask("loader.end")

    def _try_in(self, session: Session, stubs: Sequence[Stub], fatal: dict[int, Stop]) -> Import:
        """A statement that ends the guest is added to the `fatal` ones."""
        if not self.python:
            self._outline = session.ask("loader.outline", reply=Outline)
        session.ask("loader.begin", 0)
        first, unavailable, called, needed, has_hung = None, set(), set[str](), [], False
        for number, statement in enumerate(self._outline.statements):
            is_demo = statement.kind == StatementKind.DEMO
            # Each further hang would cost as much again.
            if has_hung and (is_demo or statement.kind == StatementKind.LOOP):
                continue
            if not (stop := fatal.get(number)):
                try:
                    stop = _execute(
                        session, number, stubs if is_demo else (), called, self._seconds
                    )
                except Ended as ended:
                    fatal[number] = ended.stop
                    raise
                needed += [(number, "")] * statement.is_needed
            elif stop.cause == Cause.UNAVAILABLE:
                session.ask("loader.execute", number, stop.text)
                needed.append((number, stop.text))
            else:
                has_hung = True
            if stop and stop.cause == Cause.UNAVAILABLE:
                unavailable.add(stop.text)
            # A file may well use `snakes` to check itself.
            elif stop and stop.cause != Cause.USED_SNAKES and not first:
                is_long = is_demo and stop.cause in (Cause.OUT_OF_TIME, Cause.TOO_MUCH_OUTPUT)
                is_long = is_long and not session.ask("loader.may_never_end", number, reply=bool)
                first = StoppedStatement(statement, stop, number in fatal, is_long)
        if not stubs:
            self._needed = needed
        return Import(first, frozenset(unavailable), frozenset(called))


def _execute(
    session: Session, number: int, stubs: Sequence[Stub], called: set[str], seconds: float
) -> Stop | None:
    if stubs:
        # A stub must not excuse calling a function above its definition.
        too_early = session.ask("loader.undefined_so_far", reply=list[str])
        session.ask("stubs.use", [s for s in stubs if s.name not in too_early], reply=list[str])
    stop: Stop | None = session.ask(
        "loader.execute", number, "", reply=Stop | None, seconds=seconds
    )
    if stubs:
        called.update(session.ask("stubs.use", (), reply=list[str]))
    return stop
