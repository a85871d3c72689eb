"""Dice."""

from dataclasses import dataclass

from snakes import _native
from snakes.arguments import flag


@dataclass(frozen=True)
class Die:
    """A fair die of 1 to 100 faces. With `explode`, the top face is thrown again and added.

    >>> snakes.Board.homework(20, 5).die
    Die(faces=6, explode=True)
    """

    __module__ = "snakes"

    faces: int = 6
    explode: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "explode", flag("explode", self.explode))
        object.__setattr__(self, "faces", _native.check_die(self.faces, self.explode))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.faces, self.explode)
