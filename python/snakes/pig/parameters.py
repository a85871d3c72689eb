"""Which arguments a function expects, as far as the names of its parameters show."""

import re
from collections.abc import Sequence

from snakes.pig.answers import words
from snakes.sandbox.guest.protocol import Parameter

OUR_ORDER = ("own", "opponent", "turn")

# The first that fits counts, since my_turn_total is the turn score. Names that courses use for
# more than one thing, such as score, current and player, show nothing.
_ROLES = {
    "turn": r"(my|this|cur\w*)?(turn|round)\w*|pot|unbanked|pending|te?mp|risk|stake|tah\w?|kol\w",
    "opponent": r"opp\w*|op|oponent\w*|others?|their\w*|them|his|enem\w+|rival\w*|adversary"
    r"|souper\w*|protihrac\w*|protivnik\w*",
    "own": r"(own|my|our|self)(score|total|points|sum)?|mine|me|moje|muj|vlastni|ja",
    "goal": r"goal|cil|winning",
}
# These are nothing that a strategy is given. Nor is a role that is qualified, as in turn_number.
_UNKNOWN = r"rolls|throws|turns|rounds|dice|die|history"
_QUALIFIERS = (
    r"num|number|no|count|index|limit|threshold|target|goal|margin|lead|diff\w*|distance|needed"
    r"|left|remaining|last|prev\w*|is|to"
)
_SCORE = r"\w*(score|total|points)|sum|bank\w*|player|computer|bot|cur\w*|skore|body|hrac\w*"
# Only with a default of 100, since a target of 20 is a turn's.
_USUAL_GOAL = r"goal|cil|target|win\w*|victory"


def call_for(
    parameters: Sequence[Parameter], goal: int, stated: Sequence[str] | None, *, is_vouched: bool
) -> list[tuple[str, str]]:
    """Each argument's keyword, or "" to give it by position, and its role.

    Raises a `ValueError` that says what is in doubt.
    """
    places = [it for it in parameters if not it.is_keyword_only]
    if places and places[-1].name.startswith("*"):
        places[-1:] = [Parameter(f"*{n}", "None") for n in range(4)]
    every = places + [it for it in parameters if it.is_keyword_only]
    if stated and len(stated) > len(every):
        raise ValueError(f"cannot take the {len(stated)} arguments {', '.join(stated)}")
    given = dict(zip(every, stated, strict=False)) if stated else _by_names(places, every)
    for it in (it for it in every if it not in given):
        is_usual = it.default == "100" and goal != 100
        if (is_usual and _is_usual_goal(it)) or (not it.default and _role(it) == "goal"):
            given[it] = "goal"
        elif not it.default:
            raise ValueError(f"does not show what its parameter {it.name} stands for")
        elif is_usual and not (stated and is_vouched):
            raise ValueError(f"does not show whether {it.name}=100 is the goal, which is {goal}")
    if not given:
        raise ValueError("takes neither the totals nor the turn score")
    by_position = next((n for n, it in enumerate(places) if it not in given), len(places))
    return [(it.name * (n >= by_position), given[it]) for n, it in enumerate(every) if it in given]


def _by_names(places: list[Parameter], every: list[Parameter]) -> dict[Parameter, str]:
    first = roles(places[:3])
    is_three = len(first) == 3 and places[2].default != "100"
    if is_three and all(role in ("", ours) for role, ours in zip(first, OUR_ORDER, strict=True)):
        return dict(zip(places, OUR_ORDER, strict=False))
    # One with a default is left alone, unless it may stand for something that the others do not.
    free = {*OUR_ORDER} - {_role(it) for it in every if not it.default}
    wanted = [
        it for it in every if not it.default or _role(it) in free or (free and it.default == "0")
    ]
    given = dict(zip(wanted, roles(wanted), strict=True))
    unnamed, missing = [it for it in wanted if not given[it]], {*OUR_ORDER} - {*given.values()}
    if len(unnamed) == len(missing) == 1 and _is_score(unnamed[0]):
        given[unnamed[0]] = missing.pop()
    for it, role in given.items():
        if role in ("", "unknown") or it.default not in ("", "0", "None"):
            raise ValueError(f"does not show what its parameter {it.name} stands for")
    return given


def roles(parameters: Sequence[Parameter]) -> list[str]:
    """What each name stands for, or "". A role that two of them suggest goes to neither."""
    found = list(map(_role, parameters))
    return [role * (role == "unknown" or found.count(role) == 1) for role in found]


def _role(it: Parameter) -> str:
    role = next((role for role, sign in _ROLES.items() if _has(it, sign)), "")
    is_qualified = role and any(re.fullmatch(_QUALIFIERS, w) and w != role for w in words(it.name))
    return "unknown" if is_qualified or _has(it, _UNKNOWN) else role


def _is_usual_goal(it: Parameter) -> bool:
    return _has(it, _USUAL_GOAL) and not _has(it, f"{_ROLES['turn']}|hold|stop|percent")


def _is_score(it: Parameter) -> bool:
    return all(re.fullmatch(_SCORE, word) for word in words(it.name))


def _has(it: Parameter, sign: str) -> bool:
    return any(re.fullmatch(sign, word) for word in words(it.name))
