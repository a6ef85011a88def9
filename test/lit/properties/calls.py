# RUN: %python %s
"""On random contracts, each call that `fuzz` makes meets a plain reference, and a planted fault is found.

Each op's body holds its arguments to the contract again, in plain C, and aborts if they fall short.
Its guard must have had nothing to refuse. Every other op divides by zero in a corner of its contract.
"""
from pathlib import Path
from random import Random

from fuzzing import report
from tool import HEAD

COUNT = 16


def dim(random, symbols):
    """As a pattern has it, and in C."""
    a, b = random.sample(symbols, 2)
    return random.choice([(a, a), (f"{a} * g", f"{a} * g"), (f"{a} + 2 * p", f"{a} + 2 * p"), ("3", "3"),
                          (f"{a} * {b}", f"{a} * {b}"), (f"window({a}, 2, s)", f"({a} < 2 ? -1 : ({a} - 2) / s + 1)")])


def op(random, number):
    symbols = ["n", "h", "w"][:random.randint(2, 3)]
    dims = [dim(random, symbols) for _ in range(random.randint(1, 3))]
    a, b = random.sample(symbols, 2)
    where = random.choice([f"{a} % 4 == 0", f"{a} % g == 0", f"{a} < {b}", f"{a} + p == {b}", f"g == 1 || {a} > 4"])
    reference = [f"y->shape.size == {len(dims)}", "x->dtype == y->dtype", "g >= 1 && s >= 1 && p >= 0 && p <= 3", where,
                 *(f"y->shape.data[{axis}] == {text}" for axis, (_, text) in enumerate(dims))]
    corner = f"g == {random.randint(2, 3)} && s == {random.randint(1, 3)} && {b} > 1" if number % 2 else "0"
    return (f"CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [{', '.join(symbols)}]),\n"
            f"  REQUIRED_OUTPUT(dtype = x.dtype, shape = [{', '.join(text for text, _ in dims)}]),\n"
            "  REQUIRED_ATTR_INT(min = 1), REQUIRED_ATTR_INT(min = 1), REQUIRED_ATTR_INT(min = 0, max = 3),\n"
            f"  where = {where})\n"
            f"int op{number}(const cop_tensor *x, cop_tensor *y, int g, int s, int p)\n{{\n"
            f"    if (x->shape.size != {len(symbols)}) abort();\n" +
            "".join(f"    long {name} = x->shape.data[{axis}];\n" for axis, name in enumerate(symbols)) +
            "".join(f"    if (!({test})) abort();\n" for test in reference) +
            f"    return 1 / !({corner}) - 1;\n}}\n")


random = Random(3)
Path("ops.c").write_text(HEAD + "#include <stdlib.h>\n" + "".join(op(random, number) for number in range(COUNT)))
found = report("ops.c", "--calls", "3000")
assert all("divides by zero" in each["message"] for each in found["diagnostics"]), found["diagnostics"]
assert sorted(each["op"] for each in found["diagnostics"]) == sorted(f"op{n}" for n in range(1, COUNT, 2))
assert [(each["accepted"], each["refused"]) for each in found["ops"]] == [(3000, 0)] * COUNT, found["ops"]
