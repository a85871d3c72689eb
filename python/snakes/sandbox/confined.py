"""The guest in WebAssembly. It can call the few functions in `_imports`, and nothing else.

WASI is not linked, so there is no file, socket, variable or process to guard: a call of any other
import is a trap, which ends the instance. Time is counted in fuel, about a unit an instruction, so
limits and clocks are the same on every machine and under any load.
"""

import contextlib
import re
from collections.abc import Callable
from functools import cache
from types import SimpleNamespace
from typing import Any, NoReturn

from wasmtime import Config, Engine, Store, WasmtimeError, _bindings
from wasmtime.component import Component, Linker

from snakes.sandbox import cache as user_cache
from snakes.sandbox.build import compiled_key, guest_file
from snakes.sandbox.channel import Ended, GaveUp
from snakes.sandbox.guest.protocol import MAX_MEMORY_MB, START_OF_TIME_SECONDS, Cause, Stop
from snakes.sandbox.stack import THREAD_STACK_BYTES, on_a_large_stack

# About what a laptop's core burns.
FUEL_PER_SECOND = 5_000_000_000
# The guest pays for the host's time too, or a loop that reads the clock would last for minutes.
_FUEL_PER_IMPORT_CALL = 500_000
# Enough that Python's own check of its stack comes first. It is taken from the calling thread's.
_STACK_BYTES = THREAD_STACK_BYTES // 2
_MOST_RANDOM_BYTES = 4096

_UNLINKED = re.compile(r"unknown import: `wasi:(\w+)")
_STOPS = {
    "clocks": Stop(Cause.UNAVAILABLE, text="select"),
    "sockets": Stop(Cause.UNAVAILABLE, text="socket"),
}


@cache
def compiled() -> tuple[Engine, Component]:
    config = Config()
    config.consume_fuel = True
    config.max_wasm_stack = _STACK_BYTES
    # An engine refuses a stack that is larger than this one, which Config does not offer.
    _bindings.wasmtime_config_async_stack_size_set(config.ptr(), THREAD_STACK_BYTES)
    # With Mach ports, a process that forks may crash.
    config.macos_use_mach_ports = False
    engine = Engine(config)
    if path := user_cache.find(compiled_key()):
        # It may have been compiled for another processor.
        with contextlib.suppress(WasmtimeError):
            return engine, Component.deserialize_file(engine, str(path))
    component = Component.from_file(engine, guest_file())
    user_cache.write(compiled_key(), component.serialize())
    return engine, component


class Confined:
    def __init__(self) -> None:
        engine, component = compiled()
        self.seconds_used = 0.0
        self._fuel = FUEL_PER_SECOND
        self._store = Store(engine)
        self._store.set_limits(memory_size=MAX_MEMORY_MB * 10**6)
        self._store.set_fuel(self._fuel)
        with self._linker(engine, component) as linker:
            answer = linker.instantiate(self._store, component).get_func(self._store, "answer")
        assert answer
        self._answer = answer

    def exchange(self, request: str, seconds: float) -> str:
        self._fuel = round(seconds * FUEL_PER_SECOND)
        self._store.set_fuel(self._fuel)
        try:
            return str(on_a_large_stack(self._answer, self._store, request))
        except WasmtimeError as trap:
            raise Ended(self._stop_for(str(trap), seconds)) from None
        finally:
            self.seconds_used = self._now()

    def close(self) -> None:
        self._store.close()

    def _stop_for(self, trap: str, seconds: float) -> Stop:
        if not self._store.get_fuel():
            return Stop(Cause.OUT_OF_TIME, round(seconds, 1))
        if "call stack exhausted" in trap:
            return Stop(Cause.RECURSION)
        unlinked = _UNLINKED.search(trap)
        return _STOPS.get(unlinked[1] if unlinked else "", Stop(Cause.GARBLED))

    def _now(self) -> float:
        return self.seconds_used + (self._fuel - self._store.get_fuel()) / FUEL_PER_SECOND

    def _imports(self) -> dict[str, dict[str, Callable[..., Any]]]:
        def nanoseconds() -> int:
            return round(self._now() * 1e9)

        def date() -> SimpleNamespace:
            seconds, rest = divmod(nanoseconds(), 10**9)
            return SimpleNamespace(seconds=START_OF_TIME_SECONDS + seconds, nanoseconds=rest)

        return {
            "wasi:cli/environment": {"get-environment": list, "get-arguments": list},
            "wasi:filesystem/preopens": {"get-directories": list},
            "wasi:clocks/monotonic-clock": {"now": nanoseconds, "resolution": lambda: 1},
            "wasi:clocks/wall-clock": {"now": date},
            # The guest seeds its own generators, so that a verdict is the same every time.
            "wasi:random/random": {
                "get-random-bytes": lambda count: bytes(min(count, _MOST_RANDOM_BYTES)),
                "get-random-u64": int,
            },
        }

    def _linker(self, engine: Engine, component: Component) -> Linker:
        def paid(function: Callable[..., Any]) -> Callable[..., Any]:
            def call(_: object, *arguments: Any) -> Any:
                self._store.set_fuel(max(self._store.get_fuel() - _FUEL_PER_IMPORT_CALL, 0))
                return function(*arguments)

            return call

        linker, imports = Linker(engine), self._imports()
        with linker.root() as root:
            root.add_func("give-up", _give_up)
            for versioned in _names_of_imports():
                if functions := imports.get(versioned.partition("@")[0]):
                    with root.add_instance(versioned) as interface:
                        for name, function in functions.items():
                            interface.add_func(name, paid(function))
        linker.define_unknown_imports_as_traps(component)
        return linker


@cache
def _names_of_imports() -> list[str]:
    engine, component = compiled()
    return list(component.type.imports(engine))


def _give_up(_: object, last_words: str) -> NoReturn:
    raise GaveUp(last_words)
