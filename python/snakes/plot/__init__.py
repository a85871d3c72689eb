"""Pictures, on matplotlib. Each function draws on `ax` or on new Axes, and returns the Axes.

>>> from snakes import plot
>>> plot.turns(snakes.Board.classic()).get_xlabel()
'Turns'
"""

from snakes.plot.boards import game, mean_grid, turns
from snakes.plot.by_square import squares, visits
from snakes.plot.pig import pig_losses, pig_policy

__all__ = ["game", "mean_grid", "pig_losses", "pig_policy", "squares", "turns", "visits"]
