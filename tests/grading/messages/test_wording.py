"""From outcomes to sentences, in every language. No student's code runs here."""

import pickle
import re
import string
from dataclasses import replace
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import snakes
from snakes.grading.messages import language
from snakes.grading.messages.findings import word
from snakes.grading.model import faults
from snakes.grading.model.calls import Call, Remark
from snakes.grading.model.faults import Event, Prints, Quantity, Relation, Returns
from snakes.grading.model.findings import FUNCTIONS
from snakes.grading.model.outcomes import (
    Abandoned,
    Failed,
    Imported,
    NeedsLibrary,
    NotReached,
    Passed,
    Unsure,
)
from snakes.grading.model.symptoms import MISTAKES, Symptom
from snakes.sandbox.guest.protocol import Cause, NonInteger, Place, Stop
from snakes.submissions.cells import heading

CALL = Call("turn", 6, 42, 5, True)
LINE = Place("roll", 4, "return randint(1, 6)")
FIELDS = dict.fromkeys(
    ("count", "total", "face", "length", "position", "target", "square", "end", "turn", "games"),
    3,
) | dict.fromkeys(("got", "expected", "signature", "name", "version", "line"), "a")
STOPS = [Stop(cause) for cause in Cause if cause != Cause.UNAVAILABLE]
FAULTS = [faults.stopped_call(stop, CALL) for stop in STOPS]
FAULTS += [
    faults.Fault(symptom, CALL, details=FIELDS, stop=STOPS[0])
    for symptom in Symptom
    if symptom not in {fault.symptom for fault in FAULTS}
]


def finding(outcome, code="en", **options):
    others = {"get_throw_total": Passed(), "print_board": NeedsLibrary("x"), "turn": Passed()}
    return word(others | {"it": outcome}, language.get_language(code), **options)["it"]


def report(points=4.0, code="en", message="", **fields):
    functions = dict.fromkeys(FUNCTIONS, snakes.Finding("pass"))
    functions["turn"] = snakes.Finding("fail", message, "other")
    module = snakes.Finding("note")
    return snakes.Report("a.py", "a", False, points, module, functions, language=code, **fields)


def test_every_fault_has_its_own_sentences_in_every_language():
    messages = [finding(Failed(f), code).message for f in FAULTS for code in language.codes()]
    assert len(set(messages)) == len(messages)


def test_the_ids_that_can_be_given_are_those_of_the_manual():
    manual = (Path(__file__).parents[3] / "docs" / "grading.md").read_text(encoding="utf-8")
    table = manual.partition("| Where | Id |")[2].partition("\n\n")[0]
    listed = re.findall(
        "`([a-z-]+)`", " ".join(row.split("|")[2] for row in table.splitlines()[1:])
    )
    assert {finding(Failed(fault)).mistake for fault in FAULTS} == set(listed)
    assert set(listed) - {"syntax", "encoding", "runs-on-import"} == MISTAKES


@pytest.mark.parametrize(
    ("outcome", "verdict", "text"),
    [
        (Passed(), "pass", ""),
        (Imported(), "pass", ""),
        (NotReached(), "unchecked", ""),
        (Passed(frozenset([Remark.TRAILING_SPACES])), "note", "Some lines end with spaces."),
        (
            Passed(stubs_called=frozenset(["turn", "get_throw_total"])),
            "note",
            "This is right once `get_throw_total` and `turn` are fixed.",
        ),
        (
            Passed(stubs_called=frozenset(["print_board"])),
            "note",
            "This is right if `print_board` is, which could not be checked.",
        ),
        (
            Unsure(frozenset(["turn"])),
            "note",
            "This passes simple tests. Check it again once `turn` is fixed.",
        ),
        (
            Abandoned("it took more than 600 s"),
            "unchecked",
            "The grader could not finish.\n  Error:    it took more than 600 s",
        ),
    ],
)
def test_what_is_no_fault_has_no_mistake(outcome, verdict, text):
    assert finding(outcome) == snakes.Finding(verdict, text, None)


def evidence(fault, code="en", **options):
    return [line[2:] for line in finding(Failed(fault), code, **options).message.splitlines()[1:]]


def test_a_caret_stands_under_the_first_difference_even_after_an_escape():
    got = Prints(("\tab", "\x1bcd"), turn=2, difference=(1, 2))
    fault = faults.Fault(Symptom.WRONG_SPELLING, CALL, (6, 1), (Returns(7),), (got,))
    assert evidence(fault, "cs") == [
        "Volání:   turn(6, 42, 5, True)",
        "Hody:     6, 1",
        "Správně:  vrátí 7",
        "U vás:    v tahu 2 vypíše",
        "          \\tab",
        "          \\x1bcd",
        "               ^",
    ]


def test_long_evidence_is_cut():
    got = (Returns(NonInteger("x" * 500, "")), Prints(("line",) * 1006))
    fault = faults.Fault(Symptom.EXTRA_LINE, CALL, (1,) * 2000 + (2, 3) * 20, got=got)
    lines = evidence(fault)
    assert lines[1].startswith("Dice:     1 (2,000 times), 2, 3")
    assert lines[1].endswith("2 and 11 more")
    assert lines[2].endswith("x" * 120 + "...")
    assert lines[-1].strip() == "(and 1,000 more lines)"


def test_a_crash_in_a_notebook_has_its_cell():
    fault = faults.stopped_call(Stop(Cause.ERROR, places=(LINE,), text="NameError: x"), CALL)
    assert evidence(fault)[1:3] == ["Where:    in roll, on line 4", "            " + LINE.code]
    code = f"{heading(2)}\nimport random\n{heading(5)}\n{LINE.code}"
    assert evidence(fault, notebook=code)[1] == "Where:    in roll, in cell 5, on line 1"


def test_counts_line_up():
    events = (Event(Relation.EQUAL, 1, 1 / 6, 0, 6000), Event(Relation.ABOVE, 30, 1e-4, 7, 6000))
    assert evidence(
        faults.Fault(Symptom.UNFAIR_DIE, CALL, counts=faults.Counts(Quantity.TOTAL, events))
    )[1:] == [
        "Counts:   total     expected  observed",
        "          1            1,000         0",
        "          above 30       0.6         7",
    ]


@pytest.mark.parametrize(
    ("points", "czech"),
    [(0, "0 bodů"), (1, "1 bod"), (2, "2 body"), (4, "4 body"), (5, "5 bodů"), (1.5, "1,5 bodu")],
)
def test_points_have_their_plural(points, czech):
    in_czech, in_english = (repr(report(points, code, max_points=6)) for code in ("cs", "en"))
    assert in_czech.startswith(f"a.py: nesplněno, {czech} z možných 6\n")
    assert in_english.startswith(f"a.py: not passed, {points} of 6 points\n")


def test_html_has_code_as_code_and_the_students_text_as_text():
    board = "  Got: <b>" + "." * 61
    html = report(message=f"Call `<i>`.\n{board}", comment="<u>")._repr_html_()
    assert "Call <code>&lt;i&gt;</code>." in html
    assert re.search(
        r'<pre style="white-space:pre;overflow-x:auto[^>]*>Got: &lt;b&gt;\.{61}<', html
    )
    assert "<u>" not in html


def test_a_board_is_never_wrapped_as_prose_is():
    board = "  Got:      " + ". " * 60 + "f"
    lines = repr(report(message="word " * 30 + "\n" + board)).splitlines()
    assert [line for line in lines if len(line) > 79] == ["    " + board]


def test_a_call_is_never_wrapped():
    for words in range(20):
        assert "`turn(6, 42, 5, True)`" in repr(
            report(message="word " * words + "`turn(6, 42, 5, True)`")
        )


def test_a_report_opens_where_its_language_is_not_installed():
    assert "not passed" in repr(pickle.loads(pickle.dumps(report(code="de"))))


def test_further_mistakes_are_shown_and_survive_a_pickle():
    second = snakes.Finding("fail", "Second.", "wrong-text", (7,))
    first = snakes.Finding("fail", "First.", "overshoot", (3, 2), (second,))
    stored = pickle.loads(pickle.dumps(replace(report(), functions={"turn": first})))
    assert stored.functions["turn"] == first
    assert repr(stored).endswith("First.\n    Second.")
    assert "Second." in stored._repr_html_()


def test_one_file_adds_a_language(tmp_path, monkeypatch):
    czech = (language.FOLDER / "cs.po").read_text(encoding="utf-8")
    (tmp_path / "sk.po").write_text(czech.replace("nesplněno", "nesplnené"), encoding="utf-8")
    monkeypatch.setattr(language, "FOLDER", tmp_path)
    assert "nesplnené" in repr(report(code="sk"))
    with pytest.raises(ValueError, match="one of en, sk, got 'xx'"):
        language.get_language("xx")


def kept_words(template):
    """What a translation must not touch."""
    fields = {field for _, field, _, _ in string.Formatter().parse(template) if field}
    return fields, set(re.findall("`[^`]+`", template))


@pytest.mark.parametrize("code", language.codes()[1:])
def test_a_language_has_every_message_and_no_other(code):
    marks = {"say": None, "message": None, "plural": (1, 2)}
    english = {found[2] for found in extract_from_dir(language.FOLDER.parents[2], keywords=marks)}
    with (language.FOLDER / f"{code}.po").open("rb") as file:
        catalogue = read_po(file, locale=code)
    translated = {entry.id: entry for entry in catalogue if entry.id and not entry.fuzzy}
    assert translated.keys() == english
    for text, entry in translated.items():
        forms = entry.string if entry.pluralizable else [entry.string]
        assert len(forms) == (catalogue.num_plurals if entry.pluralizable else 1)
        for form in forms:
            assert form
            assert kept_words(form) == kept_words(text[1] if entry.pluralizable else text), form
