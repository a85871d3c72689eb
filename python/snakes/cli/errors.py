"""How a command tells that something went wrong."""

import sys

from snakes.display import printable

BAD_INPUT = 2
INTERRUPTED = 130


def complain(message: str) -> None:
    print("snakes:", printable(" ".join(message.splitlines())), file=sys.stderr)
