"""`snakes.dice`: the faces that `random`'s dice show, in the user's own process."""

import contextlib
import random
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from types import FrameType
from typing import Any
from unittest import mock

from snakes import _native

_FACES = 6
_DICE_MODULES = ("random", "secrets", __name__)


class NotADie(ValueError):
    pass


def dice(*faces: int) -> contextlib.AbstractContextManager[None]:
    """Within a `with`, make the die show these faces: in your code, and in the five functions.

    It steers the usual dice of `random`, such as `randint(1, 6)`, `choice` of six and `random()`.
    A throw after the last face is a `ValueError`, and so is a draw that is no die, such as
    `randint(1, 5)`. Afterwards the generator is as it was.

    >>> with snakes.dice(6, 4):
    ...     snakes.turn(1, 42, 5, False)
    11
    """
    left = checked(faces)[::-1]

    def throw() -> int:
        if not left:
            given = ", ".join(map(str, faces)) if len(faces) <= 30 else f"{len(faces):,} faces"
            raise ValueError(f"the die was thrown again after its faces ran out: {given or 'none'}")
        return left.pop()

    return showing(throw, sys._getframe(1).f_globals)


def checked(faces: Iterable[Any]) -> list[int]:
    return [_native.integer("each face of the die", face, 1, _FACES) for face in faces]


@contextlib.contextmanager
def showing(throw: Callable[[], int], names: dict[str, Any]) -> Iterator[None]:
    """Each die of this thread shows what `throw` gives. `names` may have `random.random` itself."""
    thread, randint, fraction = threading.get_ident(), random.randint, random.random

    def is_a_die() -> bool:
        """Another part of Python may draw for itself, as tempfile does for a name."""
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_globals.get("__name__") in _DICE_MODULES:
            frame = frame.f_back
        module = str(frame and frame.f_globals.get("__name__")).partition(".")[0]
        return threading.get_ident() == thread and module not in sys.stdlib_module_names

    def integers(real: Callable[[Any, int], int]) -> Callable[[Any, int], int]:
        def below(generator: random.Random, count: int) -> int:
            if not is_a_die():
                return real(generator, count)
            if count != _FACES:
                raise NotADie(
                    f"the code draws one of {count} numbers, and a die has 6, so its throws "
                    "cannot be chosen"
                )
            # `choice` may have the faces in any order.
            faces = list(sys._getframe(1).f_locals.get("seq", ()))
            return faces.index(throw()) if all(map(faces.count, range(1, 7))) else throw() - 1

        return below

    def floats(real: Callable[..., float]) -> Callable[..., float]:
        return lambda *generator: (throw() - 0.5) / _FACES if is_a_die() else real(*generator)

    with contextlib.ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        generators: tuple[Any, ...] = (random.Random, random.SystemRandom)
        for kind in generators:
            # Every whole number that `random` gives comes from this method.
            undo.enter_context(mock.patch.object(kind, "_randbelow", integers(kind._randbelow)))
            undo.enter_context(mock.patch.object(kind, "random", floats(kind.random)))
        # Our five functions go straight to the generator unless `randint` has been replaced.
        undo.enter_context(mock.patch.object(random, "randint", lambda a, b: randint(a, b)))
        for owner in (vars(random), names):
            for name in [name for name, value in owner.items() if value is fraction]:
                undo.callback(owner.__setitem__, name, fraction)
                owner[name] = floats(fraction)
        yield
