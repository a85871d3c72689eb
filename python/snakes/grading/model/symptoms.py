"""The ways in which a mistake shows, each with the mistake's public id and its sentence."""

from enum import Enum
from typing import Self

from snakes.grading.model.texts import Text, message, plural


class Symptom(Enum):
    """A sentence offers no cause that the runs do not show, and never a solution."""

    mistake: str
    sentence: Text

    def __new__(cls, mistake: str, sentence: Text) -> Self:
        symptom = object.__new__(cls)
        symptom._value_, symptom.mistake, symptom.sentence = len(cls.__members__), mistake, sentence
        return symptom

    # fmt: off
    NOT_WRITTEN = "not-written", message(
        "This function does nothing yet: it prints nothing and returns nothing. Write its body."
    )
    PRINTS_FOR_RETURN = "prints-for-return", message(
        "This function prints its result instead of returning it. `print` only shows a value on "
        "the screen; `return` hands it to the caller."
    )
    RETURNS_FOR_PRINT = "returns-for-print", message(
        "This function returns its result instead of printing it. `return` shows nothing on the "
        "screen; that takes `print`."
    )
    NEVER_RETURNS = "no-return", message(
        "This function returns nothing, so its caller gets `None`. End it with `return` and its "
        "result."
    )
    SOMETIMES_RETURNS_NONE = "no-return", message(
        "In this case the function returns nothing, so its caller gets `None`. Every way through "
        "it must end with `return` and its result."
    )
    NOT_AN_INTEGER = "other", message(
        "This function must return one whole number (`int`), and nothing else."
    )
    THROWS_NO_DIE = "other", message(
        "This function never throws the die. Every turn begins with a new throw."
    )
    WRONG_HELPER_ARGUMENTS = "other", message(
        "This function calls `{got}` where it should call `{expected}`. Check which values you "
        "pass, and their order."
    )
    REMEMBERS_CALLS = "keeps-state", message(
        "This function remembers something from its earlier calls: with the same dice, call "
        "number {count} gave another result than the first. Look for a global variable or a "
        "default list, and set it up anew inside the function."
    )
    THROWS_ON_IMPORT = "keeps-state", message(
        "The die is thrown only once, when the file is loaded, so every call uses the same throw. "
        "Throw it inside the function."
    )
    FIXED_SEED = "fixed-seed", message(
        "Every call gives the random generator the same seed, so the same throws come again and "
        "again. Remove the seed."
    )

    MUST_NEVER_PRINT = "extra-output", message(
        "This function should print nothing. Remove the `print`."
    )
    PRINTS_WITHOUT_OUTPUT = "extra-output", message(
        "This function prints although `output` is `False`. Then it must print nothing at all."
    )
    STRAY_NONE = "extra-output", message(
        "This function prints a stray `None`. That happens when `print` is given the result of a "
        "function that does its own printing. Just call that function."
    )
    EXTRA_LINE = "extra-output", message(
        "This function prints a line that the assignment does not ask for. Remove it."
    )
    PRINTS_NOTHING = "missing-output", message(
        "This call prints nothing, but it should print what is shown."
    )
    MISSING_TOTAL = "missing-output", message(
        "The line `Throw total: N` is missing. Every turn prints it before the board."
    )
    MISSING_BOARD = "missing-output", message(
        "The row of squares is missing. The board is printed whole, and in every turn, even if "
        "the piece cannot move or has reached the last square."
    )
    MISSING_DIGITS = "missing-output", message(
        "The squares' numbers are missing. A board has three rows: the squares, the tens digits "
        "of their numbers, and the units digits."
    )
    NO_FINAL_NEWLINE = "wrong-text", message(
        "The board's last row does not end with a new line, so whatever is printed next joins it. "
        "End that row as you end the others."
    )
    WRONG_SPACING = "wrong-text", message(
        "The characters are right, but the spaces or line breaks between them are not. The ^ "
        "marks the first difference."
    )
    WRONG_SPELLING = "wrong-text", message(
        "The printed text is not spelt exactly as in the assignment. The ^ marks the first "
        "difference."
    )
    TOTAL_AFTER_BOARD = "other", message(
        "The line `Throw total: N` comes after the board. Print it before the board."
    )
    WRONG_PRINTED_TOTAL = "other", message(
        "The number after `Throw total:` is not this turn's total. A turn has one throw, in which "
        "every six is thrown again and added."
    )

    CONSTANT_TOTAL = "unfair-die", message(
        "The total is always the same. Every call must throw the die anew, with random numbers."
    )
    IMPOSSIBLE_TOTAL = "unfair-die", message(
        "A total of {total} came up, which cannot happen. The die shows 1 to 6, and a six is "
        "always thrown again and added. Check the limits of your random numbers."
    )
    UNFAIR_DIE = "unfair-die", message(
        "The die is not fair. Each of 1 to 6 must be equally likely, whatever came before, and "
        "every six is thrown again and added. Check the limits of your random numbers."
    )
    NEVER_SIX = "never-six", message(
        "A six never comes up: no total was above 5. Check the limits of your random numbers. "
        "`randint` includes its upper limit, but `randrange` and `range` stop before it."
    )
    SIX_NOT_REPEATED = "six-not-repeated", message(
        "Nothing is added after a six. A six is thrown again, and the new throw is added to it."
    )
    LIMITED_REROLLS = "limited-rerolls", plural(
        "The throwing stops after {count} six in a row. A six is thrown again every time, however "
        "many have come, so that takes a loop with no limit.",
        "The throwing stops after {count} sixes in a row. A six is thrown again every time, "
        "however many have come, so that takes a loop with no limit.",
    )
    REROLLS_OTHER_FACES = "other", message(
        "The die is thrown once more after a {face}. Only a six is thrown again."
    )
    WRONG_SUM = "other", message(
        "The total is not the sum of the dice. Every die counts exactly once, the sixes too, and "
        "only a number below six ends the throwing."
    )

    WRONG_ROW_LENGTH = "wrong-squares", plural(
        "The first row has {count} character, but the board has length {length}. Each square from "
        "1 to `length` gets exactly one character.",
        "The first row has {count} characters, but the board has length {length}. Each square "
        "from 1 to `length` gets exactly one character.",
    )
    WRONG_SYMBOL = "wrong-squares", message(
        "The first row has a character that does not belong there. It may hold only `f` for the "
        "piece, `s` for a snake and `.` for an empty square."
    )
    PIECE_UNDER_SNAKE = "wrong-squares", message(
        "A snake hides the piece. Where the piece stands, the board shows `f`, even on a snake."
    )
    MISPLACED_PIECE = "wrong-squares", message(
        "The piece `f` must be shown once, on the square where it stands. Squares are counted "
        "from 1."
    )
    MISPLACED_SNAKES = "wrong-squares", message(
        "The snakes `s` are not where they belong. Every `k`-th square has one, counting from 1, "
        "and so does the last square if its turn comes."
    )
    WRONG_DIGITS_LENGTH = "wrong-numbers", message(
        "A row of digits has length {count}, but the board has length {length}. Each square from "
        "1 to `length` gets exactly one digit in each row."
    )
    WRONG_TENS = "wrong-numbers", message(
        "The second row is wrong. Under each square it has the tens digit of that square's "
        "number. Squares are counted from 1, and the first nine have a 0."
    )
    WRONG_UNITS = "wrong-numbers", message(
        "The third row is wrong. Under each square it has the last digit of that square's number. "
        "Squares are counted from 1."
    )

    SECOND_THROW = "second-throw", plural(
        "This turn threw {count} time. Throw once, keep the total in a variable, and use it both "
        "to move and to print.",
        "This turn threw {count} times. Throw once, keep the total in a variable, and use it both "
        "to move and to print.",
    )
    WRONG_MOVE = "wrong-move", message(
        "The piece does not move as it should. It goes forward by the whole total: from square "
        "{position}, a total of {total} takes it to {target}."
    )
    OWN_THROW_CUT_SHORT = "wrong-move", message(
        "The total is too small, because the throwing stops at a six. A six is thrown again and "
        "added, however many sixes come in a row."
    )
    BITTEN_WITHOUT_SNAKE = "wrong-move", message(
        "The piece goes back to square 1 from square {target}, which has no snake. Only every "
        "`k`-th square has one, counting from 1."
    )
    OVERSHOOT = "overshoot", message(
        "From square {position}, a total of {total} would take the piece past the last square. "
        "Then it must stay where it is."
    )
    LAST_SQUARE_NOT_REACHED = "last-square-not-reached", message(
        "The piece does not get onto the last square, although a total of {total} takes it "
        "exactly there from square {position}. Only a throw that goes past that square is refused."
    )
    LAST_SQUARE_SNAKE = "last-square-snake", message(
        "A snake on the last square sends the piece back. A piece that lands exactly on the last "
        "square has finished, and stays there even if that square has a snake."
    )
    SNAKE_IGNORED = "snake-ignored", message(
        "The piece stays on square {target}, which has a snake. Every `k`-th square has one, and "
        "a piece that lands there goes back to square 1."
    )
    SNAKE_DESTINATION = "snake-destination", message(
        "The snake on square {target} sends the piece to the wrong place. Every snake sends it "
        "back to square 1."
    )
    BOARD_BEFORE_MOVE = "board-before-move", message(
        "The board shows the piece on square {square}, but this turn ends on square {end}. The "
        "board must show where the piece is after the move and after any snake."
    )
    UNLIKELY_SQUARES = "other", message(
        "The piece ends on some squares more often than the rules allow. It moves by one fair "
        "throw, stays put if that would take it past the last square, and goes back to square 1 "
        "from a snake on any square but the last."
    )

    WRONG_START = "wrong-start", message(
        "The game starts on square {square}. It must start on square 1."
    )
    WRONG_COUNT = "wrong-count", plural(
        "The turns are miscounted: this game has {count} turn. Every turn counts exactly once.",
        "The turns are miscounted: this game has {count} turns. Every turn counts exactly once.",
    )
    PLAYS_ON = "wrong-count", message(
        "The game throws again after turn {turn}, in which the piece should reach the last "
        "square. Each turn has one throw, and the game ends as soon as the piece is on the last "
        "square."
    )
    TURN_LIMIT = "turn-limit", plural(
        "The game gives up after {count} turn. It must go on until the piece is on the last "
        "square, however long that takes.",
        "The game gives up after {count} turns. It must go on until the piece is on the last "
        "square, however long that takes.",
    )
    ENDS_EARLY = "other", message(
        "The game ends too soon. It goes on until the piece lands exactly on the last square, "
        "which is number `length`."
    )
    THROWS_BESIDE_TURN = "second-throw", message(
        "This function throws the die itself, and `turn` throws again. Leave the throwing, and "
        "the printing of each turn, to `turn`."
    )
    UNLIKELY_LENGTHS = "other", message(
        "The games are longer or shorter than the rules allow. A game starts on square 1, has a "
        "new, fair throw in each turn, and ends when the piece lands exactly on the last square. "
        "Every turn counts once."
    )

    PRINTS_GAMES = "extra-output", message(
        "This function prints the games too. Play them without output, and print only the average."
    )
    REPEATS_AVERAGE = "extra-output", message(
        "The average is printed more than once. Print it once, after the loop has played all the "
        "games."
    )
    WRONG_GAME_COUNT = "wrong-game-count", plural(
        "This call plays {count} game, but `sim_count` is {games}. It must play exactly "
        "`sim_count` new games.",
        "This call plays {count} games, but `sim_count` is {games}. It must play exactly "
        "`sim_count` new games.",
    )
    ROUNDED_AVERAGE = "rounded-average", message(
        "The average is rounded. Print it just as ordinary division gives it, without `round`, "
        "`//` or a format."
    )
    WRONG_AVERAGE = "wrong-average", plural(
        "The average is wrong. With these dice the games take {count} turn in all, and the "
        "average is that sum divided by `sim_count`.",
        "The average is wrong. With these dice the games take {count} turns in all, and the "
        "average is that sum divided by `sim_count`.",
    )
    UNLIKELY_AVERAGE = "wrong-average", message(
        "The average cannot be right. It is the sum of the turns of exactly `sim_count` new "
        "games, played by the rules, divided by `sim_count` and not rounded."
    )
    # fmt: on
