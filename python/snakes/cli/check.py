"""`snakes check`."""

import contextlib
import os
import signal
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import Annotated

import typer

from snakes.cli import options
from snakes.cli.errors import BAD_INPUT, complain
from snakes.common.display import encodable

_STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


def check(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="Homework files, folders and zips.")
    ],
    roster: options.Roster = None,
    json: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the full results as JSON.")
    ] = None,
    csv: options.Csv = None,
    decimal_comma: options.DecimalComma = False,
    feedback: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="Write a text for each student, or a .zip to upload."),
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a page of findings and code."),
    ] = None,
    upload: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the roster back with the marks.")
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="HEADING", help="The roster's column for the marks.")
    ] = None,
    points: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=N", help="What a function is worth, if not 1. May be repeated."),
    ] = None,
    overrides: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Points and comments that you set, in TOML.")
    ] = None,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="The language that students read: en or cs.")
    ] = "en",
    zip_encoding: options.ZipEncoding = None,
    trust: Annotated[
        bool, typer.Option("--trust", help="Run every file outside the sandbox. Read them first.")
    ] = False,
) -> None:
    """Grade homework files.

    They run in a sandbox with Python 3.14, where they cannot reach your files or the network. One
    that needs NumPy or threads is left unchecked: read it, and write `trust = true` in its
    student's override. Results are cached, so grading again is quick.

    The exit status is 0 if all pass, 1 if there are faults, and 2 if something could not be graded
    or written.
    """
    from snakes.grading.api import mark, prepare
    from snakes.grading.export.saving import Destinations
    from snakes.grading.gradebook import overview
    from snakes.grading.gradebook.points import parse_option, total

    worth = dict(map(parse_option, points or ()))
    if decimal_comma and not (csv or upload):
        raise ValueError("--decimal-comma changes the CSV file, so it needs --csv FILE")
    if column is not None and not upload:
        raise ValueError("--column is for the upload, so it needs --upload FILE")
    if upload and not roster:
        raise ValueError(
            "--upload writes your roster back with the marks, so it needs --roster FILE"
        )
    files = {"csv": csv, "json": json, "feedback": feedback, "html": html, "upload": upload}
    destinations = Destinations.of(**files, column=column, decimal_comma=decimal_comma)

    with _stoppable():
        plan = prepare(paths, worth, overrides, language, zip_encoding, roster)
        destinations.check(plan.hand_ins, total(plan.worth.values()))
        marks = mark(plan, trust=trust)

    # Files first, so that a closed pipe loses no marks, and all of them, so that they agree.
    with _on_stop_signals(lambda *_: None):
        news, errors = destinations.save(marks, plan.hand_ins)
    # After `--json /dev/stdout > FILE`, the table must not overwrite the report.
    with contextlib.suppress(OSError, AttributeError):
        sys.stdout.seek(0, os.SEEK_END)
    try:
        overview.show(marks)
        if news:
            print("", *map(encodable, news), sep="\n", flush=True)
    finally:
        for error in errors:
            complain(error)

    if errors or any(item["reason"] == "not-graded" for item in marks.attention):
        raise typer.Exit(BAD_INPUT)
    raise typer.Exit(0 if all(report.passed for report in marks) else 1)


@contextlib.contextmanager
def _stoppable() -> Iterator[None]:
    """Every signal to stop unwinds the stack as Ctrl-C does, which ends the students' code."""
    received: list[int] = []

    def stop(number: int, _: FrameType | None) -> None:
        received.append(number)
        # A second one would cut the clean-up short.
        if len(received) == 1:
            raise KeyboardInterrupt

    try:
        with _on_stop_signals(stop):
            yield
    except KeyboardInterrupt as interruption:
        progress = getattr(interruption, "__notes__", ["Stopped before any grading."])
        print(*progress, "No report was written or changed.", file=sys.stderr)
        raise typer.Exit(128 + next(iter(received), signal.SIGINT)) from None


@contextlib.contextmanager
def _on_stop_signals(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    with contextlib.ExitStack() as restore:
        for number in _STOP_SIGNALS:
            # `nohup` asks for a signal to be ignored.
            if signal.getsignal(number) != signal.SIG_IGN:
                restore.callback(signal.signal, number, signal.signal(number, handler))
        yield
