"""Notebooks, also under another name or exported as `.py`."""

import io
from pathlib import Path

import pytest

import snakes
from grading.hand_ins import collect, grade_by_comments, lay_out, notebook
from grading.homework import CORRECT
from snakes.submissions.notebooks import with_code
from snakes.submissions.submission import Submission

SAMPLES = Path(__file__).with_name("hand_ins")


def read(content, name="a_du3.ipynb"):
    stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
    return with_code(Submission(name, b""), stream, ["turn"])


def test_a_notebook_gives_its_code_without_magics():
    cells = [
        "%matplotlib inline\n!pip install numpy\nfiles = !ls\nrandom.randint?\nran = [1]",
        "%%time\nran.append(2)",
        "%%bash\nrm -r ran",
        "pip install snakes",
        "if ran:\n    %time ran.clear()\nran.append(3)",
        "size = 5\nran.append(9\n%size)",
    ]
    names = {}
    exec(read(notebook(*cells).encode("utf-8-sig")).content, names)
    assert names["ran"] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("cells", "value"),
    [
        (["cd ..", "cd /content/drive\n", "ls -l", "pwd", "run du3.py", "x = 1"], 1),
        (["run = 1", "run += 1", "time , x = 0, run"], 2),
        (["\n  x = 1\n  if x:\n      x = 2", " x += 1\nx += 1"], 4),
        (["  %cd ..\n  x = 1", "  # Mine.\nif x:\n  x = 2"], 2),
        (["!pip install a \\\r\n  b \\\r\n  c\r\nx = 1", "!ls \\"], 1),
        (["%cd ..\nx = (7\n%len('abcd'))\n!echo it's (done"], 3),
        (['!ls\nx = """\n!ls\n"""'], "\n!ls\n"),
    ],
)
def test_a_notebook_is_read_as_jupyter_runs_it(cells, value):
    names = {}
    exec(read(notebook(*cells)).content, names)
    assert names["x"] == value


def test_a_cell_of_an_unknown_type_is_not_just_left_out():
    with pytest.raises(ValueError, match="no cell_type 'CODE'"):
        read(notebook("x = 1").replace("code", "CODE"))


@pytest.mark.parametrize(
    ("file", "note"),
    [
        ("cell/cell_du3.ipynb", "cannot read cell 1, so it was skipped"),
        ("renamed/renamed_du3.py", "This is a notebook"),
        ("colab/colab_du3.py", "only a notebook understands, such as line 4"),
    ],
)
def test_the_samples_earn_all_their_points_and_a_note(file, note):
    report = snakes.check(SAMPLES / file)
    assert (report.points, report.module.verdict) == (5, "note")
    assert note in report.module.message


@pytest.mark.parametrize("ending", [".py", ".py.txt", ".ipynb.txt", ".json", ""])
def test_a_notebook_is_known_by_its_content(tmp_path, ending):
    lay_out(tmp_path, {f"a_du3{ending}": notebook(CORRECT), "b_du3.ipynb": CORRECT})
    found = collect([tmp_path]).submissions
    assert [(each.form, each.obstacle) for each in found] == [("notebook", None), ("file", None)]
    assert all(CORRECT.encode() in each.content for each in found)


@pytest.mark.parametrize(
    "cell",
    ["Tady je řešení:", "It's f'done", "x = 1\n  y = 2", 'print(f"{x}"', "def roll(:", ">>> x\n1"],
)
def test_a_cell_that_is_not_python_is_skipped_whole(cell):
    file = read(notebook("x = 0", cell, "x += 3"))
    exec(file.content, names := {})
    assert (names["x"], file.skipped_cells) == (3, (3,))


def test_a_syntax_error_in_a_graded_function_is_still_reported(tmp_path):
    cells = notebook("Text text", "!ls\n" + CORRECT.replace("if output:", "if output"))
    lay_out(tmp_path, {"a_du3.ipynb": cells})
    marks = snakes.check_class(tmp_path)
    assert (marks[0].points, marks[0].module.mistake) == (0, "syntax")
    assert "syntax error (cell 3, line 24)" in marks.attention[0]["message"]


NEWER = [
    'text = f"{"a" if x else "b"}"',
    'text = f"{"\\n".join(rows)} {f"{x:{"<"}3}"} {{"',
    'text = f"{\n    x  # why\n}"',
    "text = t'{x}' rt'\\{x}'",
    "type Row[T] = list[T]",
    "def first[T: (int, str), *Ts](rows: list[T]) -> T:\n    return rows[0]",
    "class Box[T = list[int]]:\n    pass",
    "try:\n    pass\nexcept KeyError, os.error:\n    pass",
]


@pytest.mark.parametrize("code", NEWER)
def test_what_only_a_newer_python_reads_is_python(code):
    file = read(notebook(f"{code}\n%time x"))
    assert (file.content.decode(), file.skipped_cells) == (f"# %% cell 2\n{code}\npass\n", ())
    assert read(notebook(f"{code}\nAnd so on.")).skipped_cells == (2,)
    assert read(f"{code}\n!ls", "a.py").content.decode() == f"{code}\npass"


NBCONVERT = """\
# In[1]:
get_ipython().run_line_magic('matplotlib', 'inline')
files = get_ipython().getoutput('ls')
x = 1
# In[ ]:
Tady je text:
x = 100
# In[2]:
get_ipython().run_cell_magic('bash', '', 'rm x\\n')
get_ipython().run_cell_magic('time', '', 'def more():\\n    return 2\\n')
if x:
    get_ipython().system('ls')
x += more()
"""
COLAB = """\
x = 1
!pip install tqdm
# Commented out IPython magic to ensure Python compatibility.
# %%time
# def more():
#     return 2

# Commented out IPython magic to ensure Python compatibility.
# %%bash
# rm x

# x = 100
x += more()
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("export", [NBCONVERT, COLAB], ids=["nbconvert", "Colab"])
def test_an_exported_notebook_runs_as_the_notebook_did(export, newline):
    file = read(export.replace("\n", newline), "a_du3.py")
    exec(file.content, names := {})
    assert (names["x"], file.skipped_line) == (3, 2)


@pytest.mark.parametrize("code", ['x = """\r\n!ls\r\n"""', "x = (7\n%size)", " x = 1", "Text text"])
def test_any_other_file_stays_as_it_is(code):
    file = read(code, "a_du3.py")
    assert (file.content, file.skipped_line) == (code.encode(), None)


def test_the_notes_are_in_the_students_language(tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    lay_out(tmp_path, {"a_du3.ipynb": notebook("a b", "c d")})
    assert "Buňky 2 a" in snakes.check(tmp_path / "a_du3.ipynb", language="cs").module.message
