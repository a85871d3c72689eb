"""One board, in any of the ways in which people and programs write its file."""

import json


def board_file(board, generator):
    choose = generator.choice

    def number(value):
        return choose([value, float(value), str(value), f" {value}", str(float(value))])

    def key(square):
        return choose([f"{square}", f"{square:03}", f"{square}.0"])

    def shuffled(items):
        return generator.sample(list(items), len(items))

    def listed(jumps):
        if choose([True, False]):
            return {key(one): number(other) for one, other in shuffled(jumps)}
        forms = [list, *map(_keyed, [("start", "end"), ("from", "to")])]
        return [choose(forms)([*map(number, jump)]) for jump in shuffled(jumps)]

    def without_some_defaults(rules, defaults):
        kept = (it for it in rules.items() if it not in defaults.items() or choose([True, False]))
        return dict(shuffled([*kept]))

    kinds = {"jumps": [], "snakes": [], "ladders": []}
    for one, other in board.jumps.items():
        own = ["snakes"] * (other < one) + ["ladders"] * (other > one)
        kinds[choose(["jumps", *own, *own])].append((one, other))

    die = {"weights": {key(face): number(weight) for face, weight in board.die.weights.items()}}
    if list(board.die.weights.values()) == [1] * board.die.faces:
        die = choose([die, {"faces": number(board.die.faces)}])
    die |= {"explode": board.die.explode, "again": board.die.again}
    rules = {
        "length": number(board.length),
        **{kind: listed(jumps) or choose([[], None]) for kind, jumps in kinds.items()},
        "start": number(board.start),
        "die": without_some_defaults(die, {"faces": 6, "explode": False, "again": False}),
        "overshoot": choose([str.lower, str.title, str.upper])(board.overshoot),
        "name": choose([None, "Hadi a žebříky"]),
        "description": choose([None, '{"length": 7}']),
    }
    defaults = dict.fromkeys([*kinds, "name", "description"]) | {"start": 0, "overshoot": "stay"}
    layout = {"indent": choose([None, 2, "\t"]), "ensure_ascii": choose([True, False])}
    text = json.dumps(without_some_defaults(rules, defaults), **layout) + choose(["", "\n"])
    text = text.replace("\n", choose(["\n", "\r\n"]))
    encoding = choose([None, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1250"])
    return text.encode(encoding) if encoding else text


def _keyed(keys):
    return lambda squares: dict(zip(keys, squares, strict=True))
