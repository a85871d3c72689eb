"""A report as text, and as HTML for a notebook.

In a message, an indented line is code or output and keeps its shape. The other lines are prose,
with names between backquotes.
"""

import re
import textwrap
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from snakes.common.display import printable
from snakes.grading.messages.evidence import MAX_DICE_SHOWN
from snakes.grading.messages.language import ENGLISH, Language, codes, get_language
from snakes.grading.messages.texts import message, plural
from snakes.grading.model.findings import Finding, Verdict

if TYPE_CHECKING:
    import jinja2

    from snakes.grading.report import Report

WIDTH = 79
INDENT = " " * 4

VERDICTS: dict[Verdict, str] = {
    "pass": message("pass"),
    "note": message("note"),
    "fail": message("fail"),
    "missing": message("missing"),
    "unchecked": message("unchecked"),
}
# White on a solid colour reads in both themes, and the signs do without colour.
BADGES: dict[Verdict, tuple[str, str]] = {
    "pass": ("✓", "#1a7f37"),
    "note": ("!", "#0969da"),
    "fail": ("✗", "#cf222e"),
    "missing": ("∅", "#8250df"),
    "unchecked": ("?", "#6e7781"),
}


def as_text(report: "Report") -> str:
    language = language_of(report)
    lines = [headline(report)]
    for name, finding in _findings(report):
        lines.append(f"  {name:<16} {language.say(VERDICTS[finding.verdict])}")
        for line in _lines_about(finding, report.overrides.get(name), language):
            lines += [INDENT + line] if _is_verbatim(line) else _wrapped(line, INDENT)
    for line in _how_to_replay(report, language):
        lines += [line] if _is_verbatim(line) else ["", *_wrapped(line, "")]
    for line in _comment(report, language):
        lines += _wrapped(line, "") or [""]
    return "\n".join(lines)


def as_html(report: "Report") -> str:
    language = language_of(report)
    parts = [
        (
            name,
            BADGES[finding.verdict],
            language.say(VERDICTS[finding.verdict]),
            _lines_about(finding, report.overrides.get(name), language),
        )
        for name, finding in _findings(report)
    ]
    page = templates().get_template("messages/report.html")
    comment = _comment(report, language)
    return page.render(
        headline=headline(report),
        language=language.code,
        parts=parts,
        comment=comment,
        replay=_how_to_replay(report, language),
    )


@cache
def templates() -> "jinja2.Environment":
    """All of the grader's HTML comes from here, so that nothing goes into it unescaped."""
    # A check in a terminal should not wait for it.
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("snakes.grading", ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(blocks=_blocks, pieces=re.compile("`([^`]+)`").split)
    return environment


def headline(report: "Report") -> str:
    language = language_of(report)
    file = report.file or report.student
    if report.points is None and not report.file:
        return language.say("{file}: nothing was handed in", file=file)
    if report.points is None:
        return language.say("{file}: could not be fully checked on this machine", file=file)
    score = _score(report.points, report.max_points, language)
    if report.passed:
        return language.say("{file}: passed, {score}", file=file, score=score)
    # The teacher may have given them all, and a fault outside the functions costs none.
    if report.points >= report.max_points:
        return f"{file}: {score}"
    return language.say("{file}: not passed, {score}", file=file, score=score)


def language_of(report: "Report") -> Language:
    """A stored report must also open where its language is not installed."""
    return get_language(report.language if report.language in codes() else ENGLISH)


def _score(points: float, most: float, language: Language) -> str:
    # gettext has plurals only for whole numbers.
    if points != int(points):
        return language.say("{fraction} of {most} points", fraction=points, most=most)
    whole = plural("{count} of {most} points", "{count} of {most} points")
    return language.say(whole, count=points, most=most)


def _findings(report: "Report") -> list[tuple[str, Finding]]:
    return [("module", report.module), *report.functions.items()]


def _lines_about(finding: Finding, override: float | None, language: Language) -> list[str]:
    lines = [line for each in (finding, *finding.more) for line in each.message.splitlines()]
    if override is not None:
        notice = message("Your teacher set the points for this function to {points}.")
        lines.insert(0, language.say(notice, points=override))
    return lines


def _how_to_replay(report: "Report", language: Language) -> list[str]:
    """With the first call that the student can type as it stands."""
    examples = (
        each.example for finding in report.functions.values() for each in (finding, *finding.more)
    )
    for example in examples:
        if example is not None and not example.replaced and len(example.dice) <= MAX_DICE_SHOWN:
            function, *arguments = filter(None, re.split(r"[(), ]", example.call))
            dice = [f"dice={list(example.dice)}"] * bool(example.dice)
            sentence = language.say(
                "To try a call yourself, run your file, and then type these lines in the shell, "
                "with the call and the dice that you want:"
            )
            call = f"snakes.compare({', '.join([function, *arguments, *dice])})"
            return [sentence, "  import snakes", f"  print({printable(call)})"]
    return []


def _comment(report: "Report", language: Language) -> list[str]:
    lines = []
    if "points" in report.overrides:
        total = report.overrides["points"]
        lines += ["", language.say("Your teacher set your total to {points}.", points=total)]
    if report.adjust:
        added = message("Your teacher added {points} to your points.")
        taken = message("Your teacher took {points} from your points.")
        lines += [
            "",
            language.say(added if report.adjust > 0 else taken, points=abs(report.adjust)),
        ]
    if comment := [printable(line) for line in report.comment.splitlines()]:
        lines += ["", language.say("Your teacher's comment:"), *comment]
    return lines


def _is_verbatim(line: str) -> bool:
    return line.startswith(" ")


def _wrapped(line: str, indent: str) -> list[str]:
    """Code between backquotes stays on one line, so that it can be copied."""
    lines = textwrap.wrap(
        re.sub("`[^`]+`", lambda code: code[0].replace(" ", "\0"), line),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [each.replace("\0", " ") for each in lines]


def _blocks(lines: list[str]) -> Iterator[tuple[bool, str]]:
    """Each paragraph, and each run of verbatim lines, with whether it is verbatim."""
    for is_verbatim, group in groupby(lines, _is_verbatim):
        run = list(group)
        texts = [textwrap.dedent("\n".join(run))] if is_verbatim else run
        yield from ((is_verbatim, text) for text in texts)
