"""One of the student's functions in a guest of its own, ready to be called."""

import contextlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import repeat, tee
from typing import Any, TypeAlias

from snakes.grading.assignment import stubs
from snakes.grading.assignment.spec import Spec
from snakes.grading.model.calls import Call, Example, Run
from snakes.grading.model.faults import Fault, stopped_call
from snakes.grading.model.outcomes import Repair, Setup
from snakes.sandbox.channel import Ended
from snakes.sandbox.guest.protocol import Behaviour, Cause, Dialect, Request, Stop, Stub, Tape
from snakes.sandbox.importing import Importer
from snakes.sandbox.session import Session

# One call may take this much, and more for each turn that it has to play.
SECONDS, SECONDS_PER_TURN = 0.6, 0.001
DRAWS, DRAWS_PER_TURN = 200_000, 50
TRACING_SLOWDOWN = 5
# A sample is taken in parts that last about this long, and may last much longer.
PART_SECONDS, PART_SLACK = 0.1, 20

_Script: TypeAlias = tuple[Call, tuple[int, ...]]


class Endless(Exception):
    """A call had to be stopped. Honest dice follow a script, so no reading of one can excuse it."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class MissingLibrary(Exception):
    """The code needs something that the guest lacks, so nothing can be said about it."""

    def __init__(self, library: str) -> None:
        self.library = library


def stub_for(spec: Spec, repair: Repair | None = None) -> Stub:
    name, expression = (repair.helper, spec.roles[repair.role]) if repair else (spec.name,) * 2
    return Stub(name, stubs.source(expression), len(spec.parameters))


class Subject:
    """The guest gets only the stubs of the `setup`, and judges no other function."""

    def __init__(self, spec: Spec, setup: Setup, importer: Importer, session: Session) -> None:
        self.spec, self.setup, self.session, self._importer = spec, setup, session, importer
        specs = {each.name: each for each in (*spec.helpers, spec)}
        self._stubs = [stub_for(specs[name]) for name in sorted(setup.stubs)]
        self._stubs += [stub_for(specs[r.function], r) for r in sorted(setup.repairs)]
        self._called: set[str] = set()
        self._is_edited = False

    def fresh(self, variant: int = 0) -> None:
        """Imports the code anew, so that no earlier call changes what is found."""
        with _explained():
            self._importer.load(self.session, variant)
            if self._is_edited:
                self.session.ask("editor.install")
        self._use(self._stubs)

    def begin_editing(self, helpers: Sequence[str]) -> None:
        self._importer.load(self.session)
        self.session.ask("editor.open", [self.spec.name, *helpers])
        self._is_edited = True

    @contextlib.contextmanager
    def scriptable(self, also: Collection[str] = ()) -> Iterator[None]:
        """Has stubs stand in for the helpers that scripts cannot steer."""
        names = self.setup.unscriptable.union(also) - self.setup.stubs
        more = [stub_for(helper) for helper in self.spec.helpers if helper.name in names]
        if more:
            self._use(self._stubs + more)
        yield
        if more:
            self._use(self._stubs)

    def stubs_called(self) -> frozenset[str]:
        """The faulty functions whose stubs, or whose repairs, have been called."""
        called = self.names_replaced()
        repaired = (r.function for r in self.setup.repairs if r.helper in called)
        return self.setup.stubs.intersection(called).union(repaired)

    def names_replaced(self) -> tuple[str, ...]:
        """The names of the stubs that have been called."""
        self._use(self._stubs)
        return tuple(sorted(self._called))

    def request(
        self, call: Call, faces: tuple[int, ...] = (), dialect: Dialect | None = None
    ) -> Request:
        max_draws = round(DRAWS + DRAWS_PER_TURN * self._turns(call, faces))
        return Request(call.function, call.arguments, max_draws, faces, dialect)

    def run_each(
        self, examples: Iterable[Example], dialect: Dialect | None = None
    ) -> Iterator[Run]:
        examples, ahead = tee(examples)
        behaviours = self._each("run", ((e.call, e.dice) for e in ahead), dialect, Behaviour)
        for example, behaviour in zip(examples, behaviours, strict=True):
            yield self.spec.judge(example, behaviour, example.dice[: behaviour.draws.scripted])

    def run_unscripted(self, calls: Iterable[Call]) -> Iterator[Run]:
        calls, ahead = tee(calls)
        behaviours = self._each("run", ((call, ()) for call in ahead), None, Behaviour)
        return map(self.spec.judge_unscripted, calls, behaviours)

    def record(self, call: Call, times: int) -> Iterator[tuple[Behaviour, Tape]]:
        """Unscripted calls, each with its draws."""
        return self._each("record", repeat((call, ()), times), None, tuple[Behaviour, Tape])

    def sample(self, call: Call, times: int) -> Iterator[tuple[list[int], Run]]:
        """In parts: the numbers that unscripted calls return, and their behaviour together."""
        size, seconds = 1, self._seconds(call) + PART_SLACK * PART_SECONDS
        while size := min(size, times):
            began = self.session.seconds_used
            with _explained(call):
                numbers, behaviour = self.session.ask(
                    "harness.sample",
                    self.request(call),
                    size,
                    reply=tuple[list[int], Behaviour],
                    seconds=seconds,
                )
                _must_have_ended(behaviour)
                if isinstance(behaviour.value, int) and len(numbers) != size:
                    raise Ended(Stop(Cause.GARBLED))
            yield numbers, self.spec.judge_unscripted(call, behaviour)
            took = max(self.session.seconds_used - began, PART_SECONDS / 8)
            times, size = times - size, max(round(size * PART_SECONDS / took), 1)

    def trace(
        self, call: Call, faces: tuple[int, ...] = (), dialect: Dialect | None = None
    ) -> Behaviour:
        with _explained(call, faces):
            behaviour: Behaviour = self.session.ask(
                "harness.trace",
                self.request(call, faces, dialect),
                [helper.name for helper in self.spec.helpers],
                reply=Behaviour,
                seconds=TRACING_SLOWDOWN * self._seconds(call, faces),
            )
            _must_have_ended(behaviour)
        return behaviour

    def _each(
        self, method: str, scripts: Iterable[_Script], dialect: Dialect | None, reply: Any
    ) -> Iterator[Any]:
        scripts, ahead = tee(scripts)
        items = ((self.request(*script, dialect), self._seconds(*script)) for script in ahead)
        results = self.session.ask_each(f"harness.{method}", items, reply)
        for script in scripts:
            try:
                result = next(results)
                _must_have_ended(result if reply is Behaviour else result[0])
            except Ended as ended:
                raise _error_for(ended.stop, *script) from None
            yield result

    def _use(self, stubs: Sequence[Stub]) -> None:
        with _explained():
            self._called.update(self.session.ask("stubs.use", stubs, reply=list[str]))

    def _turns(self, call: Call, faces: Sequence[int]) -> float:
        return max(self.spec.mean_turns(call), len(faces))

    def _seconds(self, call: Call, faces: Sequence[int] = ()) -> float:
        return SECONDS + SECONDS_PER_TURN * self._turns(call, faces)


def _must_have_ended(behaviour: Behaviour) -> None:
    costly = (Cause.TOO_MANY_THROWS, Cause.TOO_MUCH_OUTPUT, Cause.UNAVAILABLE)
    if behaviour.stop and behaviour.stop.cause in costly:
        raise Ended(behaviour.stop)


def _error_for(stop: Stop, call: Call | None, dice: tuple[int, ...]) -> Exception:
    if stop.cause == Cause.UNAVAILABLE:
        return MissingLibrary(stop.text)
    return Endless(stopped_call(stop, call, dice))


@contextlib.contextmanager
def _explained(call: Call | None = None, dice: tuple[int, ...] = ()) -> Iterator[None]:
    try:
        yield
    except Ended as ended:
        raise _error_for(ended.stop, call, dice) from None
