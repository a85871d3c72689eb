"""Without a roster, no two students become one and nobody is dropped."""

import random
from collections import defaultdict

import pytest

import snakes
from grading.hand_ins import DOWNLOADS, collect, contents, grade_by_comments, lay_out, zipped
from grading.homework import CORRECT
from snakes.submissions import archives

HELPER = "def roll(): pass"


def students(folder, files, name="download.zip"):
    """Each row's student, by its file. A name with no content of its own is a solution."""
    files = files if isinstance(files, dict) else dict.fromkeys(files, CORRECT)
    lay_out(folder, {name: zipped(files)})
    return {s.name: s.author.name for s in collect([folder / name]).submissions}


@pytest.mark.parametrize(
    ("download", "rows", "reasons"),
    [
        (
            "brightspace",
            [("Studentka Vzorová", 5), ("Studentka Vzorová", 5), ("Student Zkušební", None)],
            ["several-files", "not-graded"],
        ),
        ("blackboard", [("xvzor", 5), ("xzkus", 5)], []),
        ("folders", [("xvzor", 5), ("xzkus42", 5)], []),
        ("ib113_du3", [("zkusebni", 5), ("pokusny", None), ("vzorova", 5)], ["not-graded"]),
        ("teams_german", [("Student Zkušební", None), ("Studentka Vzorová", 5)], ["not-graded"]),
        (
            "canvas_text",
            [
                ("anon_Xk3pQ", 5),
                ("pokusnystudent", None),
                ("vzorovastudentka", 5),
                ("zkusebnistudent", None),
            ],
            ["not-graded", "not-graded"],
        ),
    ],
)
def test_downloads(monkeypatch, download, rows, reasons):
    grade_by_comments(monkeypatch)
    marks = snakes.check_class(DOWNLOADS / f"{download}.zip")
    assert [(report.student, report.points) for report in marks] == rows
    assert [item["reason"] for item in marks.attention] == reasons
    assert not any("Arbeitsdateien" in report.file for report in marks)


# After the colon is the student, or `-` for a file that gets no row.
LAYOUTS = """
adam/du3.py:adam eva/du3.py:eva
du3-login42/du3.py:login42 du3-login43/du3.py:login43
adam/prijmeni_du3.py:adam eva/prijmeni_du3.py:eva
adam/nachname_du3.py:adam eva/nachname_du3.py:eva ivo/kral_du3.py:ivo
adam/novak_du3.py:adam eva/novak_du3.py:eva
novak_du3.py:novak late/novak_du3.py:novak kral_du3.py:kral
v1/novak_du3.py:novak v2/novak_du3.py:novak
xvzor/vzorova_du3.py:xvzor xzkus/du3.py:xzkus
adam/v1/du3.py:adam adam/v2/du3.py:adam eva/du3.py:eva
po/kus~1/x.py:kus~1~(po) po/kus~2/x.py:kus~2 ut/kus~1/x.py:kus~1~(ut) ut/kus~3/x.py:kus~3
adam/2026-11-06_21-14/du3.py:adam adam/2026-11-07_09-00/du3.py:adam eva/2026-11-06/du3.py:eva
lunes/adam/du3.py:adam lunes/eva/du3.py:eva martes/ivo/tarea/solucion.py:martes
lunes/adam/du3.py:adam lunes/eva/du3.py:eva martes/ivo/foto.jpg:-
lunes/novak.py:novak lunes/kral.py:kral martes/mala.py:martes
abgaben/adam/du3.py:adam abgaben/eva/foto.jpg:eva index.html:- material/slides.pdf:-
abgaben/xvzor/du3/du3.py:xvzor
1/du3.py:1 2/du3.py:2
540101/du3.py:540101 540102/du3.py:540102 540103/sken.pdf:540103
ib113_du3_novak.py:ib113_novak ib113_du3_kral.py:ib113_kral ib113_du3_mala.pdf:ib113_mala
tarea-adam/main.py:tarea-adam tarea-eva/main.py:tarea-eva
skupina~1/kral_du3.py:kral~(skupina~1) skupina~2/kral_du3.py:kral~(skupina~2) 3/mala_du3.py:mala
novak.py:novak novak~(1).py:novak kral.py:kral mala.pdf:- zadani.pdf:- README.md:-
novak_jan_du3.py:novak_jan novak_petr_du3.py:novak_petr novak_eva_du3.py:novak_eva
kral_du3.py:kral mala_du3.py:mala adam/du3.py:adam podklady/prednaska.pdf:-
kral_du3.py:kral mala_du3.py:mala nachher/novak.py:novak nachher/tichy.py:tichy
kral_du3.py:kral ib113_du3/alfa.py:alfa ib113_du3/beta.py:beta
xkral/kral~du3.py:xkral eva/du3~hotovo.py:eva
a_du3/du3.py:a b_du3/du3.py:b nachher/kral~du3/du3.py:kral nachher/xmala/mala_du3.py:xmala
a_du3/du3.py:a b_du3/du3.py:b nachher/kral_du3/du3.py:kral nachher/mala.py:mala
A~B_1_assignsubmission_file_/b_du3.py:A~B C~B_2_assignsubmission_file_/b_du3.py:C~B
A~B_1_assignsubmission_file_/du3.py:A~B~(1) A~B_2_assignsubmission_file_/du3.py:A~B~(2)
du3_2026_540101_novak.py:540101_novak du3_2026_540102_mala.py:540102_mala
ib113_03_540101_du3.py:ib113_03_540101 ib113_03_540102_du3.py:ib113_03_540102
2026-11~-~Hadi~-~skupina~01/novak_du3.py:novak 2026-11~-~Hadi~-~skupina~01/mala_du3.py:mala
novak_pokus1.py:novak novak_pokus2.py:novak mala_pokus1.py:mala
A~B_1_assignsubmission_file_C~D_2_assignsubmission_file_du3.py:A~B
anon_Xk3pQ_2075_du3.py:anon_Xk3pQ LATE_anon_b7Tq2_2076_du3.py:anon_b7Tq2
DU3_xa_poging_2026-11-06-21-14-05.txt:xa DU3_xb_poging_2026-11-06-21-14-05_du3.py:xb
1-2~-~A~B~-~6.~11.~2026~2114/du3.py:A~B 3-2~-~C~D~-~7.~11.~2026~0900/du3.py:C~D
po/A~B/du3/Verze~1/du3.py:A~B~(po) po/E~F/du3/du3.py:E~F ut/A~B/du3/du3.py:A~B~(ut) ut/C/x.py:C
Odesláno/A~B/Hadi/Verze~1/du3.py:A~B Rozpracováno/A~B/Hadi/du3.py:- Rozpracováno/C~D/Hadi/x.py:C~D
"""


@pytest.mark.parametrize("layout", LAYOUTS.strip().splitlines())
def test_layouts(tmp_path, layout):
    expected = dict(item.replace("~", " ").split(":") for item in layout.split())
    found = students(tmp_path, list(expected))
    assert found == {file: student for file, student in expected.items() if student != "-"}


@pytest.mark.parametrize(
    ("file", "student"),
    [
        *((f"novak{rest}", "novak") for rest in ["_du3.py", "_DU4.py", "_du3 (1).py", ".py"]),
        *((f"novak_du3{rest}", "novak") for rest in [".py.txt", "_v2.py", ".docx", ".7z"]),
        *((f"novak_du3/{file}", "novak") for file in ["du3.py", "reseni.docx"]),
        *((file, "novak") for file in ["novak du3.py", "novak-du3.py", "du3_novak.py"]),
        ("novak du3.pdf", "novak"),
        ("novak_jan_du3.py", "novak_jan"),
        ("novakjan_31_2071_novak_du3-1.py", "novakjan"),
        ("Jan Novák_102_assignsubmission_file_/prijmeni_du3.py", "Jan Novák"),
        ("reseni.py", "reseni"),
    ],
)
def test_a_hand_in_keeps_its_student_whoever_else_handed_in(tmp_path, file, student):
    for others in ([], ["kral_du3.py", "mala_du3.py"], ["kral/du3.py", "mala/du3.py"]):
        assert students(tmp_path, [file, *others])[file] == student


@pytest.mark.parametrize("name", ["ukoly.zip", "ib113_du3.zip"])
def test_files_that_name_nobody_are_not_all_the_downloads(tmp_path, name):
    assert len(set(students(tmp_path, ["du3.py", "du3 (1).py", "main.py"], name).values())) == 3


def test_a_zips_name_is_a_students_only_if_it_holds_one_solution(tmp_path):
    own = students(tmp_path, {"alfa.py": CORRECT, "kostka.py": HELPER}, "novak_du3.zip")
    assert own == {"alfa.py": "novak"}
    shared = students(tmp_path, ["kral.py", "mala.py"], "ib113_du3.zip")
    assert shared == {"kral.py": "kral", "mala.py": "mala"}


@pytest.mark.parametrize("named", ["*", "*/du3", "*/du3/du3.py"])
def test_the_students_folders_may_be_named_one_by_one(tmp_path, named):
    lay_out(tmp_path, {"adam/du3/du3.py": "", "eva/du3/du3.py": ""})
    found = collect(sorted(tmp_path.glob(named))).submissions
    assert [submission.author.name for submission in found] == ["adam", "eva"]


def test_a_working_copy_that_was_never_handed_in_earns_no_points(tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    files = ["Submitted files/A B/DU3/Version 1/du3.py"]
    files += [f"Working files/{name}/DU3/du3.py" for name in ("A B", "C D")]
    lay_out(tmp_path, dict.fromkeys(files, ""))
    marks = snakes.check_class(tmp_path)
    assert [(report.student, report.points) for report in marks] == [("A B", 5), ("C D", None)]
    assert "never handed in" in marks.attention[0]["message"]


def test_a_namesake_who_hands_in_late_takes_nobodys_feedback(tmp_path, monkeypatch):
    grade_by_comments(monkeypatch)
    texts = {}
    for number, code in [(2, "# turn: overshoot"), (1, ""), (3, "# turn: other")]:
        file = f"class/Jan Novák_{number}_assignsubmission_file_/novak_du3.py"
        lay_out(tmp_path, {file: code})
        snakes.check_class(tmp_path / "class").save(feedback=tmp_path / "out")
        now = {name: text for name, text in contents(tmp_path / "out").items() if "txt" in name}
        assert (now.items() >= texts.items(), len(now)) == (True, len(texts) + 1)
        texts = now


def test_what_is_skipped_does_not_count_towards_the_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_ZIP_ENTRIES", 6)
    monkeypatch.setattr(archives, "MAX_ZIP_BYTES", 20_000)
    environment = {f"env/lib/{n}.py": bytes(9000) for n in range(9)} | {"env/pyvenv.cfg": ""}
    own = zipped({"du3.py": "", "._du3.py": "", "env/": "", **environment})
    lay_out(tmp_path, {"class.zip": zipped({f"{name}_du3.zip": own for name in "abc"})})
    assert [s.obstacle for s in collect([tmp_path]).submissions] == [None] * 3


def test_folders_a_thousand_deep(tmp_path):
    files = [f"{name}/{'x/' * 1000}du3.py" for name in ("adam", "eva")]
    assert list(students(tmp_path, files).values()) == ["adam", "eva"]


SYLLABLES = ["bo", "ře", "ka", "mü", "lin", "zo", "ña", "ви", "tar", "wu", "ský"]
SYSTEMS = [
    "{name}_{id}_assignsubmission_file_/{file}",
    "{name}_{id}_assignsubmission_file_{file}",
    "{login}_{id}_{id}9_{file}",
    "{id}-77 - {name} - 6 nov. 2026 21h1{try} - {file}",
    "{task}_{login}_{word}_2026-11-06-21-14-0{try}_{file}",
]


def random_class(rng):
    """Words that mean nothing stand for any language. Gives each file's student and content."""

    def word():
        return "".join(rng.choices(SYLLABLES, k=4))

    task, version = word(), word()
    own = rng.choice(
        ["{login}", "{name}", "{id}", "du3-{login}", "{login}_du3", "{task}-{login}", "{name}_{id}"]
    )
    above = [word() for _ in range(rng.randrange(3))]
    groups = [[word()] for _ in range(rng.choice([2, 3]))] if rng.random() < 0.3 else [[]]
    below = rng.choice([[], ["du3"], [task], [task, "src"], [task, version + " {try}"]])
    pattern = rng.choice([*SYSTEMS, *["/".join([own, *below, "{file}"])] * 12])
    placeholder = rng.choice(["du3.py", "main.py", f"{word()}.py", f"{word()}_du3.py", None])

    files = {}
    for student in range(rng.randint(3, 6) * len(groups)):
        surname = word()
        fields = {"login": f"x{word()}{rng.choice(['', 7, 42])}", "id": 540100 + student}
        fields |= {"name": f"{word()} {surname}".title(), "task": task, "word": version}
        solution = placeholder or rng.choice([f"{surname}_du3.py", f"{word()}.py", "du3.py"])
        handed_in = {solution: CORRECT} if student < 2 * len(groups) or rng.random() < 0.7 else {}
        for extra, content in [(f"{word()}.pdf", ""), (f"{word()}.py", HELPER)]:
            if not handed_in or rng.random() < 0.2:
                handed_in[extra] = content
        for attempt in range(rng.choice([1, 1, 2])):
            for file, content in handed_in.items():
                path = pattern.format(**fields, file=file, **{"try": attempt + 1})
                folders = [*above, *groups[student % len(groups)]]
                files["/".join([*folders, path])] = student, content
    return files


def test_any_layout_keeps_students_apart_and_drops_no_file(tmp_path):
    rng = random.Random(16)
    for _ in range(120):
        files = random_class(rng)
        lay_out(tmp_path, {"x.zip": zipped({path: code for path, (_, code) in files.items()})})
        found = collect([tmp_path / "x.zip"])
        behind = defaultdict(set)
        for submission in found.submissions:
            behind[submission.author.key].add(files[submission.name][0])
        assert all(len(people) == 1 for people in behind.values()), files.keys()
        rows = {submission.name for submission in found.submissions}
        assert {path for path, (_, code) in files.items() if code == CORRECT} <= rows
        assert sorted([*rows, *(item.name for item in found.skipped)]) == sorted(files)


# After the colon is what the teacher is told that the file may be instead, or `!` if it is skipped.
AMBIGUOUS = """
kral/du3.py: xmala/mala_du3.py: x17/tichy_du3.py: nachher/novak_du3.py:novak
A~Kral_1_assignsubmission_file/du3.py: A~B_2_assignsubmission_file/kral_du3.py:kral
Participant_1_assignsubmission_file/kral_du3.py: Participant_2_assignsubmission_file/mala_du3.py:
novak_du3.py: mala_du3.py: kral.pdf:! tichy/ukol.docx:! zadani.pdf: novak.png: marks.csv:
novak/du3.py: novak/graf.png: mala/du3.py: tichy.jpg:!
adam/tarea/du3.py: eva/tarea/du3.py:
"""


@pytest.mark.parametrize("layout", AMBIGUOUS.strip().splitlines())
def test_a_layout_with_two_readings_is_flagged(tmp_path, monkeypatch, layout):
    grade_by_comments(monkeypatch)
    expected = dict(item.replace("~", " ").split(":") for item in layout.split())
    lay_out(tmp_path, dict.fromkeys(expected, CORRECT))
    flagged = {
        file: item["message"].split("`")[1] if "`" in item["message"] else "!"
        for item in snakes.check_class(tmp_path).attention
        for file in item["files"]
        if item["reason"] == "unsure-student"
    }
    assert flagged == {file: other for file, other in expected.items() if other}
