"""Takes over the sources of chance, so that a submission's dice can be scripted and seeded.

A draw from six integers gives the one that ranks as the scripted face, and a float falls in the
middle of that face's sixth. Whether the submission reads it as that face is for `trial` to find
out. A die that reads its draws otherwise can be scripted in a `dialect`, which replays recorded
draws. Other draws, and all draws after the script, are honestly random.
"""

import contextlib
import copy
import math
import os
import random
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any, NoReturn

import numpy as np

SEED = 20_231_106
FACES = 6
# The chance that this many draws miss one of six equally likely values is below 1e-30.
SURVEY_DRAWS = 400

Draw = Callable[..., Any]
Tape = list[tuple[str, Any]]
"""Draws in order: what was asked for, and what came."""
Dialect = dict[int, Tape]
"""The draws that make up each face."""


class _Impostor(type):
    """For a subclass that takes its base's name, whose instances must still count as its own."""

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.__bases__[0])


class Dice:
    def __init__(
        self, on_excess: Callable[[], NoReturn], is_theirs: Callable[[FrameType], bool]
    ) -> None:
        self.script: list[int] = []
        """The faces still to come, last first."""
        self.unscripted = 0
        self.limit = math.inf
        self.may_be_weighted = False
        """Whether some draw could hide a slight bias that scripts would not show."""
        self.learned: Dialect | None = None
        """How the submission's `get_throw_total` reads its draws, if not plainly."""
        self._dialect: Dialect | None = None
        self._rest_of_face: Tape = []
        self._tape: Tape | None = None
        self._on_excess = on_excess
        self._is_theirs = is_theirs
        self._thread = threading.get_ident()
        self._entropy = random.Random(SEED)
        self._take_over_random()
        self._take_over_bits()
        self._take_over_numpy()

    @property
    def faces_left(self) -> int:
        """In the script, counting one whose draws are only partly taken."""
        return len(self.script) + bool(self._rest_of_face)

    def reseed(self) -> None:
        self._entropy.seed(SEED)
        random.seed(SEED + 1)
        np.random.seed(SEED)
        self.may_be_weighted = False

    def count_unscripted(self) -> None:
        self.unscripted += 1
        if self.unscripted > self.limit:
            self._on_excess()

    @contextlib.contextmanager
    def scripted(self, faces: Sequence[int]) -> Iterator[None]:
        self.script = list(reversed(faces))
        randint = random.randint
        if faces:
            # Our own functions go straight to the generator unless `randint` has been replaced.
            random.randint = lambda a, b: randint(a, b)
        try:
            yield
        finally:
            random.randint = randint
            self.script, self._rest_of_face = [], []

    @contextlib.contextmanager
    def speaking(self, dialect: Dialect) -> Iterator[None]:
        self._dialect = dialect
        try:
            yield
        finally:
            self._dialect = None

    @contextlib.contextmanager
    def recording(self) -> Iterator[Tape]:
        self._tape = []
        try:
            yield self._tape
        finally:
            self._tape = None

    def _draw(self, real: Draw, bound: int, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Any draw that is not a plain face. The first `bound` arguments name the generator."""
        if self._dialect is None and self._tape is None:
            self.count_unscripted()
            return real(*args, **kwargs)
        request = repr((real.__name__, args[bound:], kwargs))
        if self._dialect and self._has_script() and not self._rest_of_face:
            self._rest_of_face = self._dialect[self.script.pop()][::-1]
        if self._rest_of_face and self._rest_of_face[-1][0] == request:
            # Copies, because the submission may change an array that it is given.
            return copy.copy(self._rest_of_face.pop()[1])
        self.count_unscripted()
        value = real(*args, **kwargs)
        if self._tape is not None:
            self._tape.append((request, copy.copy(value)))
        return value

    def _follows_script(self) -> bool:
        return self._dialect is None and self._has_script()

    def _has_script(self) -> bool:
        # Other threads would take the dice in no fixed order.
        return bool(self.script) and threading.get_ident() == self._thread

    def _take_over_random(self) -> None:
        # Every integer that `random` and `secrets` give comes from `_randbelow`. If a later
        # Python drops that name, such dice are simply judged by statistics.
        plain: Any = random.Random
        system: Any = random.SystemRandom
        below, fraction, seed = getattr(plain, "_randbelow", None), plain.random, plain.seed
        entropy = self._entropy

        def randbelow(generator: random.Random, n: int) -> Any:
            if self.script and n == FACES and self._follows_script():
                return self.script.pop() - 1
            return self._draw(below, 1, (generator, n), {})  # type: ignore[arg-type]

        def reseed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed(generator, entropy.getrandbits(64) if a is None else a, version)

        plain._randbelow, plain.random, plain.seed = randbelow, self._floats(fraction, 1), reseed
        system._randbelow = lambda _, n: randbelow(entropy, n)
        system.random = lambda _: entropy.random()
        shared = random.randint.__self__  # type: ignore[attr-defined]
        random.random, random.seed = shared.random, shared.seed

    def _take_over_bits(self) -> None:
        def tapped(real: Draw) -> Draw:
            return lambda *args, **kwargs: self._draw(real, 0, args, kwargs)

        urandom = tapped(self._entropy.randbytes)
        vars(os).update(urandom=urandom)
        # `SystemRandom` and `secrets` take their bits from `_urandom`.
        vars(random).update(getrandbits=tapped(random.getrandbits), _urandom=urandom)

    def _take_over_numpy(self) -> None:
        entropy = self._entropy
        generator = _Impostor(
            "Generator", (np.random.Generator,), self._numpy_dice(np.random.Generator, 1)
        )

        class RandomState(np.random.RandomState, metaclass=_Impostor):
            def __init__(self, seed: Any = None) -> None:
                super().__init__(entropy.getrandbits(32) if seed is None else seed)

        for name, draw in self._numpy_dice(np.random.RandomState, 1).items():
            setattr(RandomState, name, draw)

        def default_rng(seed: Any = None) -> Any:
            if isinstance(seed, generator):
                return seed
            if not isinstance(seed, np.random.BitGenerator):
                seed = np.random.PCG64(entropy.getrandbits(64) if seed is None else seed)
            return generator(seed)

        vars(np.random).update(
            self._numpy_dice(np.random, 0),
            default_rng=default_rng,
            Generator=generator,
            RandomState=RandomState,
        )

    def _numpy_dice(self, owner: object, bound_arguments: int) -> dict[str, Draw]:
        kinds = dict.fromkeys(("integers", "randint", "choice"), self._integers)
        kinds |= dict.fromkeys(("random", "rand", "random_sample", "uniform"), self._floats)
        return {
            name: load(getattr(owner, name), bound_arguments)
            for name, load in kinds.items()
            if hasattr(owner, name)
        }

    def _floats(self, real: Draw, bound_arguments: int) -> Draw:
        def draw(*args: Any, **kwargs: Any) -> Any:
            self.may_be_weighted = True
            is_single = len(args) == bound_arguments and not kwargs
            if is_single and self._follows_script() and self._is_their_draw(sys._getframe(1)):
                return (self.script.pop() - 0.5) / FACES
            return self._draw(real, bound_arguments, args, kwargs)

        return draw

    def _is_their_draw(self, frame: FrameType) -> bool:
        """A library may draw for itself, as tqdm does for a temporary name. That is no die."""
        while frame.f_globals is vars(random) and frame.f_back:
            frame = frame.f_back
        return self._is_theirs(frame)

    def _integers(self, real: Draw, bound_arguments: int) -> Draw:
        """NumPy's arguments have many forms, so see what a call can give instead of reading it."""
        outcomes: dict[str, list[Any]] = {}

        def survey(args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
            if not isinstance(real(*args, **kwargs), int | np.integer):
                return []
            return sorted({real(*args, **kwargs) for _ in range(SURVEY_DRAWS)})

        def draw(*args: Any, **kwargs: Any) -> Any:
            self.may_be_weighted |= "p" in kwargs
            if self._follows_script():
                key = repr((args[bound_arguments:], kwargs))
                if key not in outcomes:
                    outcomes[key] = survey(args, kwargs)
                if len(outcomes[key]) == FACES:
                    return outcomes[key][self.script.pop() - 1]
            return self._draw(real, bound_arguments, args, kwargs)

        return draw
