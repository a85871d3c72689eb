"""The public ids of mistakes, and the finer symptoms that each have a sentence."""

from enum import Enum
from typing import Literal, Self, TypeAlias

Mistake: TypeAlias = Literal[
    "missing",
    "parameters",
    "not-written",
    "crash",
    "endless",
    "prints-for-return",
    "returns-for-print",
    "no-return",
    "extra-output",
    "missing-output",
    "wrong-text",
    "keeps-state",
    "fixed-seed",
    "never-six",
    "unfair-die",
    "six-not-repeated",
    "limited-rerolls",
    "wrong-squares",
    "wrong-numbers",
    "second-throw",
    "wrong-move",
    "overshoot",
    "last-square-not-reached",
    "last-square-snake",
    "snake-ignored",
    "snake-destination",
    "board-before-move",
    "wrong-start",
    "wrong-count",
    "turn-limit",
    "wrong-game-count",
    "rounded-average",
    "wrong-average",
    "syntax",
    "encoding",
    "runs-on-import",
    "other",
]


class Symptom(Enum):
    """One way in which a mistake shows, in what a function does."""

    mistake: Mistake

    def __new__(cls, mistake: Mistake) -> Self:
        # Numbered, since members with equal values would be one member.
        symptom = object.__new__(cls)
        symptom._value_, symptom.mistake = len(cls.__members__), mistake
        return symptom

    NOT_WRITTEN = "not-written"
    PRINTS_FOR_RETURN = "prints-for-return"
    RETURNS_FOR_PRINT = "returns-for-print"
    NEVER_RETURNS = "no-return"
    SOMETIMES_RETURNS_NONE = "no-return"
    NOT_AN_INTEGER = "other"
    THROWS_NO_DIE = "other"
    WRONG_HELPER_ARGUMENTS = "other"
    REMEMBERS_CALLS = "keeps-state"
    THROWS_ON_IMPORT = "keeps-state"
    FIXED_SEED = "fixed-seed"

    MUST_NEVER_PRINT = "extra-output"
    PRINTS_WITHOUT_OUTPUT = "extra-output"
    STRAY_NONE = "extra-output"
    EXTRA_LINE = "extra-output"
    PRINTS_NOTHING = "missing-output"
    IGNORES_OUTPUT = "missing-output"
    SOMETIMES_PRINTS_NOTHING = "missing-output"
    MISSING_TOTAL = "missing-output"
    MISSING_BOARD = "missing-output"
    MISSING_DIGITS = "missing-output"
    NO_FINAL_NEWLINE = "wrong-text"
    WRONG_SPACING = "wrong-text"
    WRONG_SPELLING = "wrong-text"
    TOTAL_AFTER_BOARD = "other"
    WRONG_PRINTED_TOTAL = "other"

    CONSTANT_TOTAL = "unfair-die"
    IMPOSSIBLE_TOTAL = "unfair-die"
    UNFAIR_DIE = "unfair-die"
    NEVER_SIX = "never-six"
    SIX_NOT_REPEATED = "six-not-repeated"
    LIMITED_REROLLS = "limited-rerolls"
    REROLLS_OTHER_FACES = "other"
    WRONG_SUM = "other"

    WRONG_ROW_LENGTH = "wrong-squares"
    WRONG_SYMBOL = "wrong-squares"
    PIECE_UNDER_SNAKE = "wrong-squares"
    MISPLACED_PIECE = "wrong-squares"
    MISPLACED_SNAKES = "wrong-squares"
    SWAPPED_DIGITS = "wrong-numbers"
    WRONG_DIGITS_LENGTH = "wrong-numbers"
    WRONG_TENS = "wrong-numbers"
    WRONG_UNITS = "wrong-numbers"

    SECOND_THROW = "second-throw"
    WRONG_MOVE = "wrong-move"
    OWN_THROW_CUT_SHORT = "wrong-move"
    BITTEN_WITHOUT_SNAKE = "wrong-move"
    OVERSHOOT = "overshoot"
    LAST_SQUARE_NOT_REACHED = "last-square-not-reached"
    LAST_SQUARE_SNAKE = "last-square-snake"
    SNAKE_IGNORED = "snake-ignored"
    SNAKE_DESTINATION = "snake-destination"
    BOARD_BEFORE_MOVE = "board-before-move"
    UNLIKELY_SQUARES = "other"

    WRONG_START = "wrong-start"
    WRONG_COUNT = "wrong-count"
    RETURNS_THE_SQUARE = "wrong-count"
    CONSTANT_COUNT = "wrong-count"
    PLAYS_ON = "wrong-count"
    ONE_TURN_ONLY = "turn-limit"
    TURN_LIMIT = "turn-limit"
    ENDS_EARLY = "other"
    POSITION_DROPPED = "other"
    THROWS_BESIDE_TURN = "second-throw"
    SILENCES_TURN = "missing-output"
    ENDLESS_POSITION_DROPPED = "endless"
    ENDLESS_ON_ANOTHER_BOARD = "endless"
    ENDLESS_ON_LAST_SQUARE = "endless"
    UNLIKELY_LENGTHS = "other"

    PRINTS_GAMES = "extra-output"
    REPEATS_AVERAGE = "extra-output"
    WRONG_GAME_COUNT = "wrong-game-count"
    ROUNDED_AVERAGE = "rounded-average"
    LAST_GAME_ONLY = "wrong-average"
    WRONG_DIVISOR = "wrong-average"
    WRONG_AVERAGE = "wrong-average"
    UNLIKELY_AVERAGE = "wrong-average"
