# RUN: %python %s
"""On random patterns and shapes, the guard and the `argument` rule agree with a plain matcher."""
from random import Random

from tensors import agree, tensor

random = Random(5)
OPS, CALLS = 25, 16


def pattern():
    items = random.choices(["_", "m", "n", "2"], k=random.randrange(3))
    if random.random() < .6:
        items.insert(random.randint(0, len(items)), random.choice(["...", "batch..."]))
    return items


def instance(items, values):
    dims = [dim for item in items for dim in values.get(item, [random.randint(1, 3)])]
    if random.random() < .15:
        place = random.randint(0, len(dims))
        dims[place:place + random.randrange(2)] = [random.randint(1, 3)] * random.randrange(2)
    return dims


def matches(patterns, shapes):
    known = {"2": [2]}
    for items, dims in zip(patterns, shapes):
        if dims is None:
            continue
        spare = len(dims) - sum(not item.endswith("...") for item in items)
        if spare < 0 or (spare > 0 and len(dims) - spare == len(items)):
            return False
        for item in items:
            size = spare if item.endswith("...") else 1
            if item not in ("_", "...") and known.setdefault(item, dims[:size]) != dims[:size]:
                return False
            dims = dims[size:]
    return True


ops, calls, wanted = [], [], []
for number in range(OPS):
    patterns = [pattern() for _ in range(3)]
    kinds = [f"{kind}(shape = [{', '.join(items)}])"
             for kind, items in zip(["OPTION_INPUT", "REQUIRED_INPUT", "REQUIRED_OUTPUT"], patterns)]
    ops.append(f"CHECK_OP_PARAMS({', '.join(kinds)}) "
               f"int op{number}(const tensor *a, const tensor *b, const tensor *c) {{ return 0; }}")
    for _ in range(CALLS):
        values = {"2": [2], "m": [random.randint(1, 3)], "n": [3], "batch...": [1, 2][:random.randrange(3)]}
        shapes = [instance(items, values) for items in patterns]
        shapes[0] = random.choice([shapes[0], shapes[0], None])
        wanted.append(not matches(patterns, shapes))
        calls.append(f"op{number}({', '.join(map(tensor, shapes))})")

agree(ops, calls, wanted)
assert len(wanted) / 10 < sum(wanted) < len(wanted) * 3 / 4
