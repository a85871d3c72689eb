"""Gives each outcome its verdict and its message."""

from collections.abc import Collection, Mapping, Sequence

from snakes.grading.messages.evidence import ERROR, Exhibitor, quote
from snakes.grading.messages.faults import explain
from snakes.grading.messages.language import Language
from snakes.grading.messages.texts import Text, message, plural
from snakes.grading.model.calls import Remark
from snakes.grading.model.faults import Fault
from snakes.grading.model.findings import FUNCTIONS, Finding, Verdict
from snakes.grading.model.outcomes import (
    Abandoned,
    Failed,
    Imported,
    NeedsLibrary,
    NotReached,
    Outcome,
    Passed,
    Unsure,
)
from snakes.sandbox.guest.protocol import Place

REMARKS = {
    Remark.TRAILING_SPACES: message("Some lines end with spaces."),
    Remark.BLANK_LINES: message("It prints extra blank lines."),
    Remark.NO_ROW_OF_ZEROS: message(
        "A board under 10 squares is printed without its row of zeros."
    ),
    Remark.NO_DECIMAL_POINT: message(
        "A whole average is printed like `10`, where ordinary division gives `10.0`."
    ),
    Remark.NO_NEWLINE_AFTER_AVERAGE: message("No new line follows the average."),
    Remark.REFUSES_NO_SNAKES: message(
        "It refuses a `k` above `length`, which is simply a board without snakes."
    ),
}
RIGHT_ONCE_FIXED = plural(
    "This is right once {functions} is fixed.", "This is right once {functions} are fixed."
)
RIGHT_IF_RIGHT = plural(
    "This is right if {functions} is, which could not be checked.",
    "This is right if {functions} are, which could not be checked.",
)
BUILT_AROUND = plural(
    "This works with {functions} as it is now, and must change when that is fixed.",
    "This works with {functions} as they are now, and must change when those are fixed.",
)
CHECK_AGAIN = plural(
    "This passes simple tests. Check it again once {functions} is fixed.",
    "This passes simple tests. Check it again once {functions} are fixed.",
)

NEEDS_TRUST = message(
    "This function needs `{library}`, which the sandbox that runs the code does not have. If the "
    "name is right and you trust the file, check it again with `trust=True`, or with `--trust`."
)
NEEDS_A_LIBRARY = message(
    "This function needs the library `{library}`, which this machine does not have. Unless the "
    "name is misspelt, install it and check again."
)
UNAVAILABLE = message(
    "The file uses `{library}`, which the grader does not have, so the lines that need it were "
    "left out. If your functions do not need it, remove those lines."
)


def word(
    outcomes: Mapping[str, Outcome], language: Language, notebook: str = "", trust: bool = False
) -> dict[str, Finding]:
    """With the code of a `notebook`, a line is named by its cell."""
    show = Exhibitor(language, notebook, trust)
    return {part: _finding(outcome, outcomes, show) for part, outcome in outcomes.items()}


def _finding(outcome: Outcome, outcomes: Mapping[str, Outcome], show: Exhibitor) -> Finding:
    language, say = show.language, show.language.say

    def about(text: Text, functions: Collection[str]) -> list[str]:
        names = [f"`{name}`" for name in outcomes if name in functions]
        return [say(text, functions=language.join(names), count=len(names))] if names else []

    def depending_on(functions: frozenset[str]) -> list[str]:
        unchecked = {name for name in functions if isinstance(outcomes[name], NeedsLibrary)}
        return about(RIGHT_ONCE_FIXED, functions - unchecked) + about(RIGHT_IF_RIGHT, unchecked)

    match outcome:
        case Failed():
            return _failing(outcome, show)
        case Passed():
            shared = message(
                "It shares `{helper}` with `{function}`, and the fault is in `{helper}`."
            )
            return _passing(
                *depending_on(outcome.stubs_called),
                *about(BUILT_AROUND, outcome.built_around),
                *(
                    say(shared, helper=quote(repair.helper), function=repair.function)
                    for repair in sorted(outcome.repairs)
                ),
                *(say(text) for remark, text in REMARKS.items() if remark in outcome.remarks),
            )
        case Unsure(helpers):
            return _passing(*about(CHECK_AGAIN, helpers))
        case Imported():
            return _passing(*depending_on(outcome.stubs_called), *_about_import(outcome, show))
        case NeedsLibrary(library):
            text = NEEDS_A_LIBRARY if show.trust else NEEDS_TRUST
            return Finding("unchecked", say(text, library=quote(library)))
        case NotReached():
            return Finding("unchecked")
        case Abandoned(error):
            rows = show.block((ERROR, [quote(error)]))
            return Finding("unchecked", "\n".join([say("The grader could not finish."), *rows]))


def _failing(failed: Failed, show: Exhibitor, opening: str = "") -> Finding:
    fault = failed.fault
    verdict: Verdict = "missing" if fault.mistake == "missing" else "fail"
    lines = tuple(dict.fromkeys(place.line for place in failed.blamed or _culprits(fault)))
    another = show.language.say("Once that is fixed, another mistake remains.") + " "
    more = tuple(_failing(further, show, another) for further in failed.more)
    text = opening + explain(fault, failed.blamed, show)
    return Finding(verdict, text, fault.mistake, lines, more, failed.example)


def _culprits(fault: Fault) -> Sequence[Place]:
    """One of the five that another has called passed its own tests, so the caller is to blame."""
    outer, inner = fault.places[:1], fault.places[1:]
    return [place for place in inner if place.function not in FUNCTIONS] + list(outer)


def _about_import(imported: Imported, show: Exhibitor) -> list[str]:
    say = show.language.say
    lines = [say(UNAVAILABLE, library=quote(name)) for name in sorted(imported.missing_libraries)]
    if imported.long_demo:
        sentence = say(
            "This code runs as soon as the file is imported, and takes long. Remove it, or move it "
            'under `if __name__ == "__main__":`.'
        )
        lines += [sentence, *show.block(show.places([imported.long_demo]))]
    return lines


def _passing(*lines: str) -> Finding:
    return Finding("note" if lines else "pass", "\n".join(lines))
