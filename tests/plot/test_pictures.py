import base64
import itertools
import math
import sys
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from matplotlib import pyplot
from matplotlib.figure import Figure

import snakes
from snakes import Board, Die, pig, plot
from snakes.board import captions, layout
from support import cases
from support.cases import TWO_DICE
from support.closeness import close

mpl.use("agg")

CLASSIC = Board.classic()
AGAIN = Board.classic(die=Die(6, again=True))
PICTURES = {
    "turns": lambda **ax: plot.turns(CLASSIC, CLASSIC.simulate(1000, rng=1), **ax),
    "huge turns": lambda **ax: plot.turns(Board.homework(1000, 5), **ax),
    "no turns": lambda **ax: plot.turns(Board.homework(1, 5), [0, 0], **ax),
    "visits": lambda **ax: plot.visits(CLASSIC, **ax),
    "huge visits": lambda **ax: plot.visits(Board.homework(5000, 5), **ax),
    "two dice": lambda **ax: plot.visits(Board.classic(die=TWO_DICE, overshoot="win"), **ax),
    "no visits": lambda **ax: plot.visits(Board.homework(1, 5), **ax),
    "squares": lambda **ax: plot.squares(Board(4), [-1, math.nan, math.inf, 0, 2], **ax),
    "no squares": lambda **ax: plot.squares(Board(1), [math.nan] * 2, label="Nothing", **ax),
    "game": lambda **ax: plot.game(CLASSIC, rng=1, **ax),
    "no game": lambda **ax: plot.game(Board.homework(1, 5), **ax),
    "grid": lambda **ax: plot.mean_grid([1, 13, 2000, 9000], [1, 5], **ax),
    "endless grid": lambda **ax: plot.mean_grid([13], [1], **ax),
    "policy": lambda **ax: plot.pig_policy(pig.optimal(40), **ax),
    "function": lambda **ax: plot.pig_policy(lambda own, opponent, turn: True, goal=9, **ax),
    "losses": lambda **ax: plot.pig_losses(pig.hold_at(5), goal=20, **ax),
    "no losses": lambda **ax: plot.pig_losses(pig.optimal(1), **ax),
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
    assert ax.get_title()
    assert "(" not in ax.get_title()
    for axis in (ax.xaxis, ax.yaxis):
        assert bool(axis.get_label_text()) == bool(axis.get_ticklocs().size)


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


def test_boards_on_one_axes_differ_in_colour_and_name():
    ax = plot.turns(CLASSIC, [30, 40])
    for board in (AGAIN, Board(9, {2: 5}), Board(9, {3: 5})):
        plot.turns(board, ax=ax)
    plot.turns(CLASSIC, ax=ax, label="Mine")
    bars, *lines = ax.patches
    assert bars.get_facecolor()[:3] == lines[0].get_edgecolor()[:3]
    assert len({line.get_edgecolor() for line in lines}) == 5
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [
        "2 simulated games",
        "The classic board (exact)",
        "The classic board, a 6 throws again",
        "A board of 9 squares with 1 ladder",
        "A board of 9 squares with 1 ladder (2)",
        "Mine",
    ]


@pytest.mark.parametrize("boards", [[Board(300)], [Board(60), Board(40, die=Die(2)), AGAIN]])
def test_the_legend_covers_no_distribution(boards):
    ax = None
    for board in boards:
        ax = plot.turns(board, board.simulate(100, rng=1), ax=ax)
    ax.figure.draw_without_rendering()
    legend = ax.get_legend().get_window_extent().transformed(ax.transData.inverted())
    assert not any(patch.get_path().intersects_bbox(legend) for patch in ax.patches)


@pytest.mark.parametrize("count", [100_000, np.int64(100_000), 1e5])
def test_a_count_of_games_is_not_taken_for_the_length_of_one(count):
    with pytest.raises(TypeError, match=r"plot\.turns\(board, board\.simulate\(100000\)\)"):
        plot.turns(CLASSIC, count)


def test_squares_shows_each_value_on_its_square():
    ax = plot.squares(Board(4), [5, math.nan, -7, math.inf, 0], label="Mine")
    cells = ax.images[0].get_array().filled(math.nan)
    assert cells == close([[5, math.nan, -7], [math.nan, 0, 5]])
    assert ax.lines[0].get_xydata().tolist() == [[1, 1]]
    assert (ax.images[0].get_clim(), ax.images[0].colorbar.ax.get_ylabel()) == ((-7, 5), "Mine")
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["no value", "infinite"]


@pytest.mark.parametrize("mapping", [dict, pd.Series])
def test_squares_takes_a_mapping_in_any_order(mapping):
    ax = plot.squares(Board(4), mapping({4: 6, np.int32(0): 5, 2: 7}))
    assert ax.images[0].get_array().filled(0) == close([[5, 0, 7], [0, 6, 0]])


def colours(ax):
    """Those of squares 0 to 2 on a board of 4, as they are drawn."""
    ax.figure.canvas.draw()
    pixels = np.asarray(ax.figure.canvas.buffer_rgba())[::-1]
    places = ax.transData.transform([(column, 0) for column in (-1, 0, 1)]).astype(int)
    return [pixels[y, x, :3].tolist() for x, y in places]


def test_on_a_log_scale_0_has_a_colour_of_its_own():
    ax = plot.squares(Board(4), [0, 1e-9, 0.01, 0.02, 900])
    zero, tiny, _ = colours(ax)
    assert isinstance(ax.images[0].norm, mpl.colors.LogNorm)
    assert zero == [255] * 3
    assert min(tiny) < 220
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["0"]


def test_values_of_both_signs_differ_in_hue_from_a_white_0():
    below, zero, above = colours(plot.squares(Board(4), [-2, 0, 2, 5, 1]))
    assert min(zero) > 240
    assert (np.argmin(below), np.argmax(above)) == (1, 1)  # Purple lacks green.


@pytest.mark.parametrize("length", [400, 1600])
def test_every_jump_of_a_tangle_shows_where_it_leads_among_outlined_squares(length):
    jumps = {head: head * 37 % (length - 1) for head in range(3, length, 5)}
    ax = plot.squares(Board(length, jumps), np.ones(length + 1))
    named = [int(text.get_text()[1:]) for text in ax.texts if not text.get_text().isdigit()]
    reached = {tuple(point) for line in ax.lines for point in line.get_xydata().round(9)}
    for head, tail in jumps.items():
        assert head == tail or tail in named or layout.cell(tail, length) in reached
    assert len(ax.collections[0].get_paths()) == length + 1


@pytest.mark.parametrize(
    ("exact", "label"),
    [
        (pig.solitaire(pig.hold_at(20)), "Turns that hold_at(20) needs alone in Pig to 100"),
        (CLASSIC.distribution(start=80), "Turns left from square 80 on the classic board"),
    ],
    ids=["pig", "board"],
)
def test_turns_draws_any_distribution(exact, label):
    (line,) = plot.turns(exact).patches
    assert line.get_data().values[:20] == close(exact.pmf(range(20)), rel=1e-9)
    assert " ".join(line.get_label().split()) == label


def test_a_distribution_that_never_ends_is_refused_from_its_own_start():
    with pytest.raises(snakes.EndlessGameError, match=r"from square 99 .* never end"):
        plot.turns(Board.classic(die=TWO_DICE).distribution(start=99))


def test_a_masked_square_has_no_value():
    ax = plot.squares(Board(4), np.ma.masked_equal([5, 9, 7, 6, 0], 9))
    assert ax.images[0].get_array().filled(math.nan)[0] == close([5, math.nan, 7])


@pytest.mark.parametrize(
    ("values", "error", "message"),
    [
        (range(100), ValueError, r"from 0 to 100, which makes 101, got the shape \(100,\)"),
        ({101: 2}, ValueError, "each key of values must be from 0 to 100, got 101"),
        ({1: "2"}, TypeError, r"values\[1\] must be a number"),
        ({1: [2, 3]}, TypeError, r"values\[1\] must be one number"),
        ([1e300] * 101, ValueError, "values must be within"),
    ],
)
def test_values_that_do_not_fit_the_board_are_refused(values, error, message):
    with pytest.raises(error, match=message):
        plot.squares(CLASSIC, values)


def test_a_small_homework_board_says_where_its_snakes_lead_beside_a_bar_of_its_height():
    ax = plot.visits(Board.homework(50, 5))
    assert ax.get_legend().get_texts()[0].get_text() == "snake to square 1"
    assert [text.get_text() for text in ax.texts].count("↓1") == 9
    ax.figure.draw_without_rendering()
    bar = ax.images[0].colorbar.ax
    assert bar.bbox.intervaly == pytest.approx(ax.bbox.intervaly)
    assert bar.get_tightbbox().x1 <= ax.figure.bbox.x1


def test_visits_show_each_jump_as_an_arrow_between_its_numbers():
    ax = plot.visits(CLASSIC)
    at = {(round(x), round(y)): int(t.get_text()) for t in ax.texts for x, y in [t.get_position()]}
    drawn = {}
    for line in ax.lines:
        points = line.get_xydata()
        shafts = np.split(points, np.flatnonzero(np.isnan(points[:, 0])) + 1)[:-1:2]
        jumps = {at[tuple(shaft[0])]: at[tuple(shaft[-2])] for shaft in shafts}
        assert {end < start for start, end in jumps.items()} == {line.get_label() == "snake"}
        drawn |= jumps
    assert drawn == CLASSIC.jumps


@pytest.mark.parametrize("length", [36, 100, 400])
def test_visits_on_a_homework_board_use_the_whole_range_of_colours(length):
    image = plot.visits(Board.homework(length, 5)).images[0]
    lower, upper = np.quantile(image.norm(image.get_array()).compressed(), [0.1, 0.9])
    assert upper - lower > 0.25


def test_a_small_picture_numbers_its_rows_in_place_of_its_squares():
    alone = plot.visits(Board.homework(400, 5))
    assert (len(alone.texts), alone.get_yticks().size) == (400 + 79, 0)  # And where snakes lead.
    quarter = plot.visits(Board.homework(400, 5), ax=Figure().subplots(2, 2)[0, 0])
    numbers = [int(label.get_text()) for label in quarter.get_yticklabels()]
    assert (len(quarter.texts), len(numbers) > 1) == (0, True)
    assert numbers == [20 * row + 1 for row in quarter.get_yticks()]


def test_cells_lie_where_their_labels_say():
    visits = Board.homework(9, 50).expected_visits()
    image = plot.visits(Board.homework(9, 50)).images[0].get_array().filled(0)
    assert image == close([visits[1:4], visits[6:3:-1], visits[7:]])
    grid = plot.mean_grid([2, 8, 13], [1, 1000]).images[0].get_array().filled(math.nan)
    assert grid[0] == close([6, 36, math.nan])
    boundary = plot.pig_policy(pig.chase()).images[0].get_array().filled(-1)
    assert [boundary[80, 79], boundary[81, 79], boundary[80, 80]] == [20, -1, -1]


def test_a_game_marks_its_snakes_and_ladders():
    path, snake, ladder = plot.game(CLASSIC, rng=3).lines
    assert path.get_ydata().tolist() == [0, *CLASSIC.trace(1, rng=3)["position"]]
    for marks, direction in [(snake, -1), (ladder, 1)]:
        for turn, square in zip(*marks.get_data(), strict=True):
            assert path.get_ydata()[int(turn)] == CLASSIC.jumps[square]
            assert np.sign(CLASSIC.jumps[square] - square) == direction


def test_the_throws_of_one_turn_share_its_width():
    board = Board(40, die=Die(2, again=True))
    turns = board.trace(1, rng=1)["turn"]
    times = plot.game(board, rng=1).lines[0].get_xdata()[1:]
    assert turns.size > turns.max()
    assert np.all(np.diff(times) > 0)
    assert np.array_equal(np.ceil(times), turns)
    assert times[times % 1 == 0].tolist() == sorted(set(turns))


def test_the_trap_of_two_dice_is_marked_and_counted():
    board = Board.classic(die=TWO_DICE)
    cross = next(line for line in plot.visits(board).lines if line.get_label() == "stuck")
    assert cross.get_xydata().tolist() == [[1, 9]]  # Square 99.
    assert "36.1% never end" in " ".join(plot.turns(board).patches[0].get_label().split())
    with pytest.raises(snakes.EndlessGameError, match="too many turns"):
        plot.visits(Board.homework(20_000, 5))


@pytest.mark.parametrize("draw", [plot.turns, plot.visits, plot.game])
def test_what_cannot_be_drawn_is_named(draw):
    with pytest.raises(snakes.EndlessGameError, match="never end: a piece on square 1 "):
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


@pytest.mark.parametrize(
    ("length", "shape"),
    [(1, (1, 1)), (9, (3, 3)), (13, (4, 4)), (36, (6, 6)), (50, (10, 5)), (400, (20, 20))],
)
def test_a_board_is_about_square_with_a_full_top_row_if_it_can_be(length, shape):
    assert (layout.columns(length), layout.rows(length)) == shape


@given(cases.boards(longest=400))
def test_every_route_stays_in_the_picture(board):
    for route in layout.routes(board.length, board.jumps):
        for point in map(route.point, np.linspace(0, 1, 9)):
            assert -0.5 <= point.imag <= layout.rows(board.length) - 0.5
            assert board.start - 1.5 <= point.real <= layout.columns(board.length) - 0.5


@pytest.mark.parametrize("jumps", [{2: 9, 9: 2, 4: 7, 6: 5}, {1: 81, 61: 20, 21: 60}])
def test_jumps_along_one_line_do_not_hide_each_other(jumps):
    for one, other in itertools.permutations(layout.routes(100, jumps), 2):
        assert min(abs(one.point(0.5) - other.point(at)) for at in np.linspace(0, 1, 99)) > 0.15


def test_many_snakes_to_one_square_stay_on_their_own_squares():
    jumps = {**Board.homework(100, 5).jumps, 7: 77}
    *snakes, ladder = layout.routes(100, jumps)
    assert (len(snakes), ladder.point(0), ladder.point(1)) == (19, 6, 3 + 7j)
    assert all(abs(snake.span) < 1 for snake in snakes)


@pytest.mark.parametrize(
    ("board", "caption"),
    [
        (Board.homework(10**6, 5), "the homework board of 1,000,000 squares, k=5"),
        (Board(100, CLASSIC.jumps), "the classic board"),
        (Board(1), "a board of 1 square"),
        (Board(30, {3: 9, 8: 1, 20: 2, 5: 5}), "a board of 30 squares with 2 snakes and 1 ladder"),
        (
            Board(9, start=1, overshoot="win"),
            "a board of 9 squares, starting on 1, overshooting wins",
        ),
    ],
)
def test_a_caption_describes_the_board(board, caption):
    assert captions.board(board) == caption


@pytest.mark.parametrize(
    ("die", "words"),
    [
        (Die(8, again=True), "a die of 8 faces, an 8 throws again"),
        (Die(6, explode=True), "a 6 adds another throw"),
        (TWO_DICE, "two dice"),
        (Die.weighted({3: 1, 4: 3, 5: 3, 6: 1}), "three dice of 2 faces"),
        (Die.weighted({1: 0.1, 2: 0.1, 4: 0.8}), "a die loaded 1:1:0:8"),
        (Die.weighted({99: 1, 100: 1}), "a loaded die of 100 faces"),
        (Die.weighted({4: 7}), "always throwing 4"),
    ],
)
def test_a_caption_describes_the_die(die, words):
    assert captions.board(Board.classic(die=die)) == f"the classic board, {words}"


def test_a_wide_board_has_no_size_of_its_own_so_that_it_fits_the_window():
    narrow, wide = (ElementTree.fromstring(Board(n)._repr_svg_()) for n in (100, 400))
    assert (narrow.get("width"), wide.get("width"), wide.get("height")) == ("528", None, None)


def test_a_notebook_gets_the_picture_as_an_image_that_shrinks_to_the_window():
    image = ElementTree.fromstring(CLASSIC._repr_html_())
    assert base64.b64decode(image.get("src").partition(",")[2]).decode() == CLASSIC.to_svg()
    assert "max-width:min(100%" in image.get("style")


def test_a_huge_board_falls_back_to_text():
    assert Board.homework(10**6, 5)._repr_html_() is None
    assert Board.homework(10**6, 5)._repr_svg_() is None
    assert repr(Board(5000, dict.fromkeys(range(100), 0))) == "Board(5000, <100 jumps>)"


def test_a_distribution_shows_as_a_table():
    table = ElementTree.fromstring(CLASSIC.distribution()._repr_html_())
    rows = {name.text: value.text for name, value in table.iterfind(".//tr")}
    assert (rows["mean"], rows["median"], rows["shortest possible"]) == ("39.22512231", "32", "7")
