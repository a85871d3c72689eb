import math
import sys
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from hypothesis import given
from matplotlib import pyplot
from matplotlib.figure import Figure

import snakes
from snakes import Board, pig, plot
from support import cases
from support.closeness import close

mpl.use("agg")

CLASSIC = Board.classic()
PICTURES = {
    "turns": lambda **ax: plot.turns(CLASSIC, CLASSIC.simulate(1000, rng=1), **ax),
    "huge turns": lambda **ax: plot.turns(Board.homework(1000, 5), **ax),
    "no turns": lambda **ax: plot.turns(Board.homework(1, 5), [0, 0], **ax),
    "visits": lambda **ax: plot.visits(CLASSIC, **ax),
    "no visits": lambda **ax: plot.visits(Board.homework(1, 5), **ax),
    "game": lambda **ax: plot.game(CLASSIC, rng=1, **ax),
    "no game": lambda **ax: plot.game(Board.homework(1, 5), **ax),
    "grid": lambda **ax: plot.mean_grid([1, 13, 2000, 9000], [1, 5], **ax),
    "endless grid": lambda **ax: plot.mean_grid([13], [1], **ax),
    "policy": lambda **ax: plot.pig_policy(pig.optimal(40), **ax),
    "function": lambda **ax: plot.pig_policy(lambda own, opponent, turn: True, **ax),
}


@pytest.fixture(autouse=True)
def never_shown(monkeypatch):
    monkeypatch.delattr(pyplot, "show")
    yield
    pyplot.close("all")


@pytest.mark.parametrize("draw", PICTURES.values(), ids=PICTURES)
def test_each_picture_renders_on_its_own_axes_or_on_those_given(draw):
    given_axes = Figure().subplots()
    assert draw(ax=given_axes) is given_axes
    assert pyplot.get_fignums() == []
    ax = draw()
    ax.figure.canvas.draw()
    assert all([ax.get_xlabel(), ax.get_ylabel(), ax.get_title()])


def test_the_histogram_and_the_exact_line_share_a_scale():
    board = Board.homework(100, 5)
    sample, exact = (
        patch.get_data() for patch in plot.turns(board, board.simulate(10**6, rng=1)).patches
    )
    chances = exact.values * np.diff(exact.edges)
    assert chances.sum() == pytest.approx(0.995, abs=0.001)
    assert np.all(
        abs(sample.values * np.diff(exact.edges) - chances) < 5 * np.sqrt(chances / 10**6)
    )


def test_cells_lie_where_their_labels_say():
    visits = Board.homework(20, 5).expected_visits()
    image = plot.visits(Board.homework(20, 5)).images[0].get_array()
    assert image.data == close([visits[1:11], visits[:10:-1]])
    grid = plot.mean_grid([2, 8, 13], [1, 1000]).images[0].get_array().filled(math.nan)
    assert grid[0] == close([6, 36, math.nan])
    boundary = plot.pig_policy(pig.chase()).images[0].get_array().filled(-1)
    assert [boundary[80, 79], boundary[81, 79], boundary[80, 80]] == [20, -1, -1]


def test_a_game_marks_its_snakes_and_ladders():
    path, snake, ladder = plot.game(CLASSIC, rng=3).lines
    assert path.get_ydata().tolist() == [0, *CLASSIC.trace(1, rng=3)["position"]]
    for marks, direction in [(snake, -1), (ladder, 1)]:
        for turn, square in zip(*marks.get_data(), strict=True):
            assert path.get_ydata()[turn] == CLASSIC.jumps[square]
            assert np.sign(CLASSIC.jumps[square] - square) == direction


@pytest.mark.parametrize("draw", [plot.turns, plot.visits, plot.game])
def test_what_cannot_be_drawn_is_named(draw):
    with pytest.raises(snakes.EndlessGameError, match="never end"):
        draw(Board.homework(13, 1))
    with pytest.raises(TypeError, match="board must be a Board"):
        draw(42)
    assert pyplot.get_fignums() == []


def test_without_matplotlib_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    with pytest.raises(ImportError, match=r"snakes-and-pigs\[plot\]"):
        plot.visits(CLASSIC)


@given(cases.boards(longest=400))
def test_a_board_draws_every_square_and_jump_inside_its_picture(board):
    picture = ElementTree.fromstring(board._repr_svg_())
    _, _, width, height = map(float, picture.get("viewBox").split())
    corners = [(float(r.get("x")), float(r.get("y"))) for r in picture.iterfind(".//{*}rect")]
    assert len(set(corners)) == board.length + 1 - board.start
    assert all(0 <= x < width and 0 <= y < height for x, y in corners)
    labels = [text.text for text in picture.iterfind(".//{*}text")]
    assert [int(label) for label in labels if label.isdigit()] == [
        *range(board.start, board.length + 1)
    ]
    steps = [tail - head for head, tail in board.jumps.items()]
    assert len(picture.findall(".//{*}polygon")) == sum(step < 0 for step in steps)
    assert len(picture.findall(".//{*}path")) == sum(step > 0 for step in steps)


def test_a_huge_board_falls_back_to_text():
    assert Board.homework(10**6, 5)._repr_svg_() is None
    assert repr(Board(5000, dict.fromkeys(range(100), 0))) == "Board(5000, <100 jumps>)"


def test_a_distribution_shows_as_a_table():
    table = ElementTree.fromstring(CLASSIC.distribution()._repr_html_())
    rows = {name.text: value.text for name, value in table.iterfind(".//tr")}
    assert (rows["mean"], rows["median"], rows["shortest game"]) == ("39.22512231", "32", "7")
