"""Writes the reference of every public name, from the docstrings, into the folder given."""

import pyclbr
import sys
import warnings
from pathlib import Path

import pdoc

import snakes

# pdoc looks only in a module's namespace, where the names that load late are missing.
snakes.__all__ += ["pig", "plot"]
vars(snakes).update({name: getattr(snakes, name) for name in snakes.__all__})

# For its pickles' sake, a class claims to live in the public module. pdoc needs its source, which
# holds the docstrings of its attributes.
for module in [module for name, module in sys.modules.items() if name.startswith("snakes.")]:
    for name, source in pyclbr.readmodule(module.__name__).items():
        if source.module == module.__name__:
            found = getattr(module, name)
            found.__module__, found.__firstlineno__ = source.module, source.lineno

# Only `check_class` makes one.
snakes.ClassReport.__init__.__doc__ = "@private"

# It shows such an annotation as it is written, which is as good.
warnings.filterwarnings("ignore", "Error parsing type annotation")

pdoc.render.configure(
    docformat="google", show_source=False, footer_text=f"snakes {snakes.__version__}"
)
pdoc.pdoc("snakes", output_directory=Path(sys.argv[1]))
