"""Finds the strategy among a file's functions."""

from collections.abc import Mapping

from snakes.pig.parameters import OUR_ORDER, roles
from snakes.pig.reading import Instructions, Reader
from snakes.pig.rules import USUAL_GOAL
from snakes.sandbox.guest.protocol import Signature


def only_strategy(signatures: Mapping[str, Signature | None], told: Instructions) -> str:
    """The only function that can be given the turn score, and is no other's helper."""
    functions = {name: it for name, it in signatures.items() if it and it.parameters}
    if len(functions) == 1:
        return next(iter(functions))  # If it cannot be one, its refusal says why.
    fitting, unreadable = [], []
    for name, signature in functions.items():
        try:
            if "turn" in Reader(name, signature.parameters, USUAL_GOAL, told).roles:
                fitting.append(name)
        except ValueError:
            unreadable += [name] * (len(signature.parameters) > 1)

    def may_be_a_helper(name: str) -> bool:
        is_used = any(name in functions[it].uses for it in fitting + unreadable if it != name)
        return is_used and not {*OUR_ORDER} <= {*roles(functions[name].parameters)}

    match [name for name in fitting if not may_be_a_helper(name)]:
        case [name]:
            return name
        case []:
            problem = f"none is plainly a strategy among its functions: {', '.join(signatures)}"
        case several:
            problem = f"several of its functions can be a strategy: {', '.join(several)}"
    raise ValueError(f"{problem}. Name one with --function" if signatures else "it has no function")
