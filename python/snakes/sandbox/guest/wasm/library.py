"""The modules that can be imported: the standard library, and harmless versions of a few others."""

import importlib
import importlib.util
import sys
import zlib
from collections.abc import Mapping
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

# Where componentize-py shows the standard library while it builds.
_ROOT = Path("/python")
_LEFT_OUT = {"test", "idlelib", "ensurepip", "pydoc_data", "turtledemo", "site-packages"}
# Any other module is compiled in each instance that imports it.
_USUAL = """
    _colorize argparse copy csv dataclasses datetime decimal doctest encodings.cp1250
    encodings.utf_8_sig fractions logging math platform pprint secrets shutil statistics string
    tempfile textwrap timeit unittest unittest.mock
"""

_TQDM_PARTS = ("__init__", "auto", "autonotebook", "notebook", "std")
_PROGRESS_BAR = b"""
class tqdm:
    def __init__(self, iterable=(), *args, **options): self.iterable, self.n = iterable, 0
    def __iter__(self): return iter(self.iterable)
    def __len__(self): return len(self.iterable)
    def __enter__(self): return self
    def __exit__(self, *error): pass
    def __getattr__(self, name): return lambda *args, **options: None
    @staticmethod
    def write(text, file=None, end="\\n", nolock=False): print(text, file=file, end=end)
def trange(*args, **options): return tqdm(range(*args))
"""
_DISPLAY = b"""
display = print
def clear_output(wait=False): pass
def __getattr__(name):
    if name.startswith("__"): raise AttributeError(name)
    raise ImportError(name=__name__)
"""
_SUBSTITUTES = {
    **dict.fromkeys((f"tqdm.{part}" for part in _TQDM_PARTS), _PROGRESS_BAR),
    "IPython.__init__": b"from . import display",
    "IPython.display": _DISPLAY,
}


class _Library(MetaPathFinder, Loader):
    def __init__(self, sources: Mapping[str, bytes]) -> None:
        self._packed = {name: zlib.compress(source) for name, source in sources.items()}

    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        is_package = f"{name}.__init__" in self._packed
        if not is_package and name not in self._packed:
            return None
        return importlib.util.spec_from_loader(name, self, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        module.__file__ = f"{_ROOT}/{name}.py"
        source = zlib.decompress(self._packed.get(f"{name}.__init__") or self._packed[name])
        exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))


def keep_standard_library() -> None:
    """Its files are in reach only now. From here on, no import looks at a folder."""
    paths = (path.relative_to(_ROOT) for path in sorted(_ROOT.rglob("*.py")))
    sources = {
        ".".join(path.with_suffix("").parts): (_ROOT / path).read_bytes()
        for path in paths
        if _LEFT_OUT.isdisjoint(path.parts)
    }
    sys.meta_path[sys.meta_path.index(PathFinder)] = _Library(sources | _SUBSTITUTES)
    sys.path.clear()


def import_the_usual() -> None:
    for name in _USUAL.split():
        importlib.import_module(name)
