"""Scripts NumPy's dice too, from the moment that trusted code imports it."""

import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from numbers import Integral
from types import ModuleType
from typing import Any

from .dice import FACES, Dice, Draw, Ledger

# The chance that this many draws miss one of six equally likely values is below 1e-30.
_SURVEY_DRAWS = 400


def take_over_numpy(dice: Dice) -> None:
    _when_imported("numpy", lambda: _take_over(dice))


def _when_imported(library: str, prepare: Callable[[], None]) -> None:
    class Finder:
        def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
            if name != library:
                return None
            sys.meta_path.remove(self)
            spec = importlib.util.find_spec(name)
            sys.meta_path.insert(0, self)
            if spec and spec.loader:
                execute = spec.loader.exec_module

                def execute_and_prepare(module: ModuleType) -> None:
                    execute(module)
                    prepare()

                vars(spec.loader)["exec_module"] = execute_and_prepare
            return spec

    sys.meta_path.insert(0, Finder())


class _Impostor(type):
    """For a subclass that takes its base's name, whose instances must still count as its own."""

    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, cls.__bases__[0])


def _take_over(dice: Dice) -> None:
    # The import may come in the middle of a call, which must not see the draws that it makes.
    entropy, ledger, dice.ledger = dice.entropy.getstate(), dice.ledger, Ledger()
    import numpy as np
    import numpy.random

    dice.entropy.setstate(entropy)
    dice.ledger = ledger

    seed_shared = dice.seed_numpy = np.random.seed
    seed_shared(dice.seed)
    generator = _Impostor("Generator", (np.random.Generator,), _draws(dice, np.random.Generator, 1))

    class RandomState(np.random.RandomState, metaclass=_Impostor):
        def __init__(self, seed: Any = None) -> None:
            super().__init__(dice.seed_for(seed))

    for name, draw in _draws(dice, np.random.RandomState, 1).items():
        setattr(RandomState, name, draw)

    def default_rng(seed: Any = None) -> Any:
        if isinstance(seed, generator):
            return seed
        if not isinstance(seed, np.random.BitGenerator):
            seed = np.random.PCG64(dice.seed_for(seed))
        return generator(seed)

    vars(np.random).update(
        _draws(dice, np.random, 0),
        default_rng=default_rng,
        seed=lambda seed=None: seed_shared(dice.seed_for(seed)),
        Generator=generator,
        RandomState=RandomState,
    )


def _draws(dice: Dice, owner: object, bound_arguments: int) -> dict[str, Draw]:
    integers = filter(dir(owner).__contains__, ("integers", "randint", "choice"))
    floats = filter(dir(owner).__contains__, ("random", "rand", "random_sample", "uniform"))
    return {name: _integers(dice, getattr(owner, name), bound_arguments) for name in integers} | {
        name: dice.floats(getattr(owner, name), bound_arguments) for name in floats
    }


def _integers(dice: Dice, real: Draw, bound_arguments: int) -> Draw:
    """NumPy's arguments have many forms, so see what a call can give instead of reading it."""
    outcomes: dict[str, list[Any]] = {}

    def survey(args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
        if not isinstance(real(*args, **kwargs), Integral):
            return []
        return sorted({real(*args, **kwargs) for _ in range(_SURVEY_DRAWS)})

    def draw(*args: Any, **kwargs: Any) -> Any:
        dice.ledger.may_be_weighted |= "p" in kwargs
        if dice.follows_script():
            key = repr((args[bound_arguments:], kwargs))
            if key not in outcomes:
                outcomes[key] = survey(args, kwargs)
            if len(outcomes[key]) == FACES:
                return outcomes[key][dice.next_rank()]
        return dice.draw(real, bound_arguments, args, kwargs)

    return draw
