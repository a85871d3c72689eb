"""The sentences about code that did not run to its end."""

from snakes.grading.messages.evidence import quote
from snakes.grading.messages.language import Language
from snakes.grading.messages.texts import message
from snakes.sandbox.guest.protocol import Cause, Stop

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
    Cause.WAITING: message("The code does not end: it waits for something that never comes."),
    Cause.TOO_MUCH_MEMORY: message("The code took more than {amount} MB of memory without ending."),
    Cause.TOO_MUCH_OUTPUT: message("The code printed more than {amount} MB without ending."),
    Cause.PROCESS_ENDED: message("The code ended the whole program, with exit status {amount}."),
    Cause.GARBLED: message("The code broke the Python that was running it."),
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
UNDER_MAIN = message(
    '`{name}` is set only under `if __name__ == "__main__":`, which does not run when the file is '
    "checked. Move what the functions need above that line, with no indentation."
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


def what_happened(stop: Stop, language: Language) -> str:
    return language.say(WHAT_HAPPENED[stop.cause], amount=stop.amount)


def advice(stop: Stop, language: Language) -> str:
    """For a stop inside a function."""
    if stop.hidden_function:
        return language.say(HIDDEN_FUNCTION, name=quote(stop.hidden_function))
    if stop.name_under_main:
        return language.say(UNDER_MAIN, name=quote(stop.name_under_main))
    text = ADVICE_ON_AN_ERROR.get(stop.error_type) or ADVICE_IN_A_FUNCTION.get(stop.cause)
    return language.say(text) if text else ""
