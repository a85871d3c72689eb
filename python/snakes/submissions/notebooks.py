"""The code of a Jupyter notebook, without what only IPython understands."""

import json
import re

from snakes.common.arguments import shown
from snakes.submissions.syntax import faulty_line

# Each one costs a parse of its cell.
_MOST_COMMANDS_IN_A_CELL = 100

# Under these, the rest of a cell is still Python.
_PYTHON_CELL = re.compile(r"\s*%%(time|timeit|capture|prun|writefile|file)\b")
_COMMAND = re.compile(
    r"""(\w+[ ]*=[ ]*)? (%%?[a-z]{2} | ![^=]) .*    # %time f(), files = !ls
        | (pip|conda)[ ]install[ ].*
        | \?+[\w.]+ | [\w.]+\?+                     # help
    """,
    re.VERBOSE,
)
# IPython adds the % to a cell of one line, even if it could be Python, as `cd /content` could.
_BARE_COMMAND = re.compile(
    r"""(cat|cd|clear|conda|cp|dir|history|ll|load|load_ext|ls|matplotlib|mkdir|mv|pip|pwd|reset
        |rm|rmdir|run|time|timeit|who|whos)
        ([ ]+ (?![ ]|\W{0,2}=|,) .*)?""",
    re.VERBOSE,
)


def code_cells(notebook: bytes) -> dict[int, str]:
    """By their number among all the cells."""
    try:
        cells = json.loads(notebook)["cells"]
        for cell in cells:
            if cell["cell_type"] not in ("code", "markdown", "raw"):
                raise ValueError(f"there is no cell_type {shown(cell['cell_type'])}")
        numbered = enumerate(cells, start=1)
        return {n: "".join(cell["source"]) for n, cell in numbered if cell["cell_type"] == "code"}
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ValueError(f"it is not a notebook as Jupyter saves one ({error})") from error


def plain_python(cell: str) -> str:
    is_foreign = cell.lstrip().startswith("%%") and not _PYTHON_CELL.match(cell)
    if is_foreign or _BARE_COMMAND.fullmatch(cell.strip()):
        return ""
    lines = re.split(r"\r\n?|\n", cell)
    # Only a line that Python stumbles over is a command: a remainder's % may begin a line too.
    for _ in range(_MOST_COMMANDS_IN_A_CELL):
        index = faulty_line("\n".join(lines))
        if index is None or not (mended := _mended(lines, index)):
            break
        lines = mended
    return "\n".join(lines)


def _mended(lines: list[str], index: int) -> list[str] | None:
    """The lines as IPython would pass them on, if it can do something about the one at `index`."""
    line = lines[index]
    indent = line.removesuffix(line.lstrip())
    if indent and all(above.lstrip()[:1] in ("", "#") for above in lines[:index]):
        return [each.removeprefix(indent) for each in lines]
    if _COMMAND.fullmatch(line.strip()):
        ends = (end for end in range(index, len(lines)) if not lines[end].endswith("\\"))
        end = next(ends, len(lines) - 1)
        # The lines below keep their numbers.
        return [*lines[:index], f"{indent}pass", *[""] * (end - index), *lines[end + 1 :]]
    return None
