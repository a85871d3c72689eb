"""The ways in which a mistake shows. Each has its own sentence, and its mistake's public id."""

from enum import Enum
from typing import Self


class Symptom(Enum):
    mistake: str

    def __new__(cls, mistake: str) -> Self:
        symptom = object.__new__(cls)
        symptom._value_, symptom.mistake = len(cls.__members__), mistake
        return symptom

    WRONG_SYNTAX = "syntax"
    ZERO_BYTES = "encoding"
    WRONG_LETTER = "encoding"
    UNDECLARED_ENCODING = "encoding"
    IMPORT_STOPS = "runs-on-import"
    DEFINITION_STOPS = "runs-on-import"
    TOP_LEVEL_STOPS = "runs-on-import"

    UNDEFINED = "missing"
    MISSPELT_NAME = "missing"
    HIDDEN_BY_VARIABLE = "missing"
    UNDER_MAIN = "missing"
    NESTED = "missing"
    WRONG_PARAMETERS = "parameters"

    CRASHES = "crash"
    NEVER_ENDS = "endless"
    IS_STOPPED = "other"
    NOT_WRITTEN = "not-written"
    PRINTS_FOR_RETURN = "prints-for-return"
    RETURNS_FOR_PRINT = "returns-for-print"
    NEVER_RETURNS = "no-return"
    SOMETIMES_RETURNS_NONE = "no-return"
    NOT_AN_INTEGER = "other"
    THROWS_NO_DIE = "other"
    WRONG_HELPER_ARGUMENTS = "other"
    REMEMBERS_CALLS = "keeps-state"
    RIGHT_ONLY_AT_FIRST = "keeps-state"
    THROWS_ON_IMPORT = "keeps-state"
    FIXED_SEED = "fixed-seed"

    MUST_NEVER_PRINT = "extra-output"
    PRINTS_WITHOUT_OUTPUT = "extra-output"
    STRAY_NONE = "extra-output"
    EXTRA_LINE = "extra-output"
    PRINTS_NOTHING = "missing-output"
    RETURNS_BEFORE_PRINTING = "missing-output"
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
    PLAYS_ON = "wrong-count"
    TURN_LIMIT = "turn-limit"
    ENDS_EARLY = "other"
    TURN_IS_LOST = "other"
    THROWS_BESIDE_TURN = "second-throw"
    UNLIKELY_LENGTHS = "other"

    PRINTS_GAMES = "extra-output"
    REPEATS_AVERAGE = "extra-output"
    WRONG_GAME_COUNT = "wrong-game-count"
    ROUNDED_AVERAGE = "rounded-average"
    WRONG_AVERAGE = "wrong-average"
    UNLIKELY_AVERAGE = "wrong-average"


MISTAKES = {symptom.mistake for symptom in Symptom} - {"syntax", "encoding", "runs-on-import"}
"""The ids of those that a function can have."""
