"""`pig.compare`, and the pictures that tell strategies apart."""

import re
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure

from snakes import EndlessGameError, pig, plot
from support.closeness import close

COIN, TWO_DICE = pig.Rules.piglet(), pig.Rules.two_dice()
BUILT_IN = ("hold_at_20", "chase", "keep_pace", "optimal")


def timid(own, opponent, turn):
    return False


def axes(inches=8):
    return Figure((inches, inches)).subplots()


def test_a_comparison_has_the_chances_of_piglet_to_2():
    # The others never hold, so each of their turns wins with 1/4. Then the timid player, to move,
    # wins from 1 with b = 1/2 + 3b/8 = 4/5, and from 0 with a = 3b/8 + 3a/8 = 12/25.
    compared = pig.compare(timid, goal=2, rules=COIN)
    assert compared.names == (*BUILT_IN, "timid")
    assert compared.chances[:4, :4] == close(np.full((4, 4), 4 / 7))
    assert (compared.chances[4, 0], compared.chances[0, 4]) == close((12 / 25, 16 / 25))
    assert compared.ranking == {**dict.fromkeys(BUILT_IN, 0.52), "timid": 0.42}
    assert str(compared).startswith("Pig to 2 with a coin: ")


def test_every_strategy_gets_one_row_under_a_name_of_its_own():
    twins = lambda own, opponent, turn: turn < 3, lambda own, opponent, turn: turn < 4
    given = *twins, pig.hold_at(20), pig.optimal(9, rules=COIN), pig.chase(2, 5)
    names = "<lambda>", "<lambda> (2)", "chase(points=2, threshold=5)"
    assert pig.compare(*given).names == (*BUILT_IN, *names)


def test_a_mapping_names_its_strategies_and_the_baseline_may_stay_out():
    given = {"Shy": timid, "Bold": pig.hold_at(20)}
    compared = pig.compare(given, timid, goal=2, rules=COIN, baseline=False)
    assert (compared.names, compared.refused) == (("Shy", "Bold"), {})
    assert compared.columns() == {
        "place": [1, 2],
        "strategy": ["Bold", "Shy"],
        "mean_chance": [0.58, 0.42],
    }
    assert pig.compare({"chase": timid}, goal=2).names == (*BUILT_IN, "chase (2)")
    with pytest.raises(TypeError, match=r"strategy 1\['x'\] must be a strategy"):
        pig.compare({"x": 20})


def test_means_that_differ_by_rounding_share_a_place_even_across_a_digit():
    chances = np.full((3, 3), 0.5)
    chances[:2, 2] = 0.7 + 2e-10 + np.array([-1e-14, 1e-14])
    assert pig.Comparison("", ("a", "b", "c"), chances).columns()["place"] == [1, 1, 3]


def test_a_wrong_argument_is_named_before_any_function_is_asked():
    with pytest.raises(TypeError, match="strategy 2 must be a strategy"):
        pig.compare(lambda *position: pytest.fail("asked"), 20)


def test_a_pair_whose_game_is_endless_is_named():
    with pytest.raises(EndlessGameError, match="strategies are hold_at_20 and hold_at_20"):
        pig.compare(goal=20, rules=pig.Rules({1: 100}, bust=100, wipe=1))


def test_a_notebook_shows_the_figures_of_the_text_and_a_name_as_text():
    def odd(own, opponent, turn):
        return turn < 5

    odd.__name__ = "<b>\x1b"
    compared = pig.compare(odd, goal=12)
    tables = ElementTree.fromstring(f"<div>{compared._repr_html_()}</div>")
    ranking, pairs = ([[cell.text for cell in row] for row in table[-1]] for table in tables)
    printed = [line.split() for line in str(compared).splitlines()]
    assert (pairs, ranking) == ([row[1:] for row in printed[10:]], printed[2:7])
    assert pairs[4][0] == r"<b>\x1b"


@pytest.mark.parametrize(
    "game", [{"goal": 2}, {"goal": 30}, {}, {"goal": 10, "rules": COIN}, {"rules": TWO_DICE}]
)
def test_policies_share_a_scale_of_whole_numbers_on_which_no_two_scores_are_alike(game):
    low, high = (
        plot.pig_policy(pig.hold_at(points), ax=axes(), **game).images[0] for points in (0, 70)
    )
    scores = np.arange(game.get("goal", 100))
    assert np.array_equal(low.norm(scores), high.norm(scores))
    assert np.all(np.diff(low.norm(scores)) > 0)
    low.figure.draw_without_rendering()
    labels = [label.get_text() for label in low.colorbar.ax.get_yticklabels()]
    assert len(labels) > 2
    assert all(map(str.isdigit, labels))


def test_a_policy_marks_where_it_rolls_again_and_nowhere_else():
    def wavering(own, opponent, turn):
        return turn < 5 or (turn == 9 and opponent == 3)

    ax = plot.pig_policy(wavering, ax=axes(), goal=12)
    assert ax.lines[0].get_xydata().tolist() == [[0, 3], [1, 3], [2, 3]]
    assert "rolls again" in ax.get_legend().get_texts()[-1].get_text()
    assert not plot.pig_policy(pig.hold_at(5), ax=axes(), goal=12).lines


def test_the_blocks_of_losses_add_up_to_the_independent_figures():
    ax = plot.pig_losses(pig.hold_at(20), ax=axes())
    costs = abs(ax.images[0].get_array())
    assert (costs.sum(), costs[8:].sum()) == pytest.approx((0.0399202474119, 0.00768177434297))
    assert "46.01%" in ax.get_title()
    assert ax.get_yticklabels()[8].get_text() == "80-89"


def advice_on(ax):
    return {text.get_position(): text.get_text().replace("\n", " ") for text in ax.texts}


@pytest.mark.parametrize(
    ("points", "sign", "advice"), [(1, 1, "roll on to|never"), (10, -1, "hold at")]
)
def test_colour_and_words_tell_holding_too_soon_from_rolling_too_long(points, sign, advice):
    ax = plot.pig_losses(pig.hold_at(points), ax=axes(), goal=10, rules=COIN)
    best = pig.optimal(10, rules=COIN)
    assert np.all(sign * ax.images[0].get_array() >= 0)
    assert ax.texts
    for (own, opponent), text in advice_on(ax).items():
        stop = next(turn for turn in range(10) if not best(own, opponent, turn))
        assert re.match(advice, text)
        assert text.endswith("never hold" if own + stop == 10 else f" {stop}")


def test_following_the_advice_three_times_wins_back_most_of_the_loss():
    def pupil(own, opponent, turn):
        return turn < stops.get((own // 10, opponent // 10), 35)

    stops = {}
    before = pig.losses(pupil).sum()
    for _ in range(3):
        for block, text in advice_on(plot.pig_losses(pupil, ax=axes())).items():
            stops[block] = 100 if text == "never hold" else int(text.split()[-1])
    assert pig.losses(pupil).sum() < before / 10


def test_small_axes_get_fewer_blocks_and_optimal_play_no_advice():
    ax = plot.pig_losses(pig.optimal(45), ax=axes(3))
    spans = [label.get_text() for label in ax.get_xticklabels()]
    assert (spans, advice_on(ax)) == (["0-9", "10-19", "20-29", "30-39", "40-44"], {})
