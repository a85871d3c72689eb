"""Random classes, layouts and reruns: nobody gets another's mark, override or feedback."""

import csv
import random
import re
from pathlib import Path
from typing import NamedTuple

import pytest

import snakes
from grading import course_systems
from grading.hand_ins import grade_by_comments, lay_out, zipped
from snakes.grading.model.findings import FUNCTIONS

# Few enough that namesakes are common, and some are words of other uses.
GIVEN = ["Eva", "Jan", "Max", "Petr", "Lan", "Anna Marie"]
SURNAMES = [
    "Novák",
    "Nováková",
    "Du",
    "Petr",
    "Král",
    "O'Brien",
    "Vzorová",
    "Malá",
    "Černý",
    "Main",
]
SYSTEMS = [
    "{name}_{number}_assignsubmission_file/{file}",
    "{name}_{number}_assignsubmission_file_{file}",
    "{joined}_{number}_{number}9_{file}",
    "DU3_{login}_attempt_2027-01-06-21-14-05_{file}",
    "{number}-77 - {name} - Jan 6, 2027 914 PM - {file}",
]
FOLDERS = ["{login}/{file}", "odevzdano/{id}/du3/{file}", "{group}/{name} ({id})/{file}"]
LOOSE = ["{id}-{surname}_{given}-{file}", "{group}/{login}_du3.py"]


class Person(NamedTuple):
    given: str
    surname: str
    number: int

    id = property(lambda self: f"540{self.number}")
    login = property(lambda self: f"x{self.number}q")
    name = property(lambda self: f"{self.given} {self.surname}")
    faults = property(lambda self: self.number % 5)

    def path(self, layout, file):
        joined = re.sub(r"\W", "", self.surname + self.given).lower()
        fields = {name: getattr(self, name) for name in ("id", "login", "name", *self._fields)}
        return layout.format(
            **fields, joined=joined, group=("po", "ut")[self.number % 2], file=file
        )

    def code(self):
        return "\n".join(f"# {name}: other" for name in FUNCTIONS[: self.faults])


def people(rng, count):
    numbers = rng.sample(range(100, 1000), count)
    return [Person(rng.choice(GIVEN), rng.choice(SURNAMES), number) for number in numbers]


def download(rng, layout, everyone):
    """Some call their file after a classmate."""

    def file(person):
        other = rng.choice(everyone)
        titles = ["du3", "main", *(f"{title}_du3" for title in (person.surname, other.surname))]
        return rng.choice([*titles, f"{other.id}_du3"]) + rng.choice([".py"] * 7 + [".docx"])

    return {each.path(layout, file(each)): each for each in everyone if rng.random() < 0.85}


def write_roster(everyone, *, has_ids):
    rows = [["Číslo", "Příjmení", "Jméno", "Poznámka", *["UČO", "Login"] * has_ids]]
    for place, each in enumerate(everyone, start=1):
        rows.append(
            [place, each.surname, each.given, each.number, *[each.id, each.login] * has_ids]
        )
    with open("list.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.fsync", lambda _: None)


def grade(files, **options):
    lay_out(Path(), {"download.zip": zipped({path: who.code() for path, who in files.items()})})
    marks = snakes.check_class("download.zip", **options)
    listed = [
        *(report.file for report in marks if report.file),
        *(s["file"] for s in marks.skipped),
    ]
    assert sorted(listed) == sorted(files)
    return marks


def texts_in(folder, files):
    """Whose files each text tells of."""
    told = {
        p.name: re.findall("on (.*): ", p.read_text("utf-8")) for p in Path(folder).glob("*.txt")
    }
    return {name: {files[path] for path in paths} for name, paths in told.items() if paths}


@pytest.mark.parametrize("layout", SYSTEMS + FOLDERS + LOOSE)
def test_with_a_roster(layout):
    rng, uploaded, handed_in = random.Random(layout), 0, 0
    for trial in range(5):
        everyone = people(rng, rng.randint(3, 12))
        files = download(rng, layout, everyone)
        has_ids = "{name}" not in layout or rng.random() < 0.5
        chosen = rng.choice(everyone)
        overrides = {chosen.id: {"comment": "Yours."}} if has_ids else {}
        owners = {}
        # Each run has another order and numbering of the roster, and other files.
        for share in (0.7, 1, 0.2):
            write_roster(rng.sample(everyone, len(everyone)), has_ids=has_ids)
            now = dict(rng.sample([*files.items()], max(1, round(share * len(files)))))
            marks = grade(now, roster="list.csv", overrides=overrides)
            rows = [(report, int(report.roster["Poznámka"])) for report in marks if report.roster]
            assert {number for _, number in rows} == {each.number for each in everyone}
            for report, number in rows:
                assert now[report.file].number == number if report.file else report.points is None
                assert bool(report.comment) == (has_ids and number == chosen.number)

            marks.save(feedback=f"out{trial}", upload="upload.csv")
            for name, students in texts_in(f"out{trial}", files).items():
                assert {owners.setdefault(name, *students)} == students
            with open("upload.csv", encoding="utf-8-sig", newline="") as file:
                for row in csv.DictReader(file, delimiter=";"):
                    [student] = (who for who in now.values() if who.number == int(row["Poznámka"]))
                    assert int(row["points"]) == 5 - student.faults
                    uploaded += 1
            handed_in += len(now)
    # Refusing everything would be safe too.
    assert uploaded > 0.65 * handed_in


@pytest.mark.parametrize("layout", SYSTEMS + FOLDERS)
def test_without_a_roster(layout):
    rng = random.Random(layout)
    for trial in range(5):
        files = download(rng, layout, people(rng, rng.randint(4, 12)))
        owners = {}
        for share in (0.7, 1, 0.2):
            now = dict(rng.sample([*files.items()], max(1, round(share * len(files)))))
            if not any(path.endswith(".py") for path in now):
                continue
            marks = grade(now)
            assert len({report.student_key for report in marks}) == len(marks)
            for surname in set(SURNAMES) - set(GIVEN):
                try:
                    found = marks[surname]
                except KeyError:
                    continue
                assert now[found.file].surname == surname
            marks.save(feedback=f"out{trial}")
            for name, students in texts_in(f"out{trial}", files).items():
                assert {owners.setdefault(name, *students)} == students
        if "assignsubmission" in layout:
            grade(files).save(feedback="back.zip")
            texts = course_systems.moodle_feedback(Path("back.zip").read_bytes(), range(1000))
            assert {n: re.findall("on (.*): ", *own) for n, own in texts.items()} == {
                who.number: [path] for path, who in files.items()
            }
