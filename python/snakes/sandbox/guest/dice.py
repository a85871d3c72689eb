"""Takes over the sources of chance, so that a student's dice can be scripted and seeded.

A draw from six integers gives the one that ranks as the scripted face, and a float falls in the
middle of that face's sixth. Whether the student's code reads it as that face is for the judge to
find out. A die that reads its draws otherwise can be scripted in a dialect, which replays recorded
draws. Other draws, and all draws after the script, are honestly random.
"""

import base64
import math
import os
import pickle
import random
import reprlib
import sys
from collections.abc import Callable, Sequence
from threading import get_ident
from types import FrameType
from typing import Any, NoReturn

from .namespace import Namespace
from .protocol import Dialect, Draws, Seeding, Tape

SEED = 20_231_106
FACES = 6

Draw = Callable[..., Any]


class Ledger:
    """The use of chance in one call, while that call runs."""

    def __init__(
        self,
        limit: float = math.inf,
        faces: Sequence[int] = (),
        dialect: Dialect | None = None,
        tape: Tape | None = None,
    ) -> None:
        """At most `limit` draws may be unscripted, and those are recorded on the `tape`."""
        self.limit, self.faces, self.dialect, self.tape = limit, faces, dialect, tape
        self.is_plain = dialect is None and tape is None
        self.taken = self.unscripted = 0
        self.rest_of_face: Tape = []
        self.may_be_weighted = False
        self.seeding: Seeding | None = None

    def draws(self) -> Draws:
        whole_dice = self.taken - bool(self.rest_of_face)
        return Draws(whole_dice, self.unscripted, self.may_be_weighted, self.seeding)


class Dice:
    def __init__(self, on_excess: Callable[[int], NoReturn], namespace: Namespace) -> None:
        self.ledger = Ledger()
        self.entropy = random.Random(SEED)
        self.seed = SEED
        self.seed_numpy: Callable[[int], None] = lambda seed: None
        self._on_excess = on_excess
        self._namespace = namespace
        self._thread = get_ident()
        self.randint = self._quick_randint()
        self._take_over_random()
        self._take_over_bits()

    def reseed(self, variant: int = 0) -> None:
        self.seed = SEED + variant
        self.entropy.seed(self.seed)
        random.seed(self.seed + 1)
        self.seed_numpy(self.seed)

    def draw(self, real: Draw, bound: int, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Any draw that is not a plain face. The first `bound` arguments name the generator."""
        ledger = self.ledger
        if not ledger.is_plain:
            request = repr((real.__name__, args[bound:], kwargs))
            if ledger.dialect and self._has_script() and not ledger.rest_of_face:
                ledger.rest_of_face = ledger.dialect[self.next_rank()][::-1]
            if ledger.rest_of_face and ledger.rest_of_face[-1][0] == request:
                return pickle.loads(base64.b64decode(ledger.rest_of_face.pop()[1]))
        ledger.unscripted += 1
        if ledger.unscripted > ledger.limit:
            self._on_excess(ledger.unscripted)
        value = real(*args, **kwargs)
        if ledger.tape is not None:
            ledger.tape.append((request, base64.b64encode(pickle.dumps(value)).decode()))
        return value

    def follows_script(self) -> bool:
        return self.ledger.dialect is None and self._has_script()

    def next_rank(self) -> int:
        """The next scripted face, counted from 0."""
        self.ledger.taken += 1
        return self.ledger.faces[self.ledger.taken - 1] - 1

    def seed_for(self, given: Any) -> Any:
        """Even a generator that is given no seed must give the same draws in every run."""
        if given is None:
            return self.entropy.getrandbits(32)
        if self.ledger.limit < math.inf and not self.ledger.seeding:
            self.ledger.seeding = Seeding(reprlib.repr(given), self._namespace.places_now())
        return given

    def floats(self, real: Draw, bound_arguments: int) -> Draw:
        def draw(*args: Any, **kwargs: Any) -> Any:
            self.ledger.may_be_weighted = True
            is_single = len(args) == bound_arguments and not kwargs
            if is_single and self.follows_script() and self._is_their_draw(sys._getframe(1)):
                return (self.next_rank() + 0.5) / FACES
            return self.draw(real, bound_arguments, args, kwargs)

        return draw

    def _has_script(self) -> bool:
        # Other threads would take the dice in no fixed order.
        return self.ledger.taken < len(self.ledger.faces) and get_ident() == self._thread

    def _is_their_draw(self, frame: FrameType) -> bool:
        """A library may draw for itself, as tempfile does for a name. That is no die."""
        while frame.f_globals is vars(random) and frame.f_back:
            frame = frame.f_back
        return any(frame.f_globals is names for names in self._namespace.all())

    def _quick_randint(self) -> Draw:
        """`randint(1, 6)` is most of what is asked of chance, so it skips five layers of calls."""
        real, bits, one, six = random.randint, random.getrandbits, 1, FACES

        def randint(a: int, b: int) -> int:
            ledger = self.ledger
            if a is not one or b is not six or not ledger.is_plain:
                return real(a, b)
            taken = ledger.taken
            if taken < len(ledger.faces) and get_ident() == self._thread:
                ledger.taken = taken + 1
                return ledger.faces[taken]
            ledger.unscripted += 1
            if ledger.unscripted > ledger.limit:
                self._on_excess(ledger.unscripted)
            while (rank := bits(3)) >= FACES:
                pass
            return rank + 1

        randint.__qualname__ = "Random.randint"  # As Python's errors name it.
        return randint

    def _take_over_random(self) -> None:
        # Every integer that `random` and `secrets` give comes from `_randbelow`. If a later
        # Python drops that name, such dice are simply judged by statistics.
        plain: Any = random.Random
        system: Any = random.SystemRandom
        below: Any = getattr(plain, "_randbelow", None)
        fraction, seed, entropy = plain.random, plain.seed, self.entropy

        def randbelow(generator: random.Random, n: int) -> Any:
            if self.ledger.faces and n == FACES and self.follows_script():
                return self.next_rank()
            return self.draw(below, 1, (generator, n), {})

        def reseed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed(generator, self.seed_for(a), version)

        plain._randbelow, plain.random, plain.seed = randbelow, self.floats(fraction, 1), reseed
        system._randbelow = lambda _, n: randbelow(entropy, n)
        system.random = lambda _: entropy.random()
        shared = random.randint.__self__  # type: ignore[attr-defined]
        random.random, random.seed, random.randint = shared.random, shared.seed, self.randint

    def _take_over_bits(self) -> None:
        def tapped(real: Draw) -> Draw:
            return lambda *args, **kwargs: self.draw(real, 0, args, kwargs)

        urandom = tapped(self.entropy.randbytes)
        vars(os).update(urandom=urandom)
        # `SystemRandom` and `secrets` take their bits from `_urandom`.
        vars(random).update(getrandbits=tapped(random.getrandbits), _urandom=urandom)
