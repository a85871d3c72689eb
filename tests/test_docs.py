"""Every example in the docstrings, the README and the manual."""

import doctest
import re
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import pyplot

import snakes
from snakes import pig, plot
from support.process import python

mpl.use("agg")

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def public_objects():
    for module in (snakes, pig, plot):
        yield module.__name__, module
        for name in module.__all__:
            yield f"{module.__name__}.{name}", (value := getattr(module, name))
            for member, kind in vars(value).items() if isinstance(value, type) else ():
                if member[0] != "_" and (
                    isinstance(kind, property | classmethod) or callable(kind)
                ):
                    yield f"{module.__name__}.{name}.{member}", getattr(value, member)


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def run_examples(monkeypatch, tmp_path):
    def run(name, text, names):
        examples = doctest.DocTestParser().get_doctest(text, names, name, None, 0)
        results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
        assert results.attempted > 0
        assert results.failed == 0

    monkeypatch.chdir(tmp_path)
    yield run
    pyplot.close("all")


@pytest.mark.parametrize("name", dict(public_objects()))
def test_every_public_name_has_an_example_that_works(run_examples, name):
    run_examples(name, dict(public_objects())[name].__doc__, {"snakes": snakes})


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_the_examples_on_each_page(run_examples, page):
    run_examples(page.name, "\n".join(blocks(page, "pycon")), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_section_that_a_batch_too_large_for_memory_names():
    with pytest.raises(MemoryError, match="under Playing in pieces"):
        snakes.Board.classic().simulate(2**62)
    assert "playing-in-pieces" in anchors(ROOT / "docs" / "boards.md")


def test_the_manuals_board_file():
    (text,) = blocks(ROOT / "docs" / "boards.md", "json")
    board = snakes.Board(30, {3: 22, 27: 1}, die=snakes.Die(again=True), overshoot="bounce")
    assert snakes.Board.from_json(text) == board


def test_the_table_of_a_distributions_methods():
    turns, text = snakes.Board.classic().distribution(), (ROOT / "docs/exact.md").read_text("utf-8")
    listed = set(re.findall(r"(?:^\| |, )`(\w+)\(", text, re.MULTILINE))
    assert {name for name in dir(turns) if name[0] != "_"} <= listed
    examples = re.findall(r"\| `(\w+)\(([^)]*)\)` is \(?([\d., inf]+)\)? \|$", text, re.MULTILINE)
    assert examples
    for name, argument, stated in examples:
        answer = getattr(turns, name)(*map(float, argument.split()))
        digits = len(stated.partition(".")[2])
        assert np.round(answer, digits).ravel().tolist() == list(map(float, stated.split(",")))


def test_the_readmes_picture_is_what_a_board_draws():
    assert (ROOT / "docs" / "classic.svg").read_text() == snakes.Board.classic()._repr_svg_()


def test_the_reference_has_every_public_name_and_no_private_page(tmp_path):
    made = python(ROOT / "docs" / "reference.py", tmp_path)
    assert (made.returncode, made.stderr) == (0, "")
    documented = set()
    for module in ("snakes", "snakes.pig", "snakes.plot"):
        page = (tmp_path / f"{module.replace('.', '/')}.html").read_text("utf-8")
        anchors = re.findall(r'<(?:section|div) id="([\w.]+)"', page)
        documented |= {module, *(f"{module}.{anchor}" for anchor in anchors)}
    assert set(dict(public_objects())) <= documented
    assert {page.stem for page in tmp_path.rglob("*.html")} == {"index", "snakes", "pig", "plot"}


def test_the_dask_recipe_on_a_local_cluster(tmp_path):
    (recipe,) = blocks(ROOT / "docs" / "jupyter.md", "python")
    same_here = "    assert means == list(map(mean_length, boards, seeds))\n    print(len(means))"
    (tmp_path / "sweep.py").write_text(recipe + same_here)
    sweep = python(tmp_path / "sweep.py")
    assert (sweep.returncode, sweep.stdout.split()[-1:]) == (0, ["8"]), sweep.stderr
