"""`snakes check`."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer


def check(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="Homework files, folders and zips.")
    ],
    json: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the full results as JSON.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a table that Excel opens.")
    ] = None,
    decimal_comma: Annotated[
        bool, typer.Option("--decimal-comma", help="Use semicolons and decimal commas in the CSV.")
    ] = False,
    feedback: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write one text for each student.")
    ] = None,
    points: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=N", help="What a function is worth, if not 1. May be repeated."),
    ] = None,
) -> None:
    """Grade homework files. This runs them, and is no security sandbox.

    The exit status is 0 if all pass, 1 if there are faults, and 2 if some could not be graded.
    """
    from snakes.display import printable
    from snakes.grading.classroom import export, terminal
    from snakes.grading.classroom.submissions import collect
    from snakes.grading.marking import check_all
    from snakes.grading.report import FUNCTIONS

    worth = dict(_parse_points(option, FUNCTIONS) for option in points or ())
    if decimal_comma and not csv:
        raise ValueError("--decimal-comma changes the CSV file, so it needs --csv FILE")
    pile = collect(paths)
    refused = [item for item in pile.skipped if item.refused]
    if not pile.submissions:
        causes = [f"{item.name}: {item.reason}" for item in (refused or pile.skipped)[:3]]
        raise ValueError(printable("; ".join(["found no .py file to grade", *causes])))
    texts = export.feedback_paths(feedback, pile.submissions) if feedback else []
    export.prepare([path for path in (json, csv, *texts) if path], pile)

    reports = check_all(pile.submissions, worth)
    # Files first, so that a closed pipe loses no marks.
    if json:
        export.write_json(json, reports, pile.skipped)
    if csv:
        export.write_csv(csv, reports, decimal_comma=decimal_comma)
    if feedback:
        export.write_feedback(texts, reports)
    terminal.show(reports, pile.skipped)

    if refused or any(report.points is None for report in reports):
        raise typer.Exit(2)
    raise typer.Exit(0 if all(report.passed for report in reports) else 1)


def _parse_points(option: str, functions: Sequence[str]) -> tuple[str, float]:
    name, _, number = (part.strip() for part in option.partition("="))
    if name not in functions:
        raise ValueError(f"--points {option!r} must name one of {', '.join(functions)}")
    try:
        worth = float(number)
    except ValueError:
        worth = math.nan
    if not 0 <= worth <= 1e6:
        raise ValueError(
            f"--points {option!r} must give a number from 0 to 1000000, as in {name}=1.5"
        )
    return name, worth
