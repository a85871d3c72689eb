"""Reports on the screen."""

import textwrap
from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from snakes.display import printable
from snakes.grading.classroom.submissions import Skipped
from snakes.grading.report import Report, findings

COLOURS = {"pass": "green", "note": "cyan", "fail": "red", "missing": "red", "unchecked": "yellow"}
# Short enough for a class to fit in 80 columns.
HEADINGS = ("module", "throw", "board", "turn", "game", "analyze")


def show(reports: Sequence[Report], skipped: Sequence[Skipped]) -> None:
    """The details of a single file, or a table of many."""
    # File names and students' output must not be read as markup.
    console = Console(markup=False, emoji=False, highlight=False)

    def say(text: str) -> None:
        console.print(_encodable(text, console), soft_wrap=True)

    if len(reports) == 1:
        say(str(reports[0]))
    else:
        console.print(_table(reports, console))
        say(f"\n{sum(report.passed for report in reports)} of {len(reports)} passed.")
        if not all(report.passed for report in reports):
            say("For the details, check one file or add --feedback FOLDER.")
        for report in reports:
            if report.points is None:
                say(f"\nNot fully checked: {report.file}\n{textwrap.indent(_why(report), '  ')}")
    if skipped:
        say("\nSkipped:")
        for item in skipped:
            say(printable(f"  {item.name}: {item.reason}"))


def _table(reports: Sequence[Report], console: Console) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("file", overflow="fold")
    for heading in HEADINGS:
        table.add_column(heading, no_wrap=True)
    table.add_column("points", justify="right", no_wrap=True)
    for report in reports:
        verdicts = [finding.verdict for finding in findings(report).values()]
        table.add_row(
            Text(_encodable(report.file, console)),
            *(Text("?" if v == "unchecked" else v, COLOURS[v]) for v in verdicts),
            "?" if report.points is None else f"{report.points:g}",
        )
    return table


def _why(report: Report) -> str:
    parts = findings(report).values()
    causes = {part.message for part in parts if part.verdict == "unchecked" and part.message}
    return "\n".join(sorted(causes))


def _encodable(text: str, console: Console) -> str:
    """Redirected output on Windows has a code page, which lacks most letters."""
    return text.encode(console.encoding, "backslashreplace").decode(console.encoding)
