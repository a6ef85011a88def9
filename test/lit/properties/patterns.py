# RUN: %python %s
"""On random patterns and shapes, both passes of the guard and the `argument` rule agree with a plain matcher."""
from pathlib import Path
from random import Random

from tool import HEAD, STAGE, diagnostics, execute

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


def tensor(dims):
    return "NULL" if dims is None else f"T({len(dims)}, {', '.join(map(str, dims + [0]))})"


ops, calls, wanted = [], [], []
for number in range(OPS):
    patterns = [pattern() for _ in range(3)]
    kinds = [f"{kind}(shape = [{', '.join(items)}])"
             for kind, items in zip(["OPTION_INPUT", "REQUIRED_INPUT", "REQUIRED_OUTPUT"], patterns)]
    ops.append(f"CHECK_OP_PARAMS({', '.join(kinds)}) int op{number}(const cop_tensor *a, const cop_tensor *b, "
               "const cop_tensor *c) { return 0; }\n")
    for _ in range(CALLS):
        values = {"2": [2], "m": [random.randint(1, 3)], "n": [3], "batch...": [1, 2][:random.randrange(3)]}
        shapes = [instance(items, values) for items in patterns]
        shapes[0] = random.choice([shapes[0], shapes[0], None])
        wanted.append(not matches(patterns, shapes))
        calls.append(f"show(op{number}({', '.join(map(tensor, shapes))}));\n")

before = HEAD + """#include <stdio.h>
#define S(rank, ...) {(const int64_t[]){__VA_ARGS__}, rank}
#define T(...) &(const cop_tensor){S(__VA_ARGS__), S(__VA_ARGS__), COP_FORMAT_ND, COP_FORMAT_ND, COP_DTYPE_INT8}
static void show(int status) { puts(status ? cop_last_error()->message : ""); }
""" + "".join(op.replace(" int op", " __attribute__((noinline)) int op") for op in ops) + "int main(void) {\n"
Path("ops.c").write_text(before + "".join(calls) + "}\n")
judged = {found["line"] - before.count("\n") - 1: found["message"] for found in diagnostics("ops.c")
          if found["rule"] == "op-params-argument"}
for level in ["-O0", "-O1"]:
    execute("check-op-params", "cc", "gcc", "-w", level, f"-I{STAGE}/include", "ops.c", f"-L{STAGE}/lib",
            "-lcheck_op_params")
    for number, (message, refused) in enumerate(zip(execute("./a.out").stdout.splitlines(), wanted, strict=True)):
        case = level, ops[number // CALLS], calls[number], message, judged.get(number)
        assert bool(message) == refused == (number in judged) and judged.get(number, "").endswith(message), case
assert len(wanted) / 10 < sum(wanted) < len(wanted) * 3 / 4
