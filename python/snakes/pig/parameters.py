"""Which order of arguments a function expects, as far as the names of its parameters show."""

import inspect
import re
from collections.abc import Callable, Sequence

from snakes.pig.answers import words
from snakes.pig.rules import USUAL_GOAL

OUR_ORDER = ("own", "opponent", "turn")

# The first that fits counts, since my_turn_total is the turn score. Names that courses use for
# more than one thing, such as score, current and player, show nothing.
_SIGNS = {
    "turn": r"(my|this|cur\w*)?(turn|round)\w*|pot|unbanked|pending|te?mp|risk|stake|tah\w?|kol\w",
    "opponent": r"opp\w*|op|oponent\w*|others?|their\w*|them|his|enem\w+|rival\w*|adversary"
    r"|souper\w*|protihrac\w*|protivnik\w*",
    "own": r"(own|my|our|self)(score|total|points|sum)?|mine|me|moje|muj|vlastni|ja",
    "goal": r"goal|target|cil",
}


def _parameters(function: Callable[..., object]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return []


def names(function: Callable[..., object]) -> list[str]:
    """Of the parameters that can be given by position."""
    return [p.name for p in _parameters(function) if p.kind < p.VAR_POSITIONAL]


def left_at_the_usual_goal(function: Callable[..., object], given: int) -> str | None:
    """A parameter such as goal=100 after the `given` ones. A target of 20 is a turn's target."""
    further = (p for p in _parameters(function)[given:] if isinstance(p.default, int))
    usual = (p.name for p in further if p.default == USUAL_GOAL)
    return next((name for name in usual if _role(name) == "goal"), None)


def roles(names: Sequence[str]) -> list[str | None]:
    """What each name stands for. A role that two of them suggest goes to neither."""
    suggested = list(map(_role, names))
    return [role if suggested.count(role) == 1 else None for role in suggested]


def _role(name: str) -> str | None:
    for role, sign in _SIGNS.items():
        if any(re.fullmatch(sign, word) for word in words(name)):
            return role
    return None


def completed(roles: Sequence[str | None]) -> list[str] | None:
    """The whole order, if the roles leave only one."""
    missing = [role for role in OUR_ORDER if role not in roles]
    if None in roles and not roles.count(None) == len(missing) == 1:
        return None
    return [role or missing[0] for role in roles]
