"""The homework. Each of the five functions has a file, which says all that is checked in it."""

from snakes.grading.assignment.analyze_game import ANALYZE_GAME
from snakes.grading.assignment.get_throw_total import GET_THROW_TOTAL
from snakes.grading.assignment.print_board import PRINT_BOARD
from snakes.grading.assignment.simulate_game import SIMULATE_GAME
from snakes.grading.assignment.turn import TURN

SPECS = (GET_THROW_TOTAL, PRINT_BOARD, TURN, SIMULATE_GAME, ANALYZE_GAME)
"""Each comes after its helpers."""
