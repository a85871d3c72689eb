"""Notebooks in a real kernel."""

import csv
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from snakes import Board

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
SHOWS = {
    "1-homework": [
        "Throw total: 2",
        "45.98943289",
        "5.3e21",
        "stops after 2 sixes",
        "<svg",
        "image/png",
    ],
    "2-classic": [
        "39.2251223082      published 39.2251223082",
        "are home after 30 turns, and the exact chance is 4",
        "4% of turns begin on square 99",
        "47 to 26  0.67 times a game",
        "and 20.7% from square 50",
        "32.80  A six throws again",
        "36.1% of such games never end",
        "4 playing: 19.3 rounds",
        "A snake from 81 to ",
        "<svg",
    ],
    "3-pig": [
        "62.5% of turns score nothing",
        "The exact chance is 53.47%",
        "Roll, and you win 84%",
        "3  better           51.63%",
        "5  mine             48.77%",
        "46.01%  decide(turn)",
        "gambler: decide both rolled and held",
        "<table",
        "The best response, going first, beats hold at 20 in 58.74%",
        "image/png",
    ],
    "4-class": [
        "the same code",
        "get_throw_total: limited-rerolls",
        "paty_du3.py: print_board = 1, simulate_game = 1",
        "image/png",
    ],
}


def outputs(notebook):
    NotebookClient(notebook, kernel_name="python3", timeout=300).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_each_notebook_runs_and_shows_what_its_text_says(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = outputs(nbformat.read(path, as_version=4))
    for expected in SHOWS[path.stem]:
        assert expected in str(shown)
    assert "Warning" not in str([output for output in shown if output.get("name") == "stderr"])
    if path.stem == "4-class":
        with open("marks/marks.csv", encoding="utf-8-sig", newline="") as file:
            points = [(row["student"], row["points"]) for row in csv.DictReader(file)]
        assert (len(points), dict(points)["paty"]) == (7, "2")


def test_boards_print_and_a_slow_batch_shows_a_bar_that_leaves_nothing_behind(monkeypatch):
    code = """
import time, snakes.common.progress
snakes.print_board(2, 6, 5)
with snakes.common.progress.progress_bar(10, "game") as advance:
    time.sleep(1.1)
    advance(3)
snakes.simulate_batch(2, 5, 50, progress=True)
snakes.Board.homework(5000, 5)
"""
    messages, process = [], NotebookClient.process_message
    monkeypatch.setattr(
        NotebookClient,
        "process_message",
        lambda client, message, *cell: messages.append(message) or process(client, message, *cell),
    )
    shown = outputs(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]))
    streams = {(o.name, o.text) for o in shown if o.output_type == "stream"}
    assert streams == {("stdout", ".f..s.\n000000\n123456\n")}
    wiped, kept, board = (o.data for o in shown if "data" in o)
    assert "3/10" in str(messages)
    assert wiped == {}
    assert "300/300" in kept["text/plain"]  # Games of 6 turns.
    assert board == {"text/plain": repr(Board.homework(5000, 5))}
