"""The code in a file or a notebook, without what only IPython understands."""

import ast
import json
import re
from collections.abc import Collection
from dataclasses import replace
from typing import IO

from snakes.common.arguments import shown
from snakes.submissions.cells import heading
from snakes.submissions.submission import Submission
from snakes.submissions.syntax import defined, faulty_line, parsed

MAX_CODE_BYTES = 1_000_000
# Most of a notebook is its pictures.
MAX_NOTEBOOK_BYTES = 50_000_000
# Each one costs a parse of its cell.
_MOST_COMMANDS_IN_A_CELL = 100

_NOTEBOOK = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|nbformat\w*|metadata)"\s*:')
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
# How nbconvert writes a cell's heading and a command, and Colab a cell under a command.
_EXPORTED_HEADING = re.compile(r"(?m)^(?=# In\[[ \d]+\]:$)")
_EXPORTED_COMMAND = re.compile(r"(?m)^([ \t]*)(?:\w+ = )?(get_ipython\(\)\.\w+\(.*\))[ \t]*$")
_COMMENTED_CELL = re.compile(r"(?m)^(# Commented out IPython magic.*\n# (%%.*)\n)((?:#.*\n?)*)")


def is_notebook(beginning: bytes) -> bool:
    return _NOTEBOOK.match(beginning) is not None


def with_code(file: Submission, stream: IO[bytes], functions: Collection[str]) -> Submission:
    """A notebook's code cells become one text. A cell with one of `functions` is never skipped."""
    content = stream.read(MAX_CODE_BYTES + 1)
    is_named_so = file.name.lower().endswith(".ipynb")
    # A damaged notebook, or one saved as a web page, has the definitions too, but within lines.
    is_plain = re.search(rb"(?m)^def ", content)
    if not is_notebook(content) and (is_plain or not is_named_so):
        return _without_commands(
            file, _within(MAX_CODE_BYTES, content, "a homework file"), functions
        )
    content += stream.read(MAX_NOTEBOOK_BYTES)
    cells = _code_cells(_within(MAX_NOTEBOOK_BYTES, content, "a notebook"))
    _within(MAX_CODE_BYTES, "\n\n".join(cells.values()).encode(), "the code of a notebook")
    plain = {number: _plain_cell(cell) for number, cell in cells.items()}
    skipped = {n: "" for n, code in plain.items() if _is_to_skip(code, functions)}
    text = "\n".join(f"{heading(n)}\n{code}\n" for n, code in (plain | skipped).items())
    return replace(file, content=text.encode(), form="notebook", skipped_cells=tuple(skipped))


def _within(limit: int, content: bytes, what: str) -> bytes:
    if len(content) > limit:
        raise ValueError(f"{what} may have at most {limit:,} bytes")
    return content


def _code_cells(notebook: bytes) -> dict[int, str]:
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


def _is_to_skip(cell: str, functions: Collection[str]) -> bool:
    """Jupyter runs nothing of a cell that it cannot read, and goes on with the next."""
    return faulty_line(cell) is not None and not defined(cell.encode(), functions)


def _without_commands(file: Submission, content: bytes, functions: Collection[str]) -> Submission:
    """For a `.py` file, which may be an exported notebook."""
    try:
        text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return replace(file, content=content)
    plain = _EXPORTED_COMMAND.sub(_exported_command, _COMMENTED_CELL.sub(_uncommented, text))
    first, *cells = (_mended(part, may_dedent=False) for part in _EXPORTED_HEADING.split(plain))
    # Only where the whole fails, since the student may have gone on to edit across the headings.
    if cells and faulty_line("".join([first, *cells])) is not None:
        cells = [
            re.sub(r"(?m)^(?=[^#\n])", "# ", c) if _is_to_skip(c, functions) else c for c in cells
        ]
    plain = "".join([first, *cells])
    pairs = enumerate(zip(text.split("\n"), plain.split("\n"), strict=False), start=1)
    line = next((number for number, (old, new) in pairs if old != new), None)
    return replace(file, content=plain.encode() if line else content, skipped_line=line)


def _uncommented(cell: re.Match[str]) -> str:
    return cell[1] + re.sub(r"(?m)^# ?", "", cell[3]) if _PYTHON_CELL.match(cell[2]) else cell[0]


def _exported_command(line: re.Match[str]) -> str:
    match parsed(line[2]):
        case ast.Module(
            [ast.Expr(ast.Call(args=[ast.Constant(str(name)), _, ast.Constant(str(cell))]))]
        ) if _PYTHON_CELL.match(f"%%{name}") and not line[1]:
            return cell.encode(errors="replace").decode().strip("\n")
    return f"{line[1]}pass"


def _plain_cell(cell: str) -> str:
    is_foreign = cell.lstrip().startswith("%%") and not _PYTHON_CELL.match(cell)
    if is_foreign or _BARE_COMMAND.fullmatch(cell.strip()):
        return ""
    return _mended(re.sub(r"\r\n?", "\n", cell), may_dedent=True)


def _mended(code: str, *, may_dedent: bool) -> str:
    """The code as IPython would pass it on, with every line in its place."""
    lines = code.split("\n")
    if not (may_dedent or any(_COMMAND.fullmatch(line.strip()) for line in lines)):
        return code
    # Only a line that Python stumbles over is a command: a remainder's % may begin a line too.
    for _ in range(_MOST_COMMANDS_IN_A_CELL):
        if (index := faulty_line("\n".join(lines))) is None:
            break
        indent = lines[index].removesuffix(lines[index].lstrip())
        if may_dedent and indent and all(line.lstrip()[:1] in ("", "#") for line in lines[:index]):
            lines = [line.removeprefix(indent) for line in lines]
        elif _COMMAND.fullmatch(lines[index].strip()):
            ends = (end for end in range(index, len(lines)) if not lines[end].endswith("\\"))
            end = next(ends, len(lines) - 1)
            lines[index : end + 1] = [f"{indent}pass", *[""] * (end - index)]
        else:
            break
    return "\n".join(lines)
