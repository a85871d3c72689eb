"""From students' code to the findings on it: from the cache, or else on all cores."""

import hashlib
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import msgspec

import snakes
from snakes.grading.messages.evidence import quote
from snakes.grading.messages.findings import word
from snakes.grading.messages.language import Language, get_language
from snakes.grading.model.findings import FUNCTIONS, Finding, from_plain
from snakes.grading.model.outcomes import Abandoned, NeedsLibrary, NotReached, Outcome
from snakes.sandbox import cache as user_cache
from snakes.sandbox.program import Program as Program
from snakes.sandbox.workers import Lost, run_jobs

_OWN_FILE = "If it is a file of the student's, put their files in a folder of their own."


class Examination(NamedTuple):
    findings: dict[str, Finding]
    """For `module` and each function."""
    hindrances: tuple[str, ...] = ()
    """Why something went unchecked through no fault of the student's, in the teacher's words."""
    python: str = ""
    """The version that ran the code."""


def examine_all(programs: Sequence[Program], language: Language) -> list[Examination]:
    """A `KeyboardInterrupt` gets a note of how far it had come."""
    keys = [_key(program, language) for program in programs]
    found = {index: known for index, key in enumerate(keys) if (known := _cached(key))}
    new = [index for index in range(len(programs)) if index not in found]
    results = run_jobs(
        partial(_examine_and_keep, language.code),
        [(programs[index], keys[index]) for index in new],
        needs_sandbox=not all(programs[index].trust for index in new),
        notice=language.say(
            "Preparing the sandbox in which the code runs. This takes up to a minute, the first "
            "time only."
        ),
        already_done=len(found),
    )
    for index, result in zip(new, results, strict=True):
        if isinstance(result, Lost):
            result = _in_words({"module": Abandoned(result.reason)}, programs[index], language)
        found[index] = result
    return [found[index] for index in range(len(programs))]


def examine(program: Program, language: Language) -> Examination:
    """Judges in this process, which must do nothing else meanwhile."""
    from snakes.grading.assignment import SPECS
    from snakes.grading.judge.hand_in import judge_hand_in
    from snakes.sandbox.importing import Importer

    importer = Importer(program, FUNCTIONS)
    outcomes = judge_hand_in(SPECS, importer)
    return _in_words(outcomes, program, language)._replace(python=quote(importer.python))


def _in_words(reached: dict[str, Outcome], program: Program, language: Language) -> Examination:
    outcomes = {part: reached.get(part, NotReached()) for part in ("module", *FUNCTIONS)}
    notebook = program.content.decode() if program.form == "notebook" else ""
    hindrances = (_hindrance(outcome, trust=program.trust) for outcome in outcomes.values())
    findings = word(outcomes, language, notebook, program.trust)
    return Examination(findings, tuple(dict.fromkeys(filter(None, hindrances))))


def _hindrance(outcome: Outcome, *, trust: bool) -> str:
    match outcome:
        case NeedsLibrary(library) if trust:
            return (
                f"It needs the library `{quote(library)}`, which this machine does not have. "
                f"If it is one that you know, install it and grade again. {_OWN_FILE}"
            )
        case NeedsLibrary(library):
            return (
                f"It needs `{quote(library)}`, which the sandbox does not have. Read the file, and "
                f"if it is harmless, give the student `trust = true` in your overrides. {_OWN_FILE}"
            )
        case Abandoned(error):
            return f"The grader could not finish: {quote(error)}."
    return ""


def _examine_and_keep(language: str, job: tuple[Program, str]) -> Examination:
    program, key = job
    examination = examine(program, get_language(language))
    if key:
        user_cache.write(key, msgspec.json.encode(examination))
    return examination


def _cached(key: str) -> Examination | None:
    if not (content := key and user_cache.read(key)):
        return None
    findings, hindrances, python = msgspec.json.decode(content)
    findings = {part: from_plain(finding) for part, finding in findings.items()}
    return Examination(findings, tuple(hindrances), python)


def _key(program: Program, language: Language) -> str:
    """Trusted code has none, since its result depends on what is installed."""
    everything = msgspec.msgpack.encode((_grader(), language.code, program), order="sorted")
    return "" if program.trust else hashlib.sha256(everything).hexdigest()


@cache
def _grader() -> bytes:
    """A hash of all the code that a result depends on."""
    digest = hashlib.sha256(snakes.__version__.encode())
    for path in sorted(Path(snakes.__file__).parent.rglob("*.p[oy]")):
        digest.update(path.read_bytes())
    return digest.digest()
