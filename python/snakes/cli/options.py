"""The options of every command that takes a class's files."""

from pathlib import Path
from typing import Annotated

import typer

Roster = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your list of students: CSV, .xlsx or .ods.")
]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a table that Excel opens.")]
DecimalComma = Annotated[
    bool, typer.Option("--decimal-comma", help="Use semicolons and decimal commas in the CSV.")
]
ZipEncoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="For garbled names in a zip: cp852, or utf-8 for a Mac."),
]
