"""The guest as a plain child process, for trusted code: a request a line, and a reply a line."""

import os
import sys
import threading
from typing import NoReturn

from .harness import MAX_DEPTH
from .server import Server

# A call through `*args` or `map` takes up to 600 bytes of the C stack on Python 3.11. The main
# thread's stack would not do: it has 2 MB on Windows.
_STACK_BYTES = 2048 * MAX_DEPTH


def main() -> None:
    usual = threading.stack_size(_STACK_BYTES)
    thread = threading.Thread(target=_serve)
    thread.start()
    threading.stack_size(usual)
    thread.join()
    os._exit(0)


def _serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)

    def say(line: str) -> None:
        replies.write(f"{line}\n".encode())
        replies.flush()

    def give_up(stop: str) -> NoReturn:
        say(f"!{stop}")
        os._exit(0)

    server = Server(give_up, is_confined=False)
    # A blank line is a sign of life: loading a large library is progress, not a hang.
    sys.addaudithook(lambda event, _: say("") if event == "import" else None)
    for request in requests:
        say(server.answer(request.decode()))
