"""Decides whose fault a failure is, so that one fault costs one function."""

import difflib
import inspect
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import combinations

from snakes.grading.child.faults import Fault, MissingLibrary, quote
from snakes.grading.child.harness import MUST_END, Harness
from snakes.grading.child.loading import Source, Trouble, Unloadable, unpack
from snakes.grading.child.repairs import explain, repairs
from snakes.grading.child.stand_ins import PARAMETERS
from snakes.grading.child.trial import Result, try_function
from snakes.grading.journal import Workspace
from snakes.grading.report import FUNCTIONS, Finding

HELPERS = {
    "get_throw_total": (),
    "print_board": (),
    "turn": FUNCTIONS[:2],
    "simulate_game": FUNCTIONS[:3],
    "analyze_game": FUNCTIONS[:4],
}


def grade(harness: Harness, workspace: Workspace) -> dict[str, Finding]:
    if workspace.pickle.exists():
        unpack(harness, workspace)
        return {"module": Finding("pass"), **_grade_functions(harness)}
    unchecked = dict.fromkeys(FUNCTIONS, Finding("unchecked"))
    try:
        source = Source(workspace)
        trouble = source.run(harness)
        functions = _grade_functions(harness)
        return {"module": _grade_module(harness, source, trouble, functions), **functions}
    except Unloadable as error:
        return {"module": Finding("fail", str(error)), **unchecked}
    except MissingLibrary as error:
        return {"module": Finding("unchecked", str(error)), **unchecked}


def _grade_module(
    harness: Harness, source: Source, trouble: Trouble | None, functions: dict[str, Finding]
) -> Finding:
    """A demo is not at fault for calling a faulty function, nor for being long."""
    if trouble is None:
        return Finding("pass")
    faulty = [name for name, finding in functions.items() if not finding.passed]
    if trouble.is_demo and (faulty or trouble.was_stopped):
        # With our fast functions, even a long demo will mostly end.
        trouble = source.run(harness, FUNCTIONS if trouble.was_stopped else faulty)
    if trouble:
        return Finding("note" if trouble.is_merely_long else "fail", trouble.message)
    return Finding("note", _right_once(faulty)) if faulty else Finding("pass")


def _grade_functions(harness: Harness) -> dict[str, Finding]:
    results: dict[str, Result] = {}
    findings = {}
    for name in FUNCTIONS:
        if not callable(harness.namespace.get(name)):
            results[name] = Result(fault=_absence(harness, name))
            findings[name] = Finding("missing", results[name].fault)
            continue
        helpers = {helper: results[helper] for helper in HELPERS[name]}
        result = results[name] = _judge(harness, name, helpers)
        inherited = {remark for helper in helpers.values() for remark in helper.remarks}
        remarks = [remark for remark in result.remarks if remark not in inherited]
        remarks[:0] = map(explain, result.repairs)
        if result.stand_ins_used:
            remarks.insert(0, _right_once(result.stand_ins_used))
        if result.missing_library:
            findings[name] = Finding("unchecked", result.missing_library)
        elif result.fault:
            findings[name] = Finding("fail", result.fault)
        else:
            findings[name] = Finding("note" if remarks else "pass", "\n".join(remarks))
    return findings


def _judge(harness: Harness, name: str, helpers: dict[str, Result]) -> Result:
    if fault := _wrong_parameters(harness, name):
        return Result(fault=str(fault))
    faulty = [helper for helper, result in helpers.items() if not result.passed]
    unscriptable = [
        h for h, result in helpers.items() if result.passed and not result.keeps_in_step
    ]
    # A helper that passed only with a repair needs it in its callers' trials too.
    needed = {repair for result in helpers.values() for repair in result.repairs}
    mended = _attempt(harness, name, [*faulty, *sorted(needed)], unscriptable)
    if not mended.passed and (found := set(_find_repairs(harness, name, faulty)) - needed):
        repaired = _attempt(harness, name, [*faulty, *sorted(needed | found)], unscriptable)
        if repaired.passed or repaired.follows_script:
            needed |= found
            mended = replace(repaired, repairs=sorted(found))
    if mended.passed or mended.follows_script or mended.hangs or not mended.stand_ins_used:
        return mended

    # It may be built around a helper's fault, such as a `print_board` that returns its text.
    best = mended
    for kept in _subsets([helper for helper in faulty if not helpers[helper].hangs]):
        stand_ins = [helper for helper in faulty if helper not in kept]
        result = _attempt(harness, name, [*stand_ins, *sorted(needed)], unscriptable)
        if result.passed:
            return result
        if result.follows_script:
            best = result
            if any(helpers[helper].follows_script and helper != "print_board" for helper in kept):
                # That helper answers plain calls as ours does, yet ours will not do. So the two
                # share a global, and what goes wrong cannot be told from the helper's fault.
                remark = f"This passes simple tests. Check it again once {_are_fixed(faulty)}."
                best = Result(remarks=[remark], keeps_in_step=True)
        if result.hangs:
            break
    return best


def _find_repairs(harness: Harness, name: str, faulty: Sequence[str]) -> Iterator[str]:
    """Stand-ins for the private helpers of `name` that are what spoils a faulty function."""
    for function in faulty:
        stand_ins = [helper for helper in HELPERS[function] if helper in faulty]
        for repair in repairs(harness.namespace, function, name):
            if _attempt(harness, function, [*stand_ins, repair], ()).passed:
                yield repair
                break


def _attempt(
    harness: Harness, name: str, stand_ins: Sequence[str], unscriptable: Collection[str]
) -> Result:
    step = f"{name} with {stand_ins}"
    if stopped := harness.steps.stopped.get(step):
        rule = stopped.get("rule") or MUST_END
        fault = Fault(stopped["got"], rule, "an answer, at once", stopped["call"], stopped["dice"])
        return Result(fault=str(fault), hangs=True)
    return Result(
        **harness.steps.once(
            step, lambda: asdict(try_function(harness, name, stand_ins, unscriptable))
        )
    )


def _subsets(names: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Largest first, and not the empty one."""
    for size in range(len(names), 0, -1):
        yield from combinations(names, size)


def _wrong_parameters(harness: Harness, name: str) -> Fault | None:
    wanted = f"{name}({', '.join(PARAMETERS[name])})"
    try:
        signature = inspect.signature(harness.namespace[name], follow_wrapped=False)
    except ValueError:
        return None
    try:
        signature.bind(*PARAMETERS[name])
    except TypeError:
        rule = "The parameters may have any names, but their number and order are given."
        return Fault(quote(f"{name}({', '.join(signature.parameters)})"), rule, wanted)
    return None


def _absence(harness: Harness, name: str) -> str:
    if name in harness.namespace:
        return f"{name} is not a function. Is a variable of the same name hiding it?"
    others = [n for n, value in harness.namespace.items() if callable(value) and n not in FUNCTIONS]
    message = f"There is no function {name}({', '.join(PARAMETERS[name])})."
    for similar in difflib.get_close_matches(name, others, n=1, cutoff=0.7):
        message += f" If {quote(similar)} is meant to be it, give it exactly that name."
    return message


def _right_once(names: Collection[str]) -> str:
    return f"This is right once {_are_fixed(names)}."


def _are_fixed(names: Collection[str]) -> str:
    *others, last = [f"`{name}`" for name in FUNCTIONS if name in names]
    return f"{', '.join(others)} and {last} are fixed" if others else f"{last} is fixed"
