"""Scores the grader's lines against a folder of hand-ins with a `lines.json`.

python tests/grading/scoring.py tests/grading/unseen
"""

import json
import sys
from collections import Counter
from itertools import permutations
from pathlib import Path

import snakes


def labels_in(folder):
    """For each file and each of its faulty functions, the right lines of each mistake."""
    labels = json.loads((folder / "lines.json").read_bytes())
    return {
        file: {name: [set(each["lines"]) for each in its] for name, its in functions.items()}
        for file, functions in labels.items()
    }


def lines_given(finding):
    return [set(each.lines) for each in (finding, *finding.more)]


def tells_each(given, labelled):
    """Each labelled mistake has a finding of its own, with a right line."""
    pairings = permutations(given, len(labelled))
    return any(all(a & b for a, b in zip(some, labelled, strict=True)) for some in pairings)


def measures(finding, labelled):
    """Whether each measure that applies to the function holds."""
    given = lines_given(finding)
    yield "the verdict is as labelled", finding.passed != bool(labelled)
    if len(labelled) == 1:
        lines, [right] = set().union(*given), labelled
        yield "one mistake: a right line", bool(lines & right)
        yield "one mistake: the first line is right", bool(right.intersection(finding.lines[:1]))
        yield "one mistake: only wrong lines", bool(lines) and not lines & right
        yield "one mistake: told of more", bool(finding.more)
    elif labelled:
        yield "several mistakes: each told, with a right line", tells_each(given, labelled)


def scores(labels, reports):
    """For each measure, how often it held and how often it applied."""
    held, applied = Counter(), Counter()
    for file, report in reports.items():
        for name, finding in report.functions.items():
            for measure, holds in measures(finding, labels[file].get(name, [])):
                held[measure] += holds
                applied[measure] += 1
    return {measure: (held[measure], applied[measure]) for measure in sorted(applied)}


def main(folder):
    labels = labels_in(folder)
    marks = snakes.check_class(*(folder / file for file in labels))
    reports = {Path(report.file).name: report for report in marks}
    for file, report in reports.items():
        for name, finding in report.functions.items():
            labelled = labels[file].get(name, [])
            if not tells_each(lines_given(finding), labelled) or finding.passed == bool(labelled):
                print(file, name, finding.verdict, lines_given(finding), "labelled", labelled)
    for measure, (held, applied) in scores(labels, reports).items():
        print(f"{measure}: {held} of {applied}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
