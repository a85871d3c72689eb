"""WebAssembly runs on the stack of the thread that calls it, and a usual one is too small."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

THREAD_STACK_BYTES = 32 << 20

T = TypeVar("T")
_this_thread = threading.local()


def on_a_large_stack(function: Callable[..., T], *arguments: Any) -> T:
    """Within another such call, this costs nothing."""
    if vars(_this_thread):
        return function(*arguments)
    with ThreadPoolExecutor(1, initializer=lambda: setattr(_this_thread, "is_large", True)) as one:
        usual = threading.stack_size(THREAD_STACK_BYTES)
        try:
            result = one.submit(function, *arguments)
        finally:
            threading.stack_size(usual)
    return result.result()
