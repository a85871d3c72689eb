"""The sentences that name each symptom.

A sentence offers no cause that the runs do not show, and never a solution. `{happened}` and
`{advice}` come from the fault's stop.
"""

from snakes.grading.messages.texts import Text, message, plural
from snakes.grading.model.symptoms import Symptom

_SAVE_AS_UTF8 = message("Open it in an editor and save it as UTF-8 text.")
_ON_IMPORT = [message("This code runs as soon as the file is imported."), "{happened}"]
_NO_FUNCTION = message("There is no function `{signature}`.")

SENTENCES: dict[Symptom, Text | list[Text]] = {
    Symptom.WRONG_SYNTAX: message(
        "Python {version} cannot read this code, so none of it can run. Look at the line below and "
        "at the one before it."
    ),
    Symptom.ZERO_BYTES: [
        message(
            "Python cannot read this file, because it has zero bytes, as Word documents and UTF-16 "
            '("Unicode" in Notepad) do.'
        ),
        _SAVE_AS_UTF8,
    ],
    Symptom.WRONG_LETTER: [
        message(
            "Python cannot read this file, because a letter on line {line} is saved in another "
            "encoding than it expects."
        ),
        _SAVE_AS_UTF8,
    ],
    Symptom.UNDECLARED_ENCODING: [
        message(
            "Python cannot read this file, because its encoding is not UTF-8 and is not properly "
            "declared."
        ),
        _SAVE_AS_UTF8,
    ],
    Symptom.IMPORT_STOPS: [*_ON_IMPORT, message("Check the spelling of this import.")],
    Symptom.DEFINITION_STOPS: [
        *_ON_IMPORT,
        message("Check the defaults, annotations and decorators of this definition."),
    ],
    Symptom.TOP_LEVEL_STOPS: [
        *_ON_IMPORT,
        message(
            "Outside its functions, the file should only import and define things. Remove this "
            'code, or move it under `if __name__ == "__main__":`.'
        ),
    ],
    Symptom.UNDEFINED: _NO_FUNCTION,
    Symptom.MISSPELT_NAME: [
        _NO_FUNCTION,
        message("If `{name}` is meant to be it, give it exactly that name."),
    ],
    Symptom.HIDDEN_BY_VARIABLE: [
        _NO_FUNCTION,
        message("A variable has taken its name. Rename the variable."),
    ],
    Symptom.UNDER_MAIN: message(
        'The function `{signature}` is defined under `if __name__ == "__main__":`, which does not '
        "run when the file is checked. Move the function above that line, with no indentation."
    ),
    Symptom.NESTED: message(
        "The function `{signature}` is defined inside another function or a class, where it "
        "cannot be called from outside. Move it out, so that its `def` has no indentation."
    ),
    Symptom.WRONG_PARAMETERS: message(
        "This function does not take the parameters that the assignment gives. They may have other "
        "names, but their number and order must stay."
    ),
    Symptom.CRASHES: "{happened} {advice}",
    Symptom.NEVER_ENDS: "{happened} {advice}",
    Symptom.IS_STOPPED: "{happened} {advice}",
    Symptom.NOT_WRITTEN: message(
        "This function does nothing yet: it prints nothing and returns nothing. Write its body."
    ),
    Symptom.PRINTS_FOR_RETURN: message(
        "This function prints its result instead of returning it. `print` only shows a value on "
        "the screen; `return` hands it to the caller."
    ),
    Symptom.RETURNS_FOR_PRINT: message(
        "This function returns its result instead of printing it. `return` shows nothing on the "
        "screen; that takes `print`."
    ),
    Symptom.NEVER_RETURNS: message(
        "This function returns nothing, so its caller gets `None`. End it with `return` and its "
        "result."
    ),
    Symptom.SOMETIMES_RETURNS_NONE: message(
        "In this case the function returns nothing, so its caller gets `None`. Every way through "
        "it must end with `return` and its result."
    ),
    Symptom.NOT_AN_INTEGER: message(
        "This function must return one whole number (`int`), and nothing else."
    ),
    Symptom.THROWS_NO_DIE: message(
        "This function never throws the die. Every turn begins with a new throw."
    ),
    Symptom.WRONG_HELPER_ARGUMENTS: message(
        "This function calls `{got}` where it should call `{expected}`. Check which values you "
        "pass, and their order."
    ),
    Symptom.REMEMBERS_CALLS: message(
        "This function remembers something from its earlier calls: with the same dice, call "
        "number {count} gave another result than the first. Look for a global variable or a "
        "default list, and set it up anew inside the function."
    ),
    Symptom.RIGHT_ONLY_AT_FIRST: message(
        "This function remembers something from its earlier calls: this call is right if it is "
        "the first, and wrong after others. Look for a global variable or a default list, and set"
        " it up anew inside the function."
    ),
    Symptom.THROWS_ON_IMPORT: message(
        "The die is thrown only once, when the file is loaded, so every call uses the same throw. "
        "Throw it inside the function."
    ),
    Symptom.FIXED_SEED: message(
        "Every call gives the random generator the same seed, so the same throws come again and "
        "again. Remove the seed."
    ),
    Symptom.MUST_NEVER_PRINT: message("This function should print nothing. Remove the `print`."),
    Symptom.PRINTS_WITHOUT_OUTPUT: message(
        "This function prints although `output` is `False`. Then it must print nothing at all."
    ),
    Symptom.STRAY_NONE: message(
        "This function prints a stray `None`. That happens when `print` is given the result of a "
        "function that does its own printing. Just call that function."
    ),
    Symptom.EXTRA_LINE: message(
        "This function prints a line that the assignment does not ask for. Remove it."
    ),
    Symptom.PRINTS_NOTHING: message("This call prints nothing, but it should print what is shown."),
    Symptom.RETURNS_BEFORE_PRINTING: message(
        "In this call the function reaches `return` before it has printed all that it should. "
        "`return` ends the function at once, so the printing below it is skipped."
    ),
    Symptom.MISSING_TOTAL: message(
        "The line `Throw total: N` is missing. Every turn prints it before the board."
    ),
    Symptom.MISSING_BOARD: message(
        "The row of squares is missing. The board is printed whole, and in every turn, even if "
        "the piece cannot move or has reached the last square."
    ),
    Symptom.MISSING_DIGITS: message(
        "The squares' numbers are missing. A board has three rows: the squares, the tens digits "
        "of their numbers, and the units digits."
    ),
    Symptom.NO_FINAL_NEWLINE: message(
        "The board's last row does not end with a new line, so whatever is printed next joins it. "
        "End that row as you end the others."
    ),
    Symptom.WRONG_SPACING: message(
        "The characters are right, but the spaces or line breaks between them are not. The ^ "
        "marks the first difference."
    ),
    Symptom.WRONG_SPELLING: message(
        "The printed text is not spelt exactly as in the assignment. The ^ marks the first "
        "difference."
    ),
    Symptom.TOTAL_AFTER_BOARD: message(
        "The line `Throw total: N` comes after the board. Print it before the board."
    ),
    Symptom.WRONG_PRINTED_TOTAL: message(
        "The number after `Throw total:` is not this turn's total. A turn has one throw, in which "
        "every six is thrown again and added."
    ),
    Symptom.CONSTANT_TOTAL: message(
        "The total is always the same. Every call must throw the die anew, with random numbers."
    ),
    Symptom.IMPOSSIBLE_TOTAL: message(
        "A total of {total} came up, which cannot happen. The die shows 1 to 6, and a six is "
        "always thrown again and added. Check the limits of your random numbers."
    ),
    Symptom.UNFAIR_DIE: message(
        "The die is not fair. Each of 1 to 6 must be equally likely, whatever came before, and "
        "every six is thrown again and added. Check the limits of your random numbers."
    ),
    Symptom.NEVER_SIX: message(
        "A six never comes up: no total was above 5. Check the limits of your random numbers. "
        "`randint` includes its upper limit, but `randrange` and `range` stop before it."
    ),
    Symptom.SIX_NOT_REPEATED: message(
        "Nothing is added after a six. A six is thrown again, and the new throw is added to it."
    ),
    Symptom.LIMITED_REROLLS: plural(
        "The throwing stops after {count} six in a row. A six is thrown again every time, however "
        "many have come, so that takes a loop with no limit.",
        "The throwing stops after {count} sixes in a row. A six is thrown again every time, "
        "however many have come, so that takes a loop with no limit.",
    ),
    Symptom.REROLLS_OTHER_FACES: message(
        "The die is thrown once more after a {face}. Only a six is thrown again."
    ),
    Symptom.WRONG_SUM: message(
        "The total is not the sum of the dice. Every die counts exactly once, the sixes too, and "
        "only a number below six ends the throwing."
    ),
    Symptom.WRONG_ROW_LENGTH: plural(
        "The first row has {count} character, but the board has length {length}. Each square from "
        "1 to `length` gets exactly one character.",
        "The first row has {count} characters, but the board has length {length}. Each square "
        "from 1 to `length` gets exactly one character.",
    ),
    Symptom.WRONG_SYMBOL: message(
        "The first row has a character that does not belong there. It may hold only `f` for the "
        "piece, `s` for a snake and `.` for an empty square."
    ),
    Symptom.PIECE_UNDER_SNAKE: message(
        "A snake hides the piece. Where the piece stands, the board shows `f`, even on a snake."
    ),
    Symptom.MISPLACED_PIECE: message(
        "The piece `f` must be shown once, on the square where it stands. Squares are counted "
        "from 1."
    ),
    Symptom.MISPLACED_SNAKES: message(
        "The snakes `s` are not where they belong. Every `k`-th square has one, counting from 1, "
        "and so does the last square if its turn comes."
    ),
    Symptom.WRONG_DIGITS_LENGTH: message(
        "A row of digits has length {count}, but the board has length {length}. Each square from "
        "1 to `length` gets exactly one digit in each row."
    ),
    Symptom.WRONG_TENS: message(
        "The second row is wrong. Under each square it has the tens digit of that square's "
        "number. Squares are counted from 1, and the first nine have a 0."
    ),
    Symptom.WRONG_UNITS: message(
        "The third row is wrong. Under each square it has the last digit of that square's number. "
        "Squares are counted from 1."
    ),
    Symptom.SECOND_THROW: plural(
        "This turn threw {count} time. Throw once, keep the total in a variable, and use it both "
        "to move and to print.",
        "This turn threw {count} times. Throw once, keep the total in a variable, and use it both "
        "to move and to print.",
    ),
    Symptom.WRONG_MOVE: message(
        "The piece does not move as it should. It goes forward by the whole total: from square "
        "{position}, a total of {total} takes it to {target}."
    ),
    Symptom.OWN_THROW_CUT_SHORT: message(
        "The total is too small, because the throwing stops at a six. A six is thrown again and "
        "added, however many sixes come in a row."
    ),
    Symptom.BITTEN_WITHOUT_SNAKE: message(
        "The piece goes back to square 1 from square {target}, which has no snake. Only every "
        "`k`-th square has one, counting from 1."
    ),
    Symptom.OVERSHOOT: message(
        "From square {position}, a total of {total} would take the piece past the last square. "
        "Then it must stay where it is."
    ),
    Symptom.LAST_SQUARE_NOT_REACHED: message(
        "The piece does not get onto the last square, although a total of {total} takes it "
        "exactly there from square {position}. Only a throw that goes past that square is refused."
    ),
    Symptom.LAST_SQUARE_SNAKE: message(
        "A snake on the last square sends the piece back. A piece that lands exactly on the last "
        "square has finished, and stays there even if that square has a snake."
    ),
    Symptom.SNAKE_IGNORED: message(
        "The piece stays on square {target}, which has a snake. Every `k`-th square has one, and "
        "a piece that lands there goes back to square 1."
    ),
    Symptom.SNAKE_DESTINATION: message(
        "The snake on square {target} sends the piece to the wrong place. Every snake sends it "
        "back to square 1."
    ),
    Symptom.BOARD_BEFORE_MOVE: message(
        "The board shows the piece on square {square}, but this turn ends on square {end}. The "
        "board must show where the piece is after the move and after any snake."
    ),
    Symptom.UNLIKELY_SQUARES: message(
        "The piece ends on some squares more often than the rules allow. It moves by one fair "
        "throw, stays put if that would take it past the last square, and goes back to square 1 "
        "from a snake on any square but the last."
    ),
    Symptom.WRONG_START: message("The game starts on square {square}. It must start on square 1."),
    Symptom.WRONG_COUNT: plural(
        "The turns are miscounted: this game has {count} turn. Every turn counts exactly once.",
        "The turns are miscounted: this game has {count} turns. Every turn counts exactly once.",
    ),
    Symptom.PLAYS_ON: message(
        "The game throws again after turn {turn}, in which the piece should reach the last "
        "square. Each turn has one throw, and the game ends as soon as the piece is on the last "
        "square."
    ),
    Symptom.TURN_LIMIT: plural(
        "The game gives up after {count} turn. It must go on until the piece is on the last "
        "square, however long that takes.",
        "The game gives up after {count} turns. It must go on until the piece is on the last "
        "square, however long that takes.",
    ),
    Symptom.ENDS_EARLY: message(
        "The game ends too soon. It goes on until the piece lands exactly on the last square, "
        "which is number `length`."
    ),
    Symptom.TURN_IS_LOST: message(
        "A turn took the piece from square {position} to square {end}, but `turn` is then called "
        "from square {position} again. Call it once for each turn, and keep what it returns as "
        "the new position."
    ),
    Symptom.THROWS_BESIDE_TURN: message(
        "This function throws the die itself, and `turn` throws again. Leave the throwing, and "
        "the printing of each turn, to `turn`."
    ),
    Symptom.UNLIKELY_LENGTHS: message(
        "The games are longer or shorter than the rules allow. A game starts on square 1, has a "
        "new, fair throw in each turn, and ends when the piece lands exactly on the last square. "
        "Every turn counts once."
    ),
    Symptom.PRINTS_GAMES: message(
        "This function prints the games too. Play them without output, and print only the average."
    ),
    Symptom.REPEATS_AVERAGE: message(
        "The average is printed more than once. Print it once, after the loop has played all the "
        "games."
    ),
    Symptom.WRONG_GAME_COUNT: plural(
        "This call plays {count} game, but `sim_count` is {games}. It must play exactly "
        "`sim_count` new games.",
        "This call plays {count} games, but `sim_count` is {games}. It must play exactly "
        "`sim_count` new games.",
    ),
    Symptom.ROUNDED_AVERAGE: message(
        "The average is rounded. Print it just as ordinary division gives it, without `round`, "
        "`//` or a format."
    ),
    Symptom.WRONG_AVERAGE: plural(
        "The average is wrong. With these dice the games take {count} turn in all, and the "
        "average is that sum divided by `sim_count`.",
        "The average is wrong. With these dice the games take {count} turns in all, and the "
        "average is that sum divided by `sim_count`.",
    ),
    Symptom.UNLIKELY_AVERAGE: message(
        "The average cannot be right. It is the sum of the turns of exactly `sim_count` new "
        "games, played by the rules, divided by `sim_count` and not rounded."
    ),
}
