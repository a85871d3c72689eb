"""Small models of what Moodle and Canvas do with an upload, after their importers' source.

Moodle: in mod/assign/feedback, offline/{importgradeslib,locallib}.php and file/importziplib.php
Canvas: lib/gradebook_importer.rb, and `infer_comment_context_from_filename` of its assignments
"""

import csv
import io
import re
import zipfile


def moodle_grades(content, headings, word, maximum):
    """By participant. `headings` are those of the identifier, the grade and its last change."""
    first, *rows = csv.reader(io.StringIO(content.decode("utf-8"), newline=""))
    identifier, grade, _ = map(first.index, headings)
    assert {len(row) for row in rows} <= {len(first)}
    given = {int(row[identifier][len(word) :]): row[grade] for row in rows}
    return {who: float(text) for who, text in given.items() if text and 0 <= float(text) <= maximum}


def moodle_feedback(content, participants):
    """The texts by participant."""
    texts = {}
    for name, text in _members(content):
        for part in [] if name.rpartition("/")[2].startswith((".", "~")) else name.split("/"):
            _, number, kind, plugin, *_ = [*part.split("_", 4), "", "", ""]
            is_plugin = kind == "assignsubmission" and plugin in ("file", "onlinetext")
            if number.isdigit() and int(number) in participants and is_plugin:
                texts.setdefault(int(number), []).append(text)
                break
    return texts


def canvas_grades(content):
    """For each assignment's heading: its maximum, and the grades by the students' IDs."""
    text = content.decode("utf-8")

    def width(delimiter):
        widths = {len(row) for row in csv.reader(text.splitlines()[:3], delimiter=delimiter)}
        return widths.pop() if len(widths) == 1 else 0

    delimiter = ";" if width(";") > width(",") else ","
    first, *rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    assert (len(first) > 3, "Student" in first[0], "ID" in first[1]) == (True,) * 3
    own = 3 + sum(heading in ("SIS User ID", "SIS Login ID", "Integration ID") for heading in first)
    assert "Section" in first[own - 1]

    def column(index):
        cells = {r[1] or r[0].strip(): float(r[index].replace(",", ".") or "nan") for r in rows}
        return cells.pop("Points Possible", None), cells

    return {
        heading: column(index)
        for index, heading in enumerate(first)
        if index >= own and not re.search("(Current|Final) (Score|Points|Grade)", heading)
    }


def canvas_feedback(content, attachments):
    """The texts by user. `attachments` gives the user of each uploaded file's number."""
    texts = {}
    for name, text in _members(content):
        numbers = [int(part) for part in name.rpartition("/")[2].split("_") if part.isdigit()]
        if len(numbers) > 1 and attachments.get(numbers[1]) == numbers[0]:
            texts.setdefault(numbers[0], []).append(text)
    return texts


def _members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return [(name, archive.read(name).decode()) for name in archive.namelist()]
