"""The teacher's page."""

import json
import pickle
import re
import tomllib
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import pytest

import snakes
from grading.hand_ins import lay_out
from snakes import Finding
from snakes.grading.examination import Examination
from snakes.grading.export.page.listing import MAX_LINE_LENGTH, MAX_LINES
from snakes.grading.gradebook import marking
from snakes.grading.model.findings import FUNCTIONS
from support.process import output_of

CODE = '''\
import random

# One move.
def turn(position, length, k, output):
    """Příliš
    žluťoučký"""
\tposition += 1
    return position

def print_board(position, length, k):
    pass'''
OVERSHOOT = Finding("fail", "Too far.", "overshoot", (8,))
TWO_MISTAKES = Finding("fail", "Two dice.", "second-throw", (7, 4), (OVERSHOOT,))
MARKUP = "</code></script><img src=x onerror='alert(1)'>&amp;{{ 7 * 7 }}\"$x$"


class Tree(HTMLParser):
    """Also holds that every element is closed, and in order."""

    def __init__(self, html):
        super().__init__()
        self.builder = TreeBuilder()
        self.feed(html.strip())
        self.root = self.builder.close()

    def handle_starttag(self, tag, attributes):
        self.builder.start(tag, dict(attributes))
        if tag in ("meta", "input"):
            self.builder.end(tag)

    def handle_endtag(self, tag):
        assert self.builder.end(tag).tag == tag

    def handle_data(self, data):
        self.builder.data(data)


@pytest.fixture
def grade(tmp_path, monkeypatch):
    def grade(files, turn=TWO_MISTAKES, **options):
        findings = dict.fromkeys(("module", *FUNCTIONS), Finding("pass")) | {"turn": turn}
        monkeypatch.setattr(
            marking, "examine_all", lambda all, _: [Examination(findings)] * len(all)
        )
        lay_out(tmp_path / "class", files)
        return snakes.check_class("class", **options)

    monkeypatch.chdir(tmp_path)
    return grade


def page_of(marks):
    marks.save(html="page.html")
    with open("page.html", encoding="utf-8") as file:
        return Tree(file.read()).root


def text(element):
    return " ".join("".join(element.itertext()).split())


def code(element):
    return ["".join(line.itertext()) for line in element.iterfind(".//div[@data-line]")]


def blamed(page):
    lines = page.iterfind(".//div[@data-line][@class]")
    return {line.get("data-line"): line.get("class") for line in lines}


def test_it_opens_on_the_class_and_what_to_look_at(grade):
    files = {"a_du3.py": CODE, "b_du3.docx": "", "zadani.pdf": ""}
    page = page_of(grade(files, overrides={"a": {"turn": 0.5, "comment": "Nearly."}}))
    rows = [list(map(text, row)) for row in page.iterfind(".//tbody/tr")]
    assert rows == [["a", "4.5", "✓", "✓", "✓", "0.5*", "✓", "✓"], ["b look", *"???????"]]
    assert "not graded b Its points are left empty" in text(page.find(".//*[@id='attention']"))
    assert "a: turn = 0.5 Nearly." in text(page)
    assert "zadani.pdf" in text(page)
    assert [part.tag for part in page.find("body")] == ["nav", "header", "div", "main", "script"]


def test_it_needs_nothing_else_and_every_link_leads_somewhere(grade):
    page = page_of(grade({"a_du3.py": CODE, "a_du3 (1).py": "", "b_du3.docx": ""}))
    targets = [f"#{element.get('id')}" for element in page.iterfind(".//*[@id]")]
    assert len(set(targets)) == len(targets)
    assert {link.get("href") for link in page.iterfind(".//*[@href]")} <= set(targets)
    assert page.find(".//*[@src]") is None
    assert not re.search(r"url\(|@import|https?:", text(page))


def test_every_mistake_stands_beside_its_function_with_its_lines_marked(grade):
    page = page_of(grade({"a_du3.py": CODE}))
    [passage] = (p for p in page.iterfind(".//div[@class='passage']") if "Two dice." in text(p))
    assert code(passage) == CODE.split("\n")[2:9]
    assert "second-throw line 7 line 4 Two dice. overshoot line 8 Too far." in text(passage)
    assert blamed(page) == {"4": "blamed", "7": "blamed likeliest", "8": "blamed likeliest"}
    assert [text(word) for word in passage.iterfind(".//span[@class='k']")] == ["def", "return"]


@pytest.mark.parametrize(
    "content",
    [CODE.encode(), CODE.encode("utf-8-sig"), *(CODE.replace("\n", end) for end in ("\r\n", "\r"))],
    ids=["plain", "bom", "crlf", "cr"],
)
def test_the_code_is_shown_line_for_line(grade, content):
    assert code(page_of(grade({"a_du3.py": content}))) == CODE.split("\n")


def test_lines_are_counted_as_python_counts_them(grade):
    page = page_of(grade({"a_du3.py": "\n\n# a\fb\N{LINE SEPARATOR}c\nx = 1"}))
    assert code(page) == ["", "", "# a\\x0cb\\u2028c", "x = 1"]


def test_a_file_that_python_cannot_decode_can_still_be_read(grade):
    page = page_of(grade({"a_du3.py": "# kůň\nx = 1".encode("cp1250")}))
    assert code(page) == ["# k��", "x = 1"]


def test_a_notebook_is_shown_by_its_cells(grade):
    cells = [("code", "'''open"), ("markdown", "Text"), ("code", "def turn():\n    return 1")]
    notebook = json.dumps({"cells": [{"cell_type": t, "source": s} for t, s in cells]})
    page = page_of(grade({"a_du3.ipynb": notebook}, Finding("fail", "No.", "overshoot", (6,))))
    assert [text(cell) for cell in page.iterfind(".//div[@class='cell']")] == ["Cell 1", "Cell 3"]
    assert code(page.find(".//div[@class='blamed likeliest']/..")) == cells[2][1].split("\n")
    assert blamed(page) == {"2": "blamed likeliest"}
    assert "cell 3, line 2" in text(page)
    assert text(page.find(".//span[@class='k']")) == "def"


def test_a_runaway_file_is_cut_and_keeps_its_findings(grade):
    content = "#" * 5_000 + "\n" * (MAX_LINES + 6) + "x"
    page = page_of(grade({"a_du3.py": content}, Finding("fail", "No.", "x", (MAX_LINES + 7,))))
    assert (len(code(page)), len(code(page)[0])) == (MAX_LINES, MAX_LINE_LENGTH + 1)
    assert "7 more lines are not shown" in text(page)
    assert "No." in text(page)


def test_what_others_wrote_stays_text(grade):
    name, said = "&lt;i&gt; {{ x }}", f"`{MARKUP}` {MARKUP}\n    {MARKUP}"
    marks = grade(
        {f"{name}_du3.py": f"# {MARKUP}\n{MARKUP}"},
        Finding("fail", said, "wrong-text"),
        overrides={name: {"comment": MARKUP}, MARKUP: {}},
    )
    page = page_of(marks)
    assert (page.find(".//img"), len(page.findall(".//script"))) == (None, 1)
    assert text(page.find(".//article//h2")) == name
    assert code(page) == [f"# {MARKUP}", MARKUP]
    assert text(page.find(".//div[@lang]")).count(MARKUP) == 3
    assert [text(p) for p in page.iterfind(".//p[@class='comment']")] == [MARKUP] * 2


def test_the_heading_to_copy_overrules_its_own_row(grade):
    names = ["a/Novak_du3.py", "b/novak_du3.py", "Černá_du3.py", "x_du3.py", "x_du3 (1).py"]
    page = page_of(grade(dict.fromkeys(names, "")))
    headings = map(text, page.iterfind(".//*[@class='override']/code"))
    overrides = "".join(f'{heading}\ncomment = "{n}"\n' for n, heading in enumerate(headings))
    assert '["Černá"]' in overrides
    assert [report.comment for report in grade({}, overrides=tomllib.loads(overrides))] == [
        *"01234"
    ]


def test_a_student_who_handed_in_nothing_has_a_row_and_a_heading(grade, tmp_path):
    roster = f"UČO,Surname,Note\n540101,Malá,\n540102,Tichý,{MARKUP.replace(',', '')}"
    lay_out(tmp_path, {"roster.csv": roster})
    page = page_of(grade({"540101.py": CODE}, roster="roster.csv"))
    assert [text(row[0]) for row in page.iterfind(".//tbody/tr")] == ["Malá", "Tichý no hand in"]
    sheet = text(page.findall(".//article")[1])
    assert all(part in sheet for part in ("- / 5", '["Tichý"]', "540102", MARKUP))


def test_a_link_leads_to_the_same_student_in_the_next_run(grade):
    def links(page):
        return {text(link): link.get("href") for link in page.iterfind(".//tbody/tr/th/a")}

    before = links(page_of(grade({"b_du3.py": "", "c_du3.py": ""})))
    assert links(page_of(grade({"a_du3.py": ""}))).items() > before.items()


def test_a_file_that_cannot_run_leads_to_its_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lay_out(tmp_path, {"a_du3.py": "x = 1\ndef turn(:\ny = 2"})
    page = page_of(snakes.check_class("."))
    target = page.find(".//*[@id='attention']//a").get("href")[1:]
    assert text(page.find(f".//*[@id='{target}']")) == "def turn(:"


def test_marks_from_a_pickle_give_a_page_that_says_why_it_has_no_code(grade):
    page = page_of(pickle.loads(pickle.dumps(grade({"a_du3.py": CODE}))))
    assert code(page) == []
    assert "holds no code" in text(page)
    assert "Too far." in text(page)


def test_only_the_page_loads_its_template_engine():
    script = "import sys, snakes.cli, snakes.grading.api, snakes.grading.export.saving\n"
    assert output_of(script + "print('jinja2' in sys.modules)").strip() == "False"
