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
import reprlib
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from numbers import Integral
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from snakes.grading.child.running.libraries import when_imported
from snakes.grading.child.running.namespace import Namespace
from snakes.grading.model.calls import Dialect, Draws, Seeding, Tape

SEED = 20_231_106
FACES = 6
# The chance that this many draws miss one of six equally likely values is below 1e-30.
SURVEY_DRAWS = 400

Draw = Callable[..., Any]


class _Impostor(type):
    """For a subclass that takes its base's name, whose instances must still count as its own."""

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.__bases__[0])


class Script(NamedTuple):
    faces: tuple[int, ...] = ()
    dialect: Dialect | None = None


@dataclass
class Ledger:
    """The use of chance in one call, while that call runs."""

    script: Script = field(default_factory=Script)
    limit: float = math.inf
    """The most unscripted draws."""
    taken: int = 0
    """The scripted dice that have been begun."""
    rest_of_face: Tape = field(default_factory=list)
    unscripted: int = 0
    may_be_weighted: bool = False
    seeding: Seeding | None = None
    tape: Tape | None = None
    """If there is one, unscripted draws are recorded on it."""

    def draws(self) -> Draws:
        whole_dice = self.taken - bool(self.rest_of_face)
        return Draws(whole_dice, self.unscripted, self.may_be_weighted, self.seeding)


class Dice:
    def __init__(self, on_excess: Callable[[int], NoReturn], namespace: Namespace) -> None:
        self._ledger = Ledger()
        self._on_excess = on_excess
        self._namespace = namespace
        self._thread = threading.get_ident()
        self._entropy = random.Random(SEED)
        self._seed = SEED
        self._seed_numpy: Callable[[int], None] = lambda seed: None
        self._take_over_random()
        self._take_over_bits()
        when_imported("numpy", self._take_over_numpy)

    def reseed(self, variant: int = 0) -> None:
        self._seed = SEED + variant
        self._entropy.seed(self._seed)
        random.seed(self._seed + 1)
        self._seed_numpy(self._seed)

    @contextlib.contextmanager
    def kept_in(self, ledger: Ledger) -> Iterator[None]:
        """Deals the ledger's script, and notes every draw in it."""
        before, self._ledger = (self._ledger, random.randint), ledger
        randint = random.randint
        if ledger.script.faces:
            # Our own functions go straight to the generator unless `randint` has been replaced.
            random.randint = lambda a, b: randint(a, b)
        try:
            yield
        finally:
            self._ledger, random.randint = before

    def count_our_call(self) -> None:
        """Our functions' draws are not seen, so an endless loop around them is counted here."""
        if not self._has_script():
            self._count_unscripted()

    def _count_unscripted(self) -> None:
        self._ledger.unscripted += 1
        if self._ledger.unscripted > self._ledger.limit:
            self._on_excess(self._ledger.unscripted)

    def _draw(self, real: Draw, bound: int, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Any draw that is not a plain face. The first `bound` arguments name the generator."""
        ledger, dialect = self._ledger, self._ledger.script.dialect
        if dialect is None and ledger.tape is None:
            self._count_unscripted()
            return real(*args, **kwargs)
        request = repr((real.__name__, args[bound:], kwargs))
        if dialect and self._has_script() and not ledger.rest_of_face:
            ledger.rest_of_face = dialect[self._next_rank() + 1][::-1]
        if ledger.rest_of_face and ledger.rest_of_face[-1][0] == request:
            # Copies, because the submission may change an array that it is given.
            return copy.copy(ledger.rest_of_face.pop()[1])
        self._count_unscripted()
        value = real(*args, **kwargs)
        if ledger.tape is not None:
            ledger.tape.append((request, copy.copy(value)))
        return value

    def _next_rank(self) -> int:
        """The next scripted face, counted from 0."""
        self._ledger.taken += 1
        return self._ledger.script.faces[self._ledger.taken - 1] - 1

    def _follows_script(self) -> bool:
        return self._ledger.script.dialect is None and self._has_script()

    def _has_script(self) -> bool:
        # Other threads would take the dice in no fixed order.
        ledger = self._ledger
        return ledger.taken < len(ledger.script.faces) and threading.get_ident() == self._thread

    def _seed_for(self, given: Any) -> Any:
        """Even a generator that is given no seed must give the same draws in every run."""
        if given is None:
            return self._entropy.getrandbits(32)
        if self._ledger.limit < math.inf and not self._ledger.seeding:
            self._ledger.seeding = Seeding(reprlib.repr(given), self._namespace.places_now())
        return given

    def _take_over_random(self) -> None:
        # Every integer that `random` and `secrets` give comes from `_randbelow`. If a later
        # Python drops that name, such dice are simply judged by statistics.
        plain: Any = random.Random
        system: Any = random.SystemRandom
        below, fraction, seed = getattr(plain, "_randbelow", None), plain.random, plain.seed
        entropy = self._entropy

        def randbelow(generator: random.Random, n: int) -> Any:
            if self._ledger.script.faces and n == FACES and self._follows_script():
                return self._next_rank()
            return self._draw(below, 1, (generator, n), {})  # type: ignore[arg-type]

        def reseed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed(generator, self._seed_for(a), version)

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
        # The import may come in the middle of a call, which must not see the draws that it makes.
        entropy = self._entropy.getstate()
        with self.kept_in(Ledger()):
            import numpy as np
            import numpy.random
        self._entropy.setstate(entropy)

        seed_for, seed_shared = self._seed_for, np.random.seed
        self._seed_numpy = seed_shared
        seed_shared(self._seed)
        generator = _Impostor(
            "Generator", (np.random.Generator,), self._numpy_dice(np.random.Generator, 1)
        )

        class RandomState(np.random.RandomState, metaclass=_Impostor):
            def __init__(self, seed: Any = None) -> None:
                super().__init__(seed_for(seed))

        for name, draw in self._numpy_dice(np.random.RandomState, 1).items():
            setattr(RandomState, name, draw)

        def default_rng(seed: Any = None) -> Any:
            if isinstance(seed, generator):
                return seed
            if not isinstance(seed, np.random.BitGenerator):
                seed = np.random.PCG64(seed_for(seed))
            return generator(seed)

        vars(np.random).update(
            self._numpy_dice(np.random, 0),
            default_rng=default_rng,
            seed=lambda seed=None: seed_shared(seed_for(seed)),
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
            self._ledger.may_be_weighted = True
            is_single = len(args) == bound_arguments and not kwargs
            if is_single and self._follows_script() and self._is_their_draw(sys._getframe(1)):
                return (self._next_rank() + 0.5) / FACES
            return self._draw(real, bound_arguments, args, kwargs)

        return draw

    def _is_their_draw(self, frame: FrameType) -> bool:
        """A library may draw for itself, as tqdm does for a temporary name. That is no die."""
        while frame.f_globals is vars(random) and frame.f_back:
            frame = frame.f_back
        return self._namespace.owns(frame)

    def _integers(self, real: Draw, bound_arguments: int) -> Draw:
        """NumPy's arguments have many forms, so see what a call can give instead of reading it."""
        outcomes: dict[str, list[Any]] = {}

        def survey(args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
            if not isinstance(real(*args, **kwargs), Integral):
                return []
            return sorted({real(*args, **kwargs) for _ in range(SURVEY_DRAWS)})

        def draw(*args: Any, **kwargs: Any) -> Any:
            self._ledger.may_be_weighted |= "p" in kwargs
            if self._follows_script():
                key = repr((args[bound_arguments:], kwargs))
                if key not in outcomes:
                    outcomes[key] = survey(args, kwargs)
                if len(outcomes[key]) == FACES:
                    return outcomes[key][self._next_rank()]
            return self._draw(real, bound_arguments, args, kwargs)

        return draw
