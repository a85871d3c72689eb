"""The sentences about code that did not run to its end."""

from snakes.grading.model.faults import StatementKind
from snakes.grading.model.stops import Cause
from snakes.grading.model.texts import message

WHAT_HAPPENED = {
    Cause.ERROR: message("The code crashes with an error."),
    Cause.EXIT: message("The code calls `exit()`, which ends the whole program."),
    Cause.RECURSION: message("The code keeps calling itself, until Python stops it."),
    Cause.TOO_MANY_THROWS: message(
        "The code never ends: it was still going after {amount} throws."
    ),
    Cause.INPUT: message("The code waits for `input()`."),
    Cause.USED_SNAKES: message("The code has the snakes library do its work."),
    Cause.INVALID_CALL: message(
        "The code calls another function with arguments that cannot be right."
    ),
    Cause.OUT_OF_TIME: message("The code does not end: it was still running after {amount} s."),
    Cause.TOO_SLOW: message("The code is too slow: its tests took over {amount} s."),
    Cause.WAITING: message("The code does not end: it was still waiting after {amount} s."),
    Cause.TOO_MUCH_MEMORY: message("The code took more than {amount} MB of memory without ending."),
    Cause.TOO_MUCH_OUTPUT: message("The code printed more than {amount} MB without ending."),
    Cause.PROCESS_ENDED: message("The code ended the whole program, with exit status {amount}."),
    Cause.OUT_OF_WALL_TIME: message("Checking this file took more than {amount} s."),
}

_ENDLESS_LOOP = message(
    "Look for a loop that never stops. What its condition tests must change inside the loop, and "
    "must be able to reach the value that ends it."
)
_MUST_RETURN = message("A function must end with `return`.")

ADVICE_IN_A_FUNCTION = {
    Cause.EXIT: _MUST_RETURN,
    Cause.RECURSION: message("Make sure that there is a case in which it stops."),
    Cause.TOO_MANY_THROWS: _ENDLESS_LOOP,
    Cause.INPUT: message("Remove it: the function gets all that it needs as arguments."),
    Cause.USED_SNAKES: message(
        "The five functions must be your own. Use snakes only to check them."
    ),
    Cause.INVALID_CALL: message(
        "The assignment gives their number and order, and squares are counted from 1."
    ),
    Cause.OUT_OF_TIME: _ENDLESS_LOOP,
    Cause.TOO_MUCH_MEMORY: _ENDLESS_LOOP,
    Cause.TOO_MUCH_OUTPUT: _ENDLESS_LOOP,
    Cause.PROCESS_ENDED: _MUST_RETURN,
}

HIDDEN_FUNCTION = message(
    "Your variable `{name}` hides the function of the same name. Give the variable another name."
)
ADVICE_ON_AN_ERROR = {
    "NameError": message(
        "Python does not know a name on that line. Is it misspelt, not yet given a value, or not "
        "imported?"
    ),
    "UnboundLocalError": message(
        "A variable is used before this function has given it a value. Give it one first, inside "
        "the function."
    ),
    "TypeError": message(
        "A value of the wrong kind is used, or a function gets the wrong number of arguments. "
        "Joining a number to text takes `str`, calling a function takes `()`, and a function "
        "without `return` gives `None`."
    ),
    "IndexError": message(
        "An index lies outside its list or text. Indexes start at 0, while squares start at 1."
    ),
    "ZeroDivisionError": message("Something is divided by zero, with `/`, `//` or `%`."),
}

ADVICE_ON_IMPORT = {
    StatementKind.IMPORT: message("Check the spelling of this import."),
    StatementKind.DEFINITION: message(
        "Check the defaults, annotations and decorators of this definition."
    ),
    **dict.fromkeys(
        (StatementKind.DEMO, StatementKind.OTHER),
        message(
            "Outside its functions, the file should only import and define things. Remove this "
            'code, or move it under `if __name__ == "__main__":`.'
        ),
    ),
}
