"""A class's bots against each other."""

import csv
import json
import math
import pickle
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest

from snakes import pig
from snakes.pig import tournaments
from support.closeness import close

COIN = pig.Rules.piglet()
BOLD, TIMID = "def decide(turn): return True", "def decide(own, opponent, turn): return 'hold'"


def lay_out(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source, "utf-8")
    return folder


@pytest.fixture(scope="module")
def piglet(tmp_path_factory):
    cell = {"cell_type": "code", "source": "def decide(my_score, pot): return 'roll'"}
    files = {
        "dvorak.py": TIMID,
        "mala/bot.py": "from moves import ROLL\ndef decide(turn): return ROLL",
        "mala/moves.py": "ROLL = 1",
        "kral.ipynb": json.dumps({"cells": [cell], "nbformat": 4}),
        "novak.py": "def decide(turn): raise ValueError('<b>\\x1b')",
    }
    return pig.tournament(lay_out(tmp_path_factory.mktemp("bots"), files), goal=2, rules=COIN)


def test_the_rows_have_the_chances_of_piglet_to_2(piglet):
    # As in test_pig_compare.py, the timid player wins 12/25 going first and 9/25 going second.
    assert piglet.names == ("dvorak", "kral", "mala")
    assert piglet.chances[:2, 1:] == close(np.array([[12 / 25] * 2, [4 / 7] * 2]))
    columns = piglet.columns()
    assert columns.pop("reason") == [None, None, None, piglet.refused["novak"]]
    assert columns == {
        "place": [1, 1, 3, None],
        "student": ["kral", "mala", "dvorak", "novak"],
        "mean_chance": [0.54, 0.54, 0.42, None],
        "against_optimal": [0.5, 0.5, 0.42, None],
        "read_as": ["decide(own, turn)", "decide(turn)", "decide(own, opponent, turn)", None],
        "file": ["kral.ipynb", "mala/bot.py", "dvorak.py", "novak.py"],
    }


def test_the_text_and_the_notebook_begin_with_the_ranking_and_keep_a_reason_as_text(piglet):
    lines = str(piglet).splitlines()
    assert lines[3].split() == ["1", "mala", "54.00%", "50.00%", "decide(turn)"]
    assert lines[7].endswith(r"ValueError: <b>\x1b")
    ranking, refused, pairs = ElementTree.fromstring(f"<div>{piglet._repr_html_()}</div>")
    assert [cell.text for cell in ranking[-1][1]] == lines[3].split()
    assert refused[-1][0][1].text.endswith(r"<b>\x1b")
    assert len(pairs[-1]) == 3


def test_a_result_pickles_whole(piglet):
    assert pickle.loads(pickle.dumps(piglet)).columns() == piglet.columns()


def test_the_command_ranks_a_zip_by_a_roster_and_saves_the_table(run, tmp_path):
    limits = {f"s{letter}{letter}": limit for limit, letter in enumerate("abcdefghijk", 3)}
    with zipfile.ZipFile(tmp_path / "bots.zip", "w") as archive:
        for login, limit in limits.items():
            archive.writestr(
                f"{login}.py",
                f"def decide(turn): return turn < {limit}\n{TIMID}".replace(
                    "decide(own", "old(own"
                ),
            )
        archive.writestr("broken.py", "def decide(")
    names = "".join(f"{login.title()} Student,{login}\n" for login in limits)
    lay_out(tmp_path, {"roster.csv": f"name,login\n{names}=Evil(),broken\nAbsent Student,nobody\n"})
    table = tmp_path / "ranking.csv"
    table.write_text("earlier")
    options = "--function", "decide", "--roster", tmp_path / "roster.csv", "--goal", 25
    status, out, err = run("pig", "tournament", tmp_path / "bots.zip", *options, "--csv", table)
    assert (status, err, "beats the column" in out) == (2, "", False)

    *ranked, broken, absent = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    assert (broken["student"], broken["place"]) == ("'=Evil()", "")
    assert (absent["student"], absent["reason"]) == ("Absent Student", "no bot was handed in")
    players = {f"{login.title()} Student": pig.hold_at(limit) for login, limit in limits.items()}
    assert len(ranked) == len(players)
    for row in ranked:
        mine = players[row["student"]]
        edges = [
            pig.win_probability(mine, other, goal=25) - pig.win_probability(other, mine, goal=25)
            for other in players.values()
        ]
        assert float(row["mean_chance"]) == pytest.approx(0.5 + sum(edges) / 20, abs=1e-9)
    assert [kept.read_text() for kept in tmp_path.glob("earlier-reports/*/*")] == ["earlier"]


@pytest.mark.parametrize("name", ["roster.csv", "bots/a.py"])
def test_the_table_replaces_neither_the_roster_nor_a_bot(run, tmp_path, name):
    files = {"roster.csv": "name,login\nJan Novak,a\n", "bots/a.py": BOLD}
    lay_out(tmp_path, files)
    options = "--roster", tmp_path / "roster.csv", "--csv", tmp_path / name
    status, _, err = run("pig", "tournament", tmp_path / "bots", *options)
    assert (status, "another name" in err, (tmp_path / name).read_text()) == (2, True, files[name])


def test_what_is_said_of_the_class_neither_vouches_nor_overrules_names(tmp_path):
    files = {
        "as_told.py": "def f(a, b): return a >= 5",
        "named.py": "def f(own, opponent, turn): return turn >= 5",
        "usual.py": "def f(a, b): return a < 5",
    }
    result = pig.tournament(
        lay_out(tmp_path, files), arguments="turn,opponent", true_means="hold", goal=12
    )
    assert result.ranking == {"as_told": 0.5, "named": 0.5}
    assert result.columns()["read_as"][:2] == ["f(turn, opponent)", "f(own, opponent, turn)"]
    assert "holds on low turn scores" in result.refused["usual"]


def test_a_bot_with_no_rival_has_no_mean_and_a_missing_one_is_no_failure(run, tmp_path):
    lay_out(tmp_path, {"bots/novak.py": BOLD, "roster.csv": "name\nJan Novak\nEva Mala\n"})
    options = "--roster", tmp_path / "roster.csv", "--goal", 2
    status, out, _ = run("pig", "tournament", tmp_path / "bots", *options)
    assert (status, out.splitlines()[2].split()[:4]) == (0, ["1", "Jan", "Novak", "50.00%"])


def test_a_row_says_whose_bot_it_is_and_which(tmp_path):
    files = dict.fromkeys(["540101/a.py", "540101/b.py", "540102/a.py", "stranger/a.py"], BOLD)
    lay_out(tmp_path / "bots", files)
    lay_out(tmp_path, {"roster.csv": "name,id\nJan Novak,540101\nJan Novak,540102\n"})
    result = pig.tournament(tmp_path / "bots", roster=tmp_path / "roster.csv", goal=2)
    assert result.names == (
        "Jan Novak (540101) (540101/a.py)",
        "Jan Novak (540101) (540101/b.py)",
        "Jan Novak (540102)",
        "stranger (stranger/a.py)",
    )


def test_nobody_may_be_ranked(tmp_path):
    result = pig.tournament(lay_out(tmp_path, {"novak.py": "", "mala_du3.docx": "x"}), goal=2)
    assert (result.ranking, sorted(result.refused)) == ({}, ["mala", "novak"])
    assert pickle.loads(pickle.dumps(result)).chances.shape == (0, 0)
    assert "Not ranked" in str(result)


def test_a_game_too_long_to_solve_costs_only_those_who_cause_it():
    solved, endless = 0.5, math.nan
    chances = np.full((4, 4), solved)
    chances[0, :2] = chances[:2, 0] = chances[2, 3] = chances[3, 2] = endless
    reasons = tournaments._endless("abcd", chances, [solved] * 4)
    assert {name: why.split()[3] for name, why in reasons.items()} == {
        "a": "itself",
        "c": "d",
        "d": "c",
    }


@pytest.mark.parametrize("arguments", [(), (["bots"],)])
def test_the_paths_are_checked(arguments):
    with pytest.raises(TypeError, match="paths must be"):
        pig.tournament(*arguments)
