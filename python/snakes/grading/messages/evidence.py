"""The block under a message's first sentences: labelled rows that show the mistake."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from snakes.common.display import printable
from snakes.grading.messages.language import Language
from snakes.grading.messages.texts import message, plural
from snakes.grading.model.calls import Call, spelt
from snakes.grading.model.faults import Counts, Effect, Prints, Quantity, Relation, Returns
from snakes.sandbox.guest.protocol import Place
from snakes.submissions.cells import cell_and_line

MAX_CHARACTERS_SHOWN = 120
MAX_LINES_SHOWN = 6
MAX_DICE_SHOWN = 30

CALL, DICE = message("Call:"), message("Dice:")
EXPECTED, GOT = message("Expected:"), message("Got:")
WHERE, ERROR, COUNTS = message("Where:"), message("Error:"), message("Counts:")
LOOK_AT, WITH = message("Look at:"), message("With:")
LABELS = (CALL, DICE, EXPECTED, GOT, WHERE, ERROR, COUNTS, LOOK_AT, WITH)

QUANTITIES = {
    Quantity.TOTAL: message("total"),
    Quantity.SQUARE: message("square"),
    Quantity.TURNS: message("turns"),
    Quantity.TURNS_IN_ALL: message("turns in all"),
}
RELATIONS = {
    Relation.EQUAL: "{value}",
    Relation.ABOVE: message("above {value}"),
    Relation.TWICE_IN_A_ROW: message("the same twice in a row"),
}

Row: TypeAlias = tuple[str, Sequence[str]]
"""A label, and the lines beside it."""


def quote(text: str) -> str:
    """A line that came from the submission, made safe and short."""
    cut = text if len(text) <= MAX_CHARACTERS_SHOWN else text[:MAX_CHARACTERS_SHOWN] + "..."
    return printable(cut)


@dataclass(frozen=True)
class Exhibitor:
    language: Language
    notebook: str
    trust: bool

    def block(self, *rows: Row) -> list[str]:
        """Leaves out the rows that have no lines."""
        say = self.language.say
        width = 1 + max(len(say(label)) for label in LABELS)
        return [
            f"  {'' if index else say(label):<{width}}{line}".rstrip()
            for label, lines in rows
            for index, line in enumerate(lines)
        ]

    def call(self, call: Call | None, dice: Sequence[int] = ()) -> tuple[Row, Row]:
        return (CALL, [str(call)] if call else []), (DICE, [self._spell(dice)] if dice else [])

    def replaced(self, helpers: Iterable[str]) -> Row:
        say = self.language.say
        return WITH, [say("a correct {helper} in place of yours", helper=quote(h)) for h in helpers]

    def places(self, places: Iterable[Place], column: int | None = None, label: str = WHERE) -> Row:
        lines = []
        for place in places:
            lines.append(self._name(place))
            lines += [f"  {quote(place.code)}"] if place.code else []
            lines += [f"  {line}" for line in _caret(place.code, column)]
        return label, lines

    def effects(self, effects: Iterable[Effect]) -> list[str]:
        return [line for effect in effects for line in self._effect(effect)]

    def counts(self, counts: Counts) -> Row:
        quantity, events = counts
        say, number = self.language.say, self.language.number
        table = [(say(QUANTITIES[quantity]), say("expected"), say("observed"))]
        for event in events:
            expected = event.chance * event.tries
            about = round(expected) if expected >= 10 else float(f"{expected:.2g}")
            what = say(RELATIONS[event.relation], value=event.value)
            table.append((what, number(about), number(event.seen)))
        a, b, c = (max(map(len, column)) for column in zip(*table, strict=True))
        return COUNTS, [f"{what:<{a}}  {about:>{b}}  {seen:>{c}}" for what, about, seen in table]

    def _name(self, place: Place) -> str:
        say = self.language.say
        if self.notebook:
            cell, line = cell_and_line(self.notebook, place.line)
            where = say("in cell {cell}, on line {line}", cell=str(cell), line=str(line))
        elif place.is_in_cell:
            where = say("on line {line} of its cell", line=str(place.line))
        else:
            where = say("on line {line}", line=str(place.line))
        if not place.function:
            return where
        return say("in {function}, {where}", function=quote(place.function), where=where)

    def _effect(self, effect: Effect) -> list[str]:
        say = self.language.say
        match effect:
            case str():
                return [quote(effect)]
            case Returns(value):
                return [say("returns {value}", value=quote(spelt(value)))]
            case Prints((), 0):
                return [say("prints nothing")]
            case Prints((), turn):
                return [say("prints nothing in turn {turn}", turn=turn)]
        title = say("prints in turn {turn}", turn=effect.turn) if effect.turn else say("prints")
        return [title, *self._printed(effect)]

    def _printed(self, prints: Prints) -> list[str]:
        row, column = prints.difference or (0, None)
        last = max(row + 1, MAX_LINES_SHOWN)
        lines = []
        for index, line in enumerate(prints.lines[:last]):
            lines += [quote(line), *_caret(line, column if index == row else None)]
        if (more := len(prints.lines) - last) > 0:
            rest = plural("(and {count} more line)", "(and {count} more lines)")
            lines.append(self.language.say(rest, count=more))
        return lines

    def _spell(self, dice: Sequence[int]) -> str:
        if len(dice) <= MAX_DICE_SHOWN:
            return ", ".join(map(str, dice))
        say = self.language.say
        words, shown = [], 0
        for face, run in groupby(dice):
            count = len(list(run))
            if count > 5:
                words.append(say("{face} ({count} times)", face=face, count=count))
            else:
                words += [str(face)] * count
            shown += count
            if len(words) >= MAX_DICE_SHOWN and shown < len(dice):
                rest = plural("{dice} and {count} more", "{dice} and {count} more")
                return say(rest, dice=", ".join(words), count=len(dice) - shown)
        return ", ".join(words)


def _caret(line: str, column: int | None) -> list[str]:
    if column is None or column > MAX_CHARACTERS_SHOWN:
        return []
    return [" " * len(printable(line[:column])) + "^"]
