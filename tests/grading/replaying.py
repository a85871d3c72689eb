"""Tries a report's examples as a student would: in their own file, outside the grader."""

import contextlib
import io
import random
import re
from unittest import mock

import snakes
from snakes.sandbox.guest.dice import SEED


def loaded(source, replaced):
    names = {"__name__": "novak_du3"}
    random.seed(SEED + 1)  # As in the guest, for a file that throws while it is loaded.
    with (
        contextlib.redirect_stdout(io.StringIO()),
        mock.patch("builtins.input", side_effect=EOFError),
    ):
        # The functions come before any demo, which the grader leaves out too.
        exec(
            re.split(r"\n(?:for|while|print|turn|simulate_game|analyze_game|main)\b", source)[0],
            names,
        )
    names.update({name: getattr(snakes, name) for name in replaced})
    return names


def got_in(message):
    """The lines of the row `Got`, without its own words."""
    row = re.search(r"^  Got: +(.*(?:\n {12}.*)*)", message, re.MULTILINE)
    lines = [line.strip() for line in row[1].splitlines()] if row else []
    return [line for line in lines if not re.fullmatch(r"prints.*|\^|\(and .*", line)]


def check_examples(source, report):
    """Returns how many there were."""
    every = [each for finding in report.functions.values() for each in (finding, *finding.more)]
    examples = [(each.example, each.message) for each in every if each.example is not None]
    for each in every:
        # Only these take more than one call, or dice that cannot be chosen.
        if each.example is None and each.mistake not in ("keeps-state", "parameters"):
            assert "Got:" not in each.message or "Dice:" not in each.message, each.message
    for example, message in examples:
        names = loaded(source, example.replaced)
        function, arguments = re.fullmatch(r"(\w+)\((.*)\)", example.call).groups()
        again = snakes.compare(names[function], *eval(f"[{arguments}]"), dice=example.dice)
        assert (again.expected, again.same) == (example.expected, False), message
        assert example.call in message
        if example.got.error:
            assert again.got.error, message
        else:
            assert again.got == example.got, message
        true = {f"returns {again.got.returned}", *map(str.strip, again.got.printed.splitlines())}
        for line in got_in(message):
            assert any(each.startswith(line.removesuffix("...")) for each in true), message
    return len(examples)
