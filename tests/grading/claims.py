"""Whether a mistake's name is true of a mutant, from its behaviour beside the original's."""

import math
import re

from grading.mutants import behaviour, whole_behaviour

MANY = 100_000
ENDLESS = (StopIteration, RecursionError)


def is_true_of(mistake, original, mutant):
    # Endless calls are slow, so these stop at the first that settles the matter.
    values = (new.value for new in behaviour(mutant.source, mutant.function))
    errors = (value for value in values if isinstance(value, Exception))
    match mistake:
        case "other":
            return True
        case "crash":
            return any(not isinstance(error, ENDLESS) for error in errors)
        case "endless":
            return any(isinstance(error, ENDLESS) for error in errors)
    return _is_true_of_results(mistake, original, mutant)


def _is_true_of_results(mistake, original, mutant):
    function = mutant.function
    pairs = list(
        zip(whole_behaviour(original, function), behaviour(mutant.source, function), strict=True)
    )
    ended = [(old, new) for old, new in pairs if not isinstance(new.value, Exception)]
    values = {new.value for _, new in ended}
    highest = max((value for value in values if isinstance(value, int)), default=0)

    def somewhere(condition):
        return any(condition(old, new) for old, new in ended)

    def moves(condition):
        return any(condition(*move) for old, new in ended for move in _wrong_moves(old, new))

    match mistake:
        case "not-written":
            return not somewhere(lambda _, new: new.text or new.value is not None)
        case "no-return":
            return somewhere(lambda old, new: new.value is None is not old.value)
        case "extra-output":
            return somewhere(lambda old, new: _lines_a_turn(new) > _lines_a_turn(old))
        case "missing-output":
            return somewhere(lambda old, new: _written_a_turn(new) < _written_a_turn(old))
        case "wrong-text":
            return somewhere(lambda old, new: _wording(new.text) != _wording(old.text))
        case "wrong-squares":
            return somewhere(
                lambda old, new: (
                    _row(new, 0).replace("f", "") != _row(old, 0).replace("f", "")
                    or (old.value == new.value and _row(new, 0) != _row(old, 0))
                )
            )
        case "wrong-numbers":
            return somewhere(lambda old, new: any(_row(new, n) != _row(old, n) for n in (1, 2)))
        case "never-six":
            return highest < 6
        case "six-not-repeated":
            return highest == 6
        case "limited-rerolls":
            return highest > 6 and highest % 6 == 0
        case "unfair-die":
            totals = _many_totals(mutant)
            return any(total <= 0 or total % 6 == 0 for total in totals) or _is_skewed(totals)
        case "second-throw":
            return somewhere(lambda old, new: new.chance_left != old.chance_left)
        case "wrong-move":
            return moves(lambda target, length, k, _: target < length and target % k) or (
                function == "turn" and somewhere(lambda o, n: _totals(n) < _totals(o))
            )
        case "overshoot":
            return moves(lambda target, length, k, _: target > length)
        case "last-square-not-reached":
            return moves(lambda target, length, k, _: target == length)
        case "last-square-snake":
            return moves(
                lambda target, length, k, end: target == length and (length % k, end) == (0, 1)
            )
        case "snake-ignored":
            return moves(lambda target, length, k, end: end == target < length and target % k == 0)
        case "snake-destination":
            return moves(lambda target, length, k, end: end != target < length and target % k == 0)
        case "wrong-start":
            return any(_starts_on(start, ended) for start in (0, 2)) or len(ended) < len(pairs)
        case "wrong-count":
            return somewhere(lambda old, new: new.value != old.value) and not moves(lambda *_: True)
        case "turn-limit":
            return somewhere(lambda old, new: old.value > highest)
        case "wrong-game-count":
            return somewhere(lambda old, new: new.chance_left != old.chance_left)
        case "rounded-average":
            return not somewhere(lambda old, new: _average(new) != math.floor(_average(old)))
        case "wrong-average":
            return somewhere(lambda old, new: _average(new) != _average(old))
    # No single edit of these solutions can make any other mistake.
    return False


def _totals(result):
    return [int(total) for total in re.findall(r"Throw total: (-?\d+)", result.text)]


def _many_totals(mutant):
    if mutant.function == "get_throw_total":
        return [new.value for new in behaviour(mutant.source, mutant.function, [()] * MANY)]
    call = (1, 2, 2, True) if mutant.function == "turn" else (2, 2, True)
    results = behaviour(mutant.source, mutant.function, [call] * (MANY // 10))
    return [total for result in results for total in _totals(result)[:1]]


def _is_skewed(totals):
    """Some total below 12 is off by five deviations."""
    means = {total: len(totals) / 6 ** (1 + total // 6) for total in range(1, 12) if total != 6}
    return any(abs(totals.count(t) - mean) > 5 * math.sqrt(mean) for t, mean in means.items())


def _turns(result):
    return result.value if result.function == "simulate_game" and result.value else 1


def _lines_a_turn(result):
    return result.text.count("\n") / _turns(result)


def _written_a_turn(result):
    """An empty line in place of a row is missing output too."""
    return sum(map(bool, result.text.splitlines())) / _turns(result)


def _wording(text):
    """The distinct lines, with each row of a board and each final number as a #."""
    return set(
        re.sub(r"(?m)(?<= )-?(?!0\d)[\d.]+$|^[fs.\d]+$", "#", text).splitlines(keepends=True)
    )


def _row(result, number):
    rows = [line for line in result.text.splitlines() if not line.startswith("Throw")]
    return "".join(rows[number : number + 1])


def _average(result):
    return float("".join(re.findall(r"-?[\d.]+$", result.text.strip())) or "nan")


def _move(position, total, length, k):
    target = position + total
    return position if target > length else 1 if target % k == 0 and target < length else target


def _pieces(result):
    return [row.find("f") + 1 for row in re.findall(r"(?m)^[fs.]+$", result.text)]


def _wrong_moves(old, new):
    """The target, length, k and end of the first move that breaks the rules."""
    if new.function == "turn":
        (position, length, k, _), steps = (
            new.arguments,
            zip(_totals(old), [new.value], strict=False),
        )
    elif new.function == "simulate_game":
        (length, k, _), position = new.arguments, 1
        steps = zip(_totals(new), _pieces(new), strict=False)
    else:
        return
    for total, end in steps:
        if end != _move(position, total, length, k):
            yield position + total, length, k, end
            return
        position = end


def _starts_on(start, pairs):
    firsts = [(new.arguments, _totals(new), _pieces(new)) for _, new in pairs if _totals(new)]
    return all(
        pieces[0] == _move(start, totals[0], length, k)
        for (length, k, _), totals, pieces in firsts
        if length > 2 and start + totals[0] < length
    )
