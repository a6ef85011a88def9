# RUN: %python %s
"""On random conditions and calls, the guard under UBSan and the `argument` rule agree with exact integers."""
import math
from pathlib import Path
from random import Random

from tool import HEAD, STAGE, diagnostics, execute

random = Random(12)
LOW, HIGH = -2**63, 2**63 - 1
VALUES = [0, 1, 1, 2, 3, -1, -2, 63, 64, 2**31, 2**62, HIGH, LOW]
OPS, CALLS = 60, 12


class Fault(Exception):
    """The clause fails."""


class Absent(Exception):
    """The clause is skipped."""


def need(condition, value=None):
    if not condition:
        raise Fault
    return value


def exact(value):
    return need(LOW <= value <= HIGH, value)


def quotient(a, b):
    return abs(a) // need(b, abs(b)) * (1 if (a < 0) == (b < 0) else -1)


def optional(call):
    if call["o"] is None:
        raise Absent
    return call["o"]


def place(items, index, extra=0):
    return need(-len(items) <= index < len(items) + extra, index)


LEAVES = {"a": lambda c: c["a"], "b": lambda c: c["b"], "*o": optional, "2": lambda c: 2, "0": lambda c: 0,
          "x.rank": lambda c: len(c["x"]), "x.size": lambda c: math.prod(c["x"]), "last": lambda c: c["x"][-1],
          "sum(v)": lambda c: exact(sum(c["v"])), "product(v)": lambda c: exact(math.prod(c["v"])),
          "(v == x.shape)": lambda c: int(c["v"] == c["x"])}
STRICT = {"({} + {})": lambda c, a, b: exact(a + b), "({} - {})": lambda c, a, b: exact(a - b),
          "({} * {})": lambda c, a, b: exact(a * b), "({} / {})": lambda c, a, b: exact(quotient(a, b)),
          "({} % {})": lambda c, a, b: a - quotient(a, b) * b, "({} & {})": lambda c, a, b: a & b,
          "({} << {})": lambda c, a, b: exact(a << need(0 <= b < 64, b)), "({} < {})": lambda c, a, b: int(a < b),
          "({} >> {})": lambda c, a, b: a >> need(0 <= b < 64, b), "(-{})": lambda c, a: exact(-a),
          "(~{})": lambda c, a: ~a, "((int8_t){})": lambda c, a: (a + 128) % 256 - 128,
          "v[{}]": lambda c, a: c["v"][place(c["v"], a)],
          "product(x.shape[{}:])": lambda c, a: math.prod(c["x"][place(c["x"], a, 1):]),
          "window({}, {}, 2)": lambda c, a, b: need(1 <= b <= a, (a - b) // 2 + 1)}
LAZY = {"({} && {})": lambda c, a, b: int(bool(a(c) and b(c))), "({} || {})": lambda c, a, b: int(bool(a(c) or b(c))),
        "({} ? {} : {})": lambda c, a, b, other: b(c) if a(c) else other(c)}


def expression(depth):
    """Returns its text, and the function that evaluates it for a call."""
    if depth == 0:
        return random.choice(list(LEAVES.items()))
    form = random.choice([*STRICT, *LAZY])
    texts, parts = zip(*(expression(random.randrange(depth)) for _ in range(form.count("{}"))))
    if form in LAZY:
        return form.format(*texts), lambda call: LAZY[form](call, *parts)
    return form.format(*texts), lambda call: STRICT[form](call, *(part(call) for part in parts))


def is_refused(condition, call):
    try:
        return not condition(call)
    except (Fault, Absent) as stop:
        return isinstance(stop, Fault)


def spelt(*values):
    return ", ".join("INT64_MIN" if value == LOW else str(value) for value in values)


ops, calls, wanted = [], [], []
while len(ops) < OPS:
    text, condition = expression(3)
    if "/ 0" in text or "% 0" in text:
        continue
    ops.append("CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [..., last]), REQUIRED_ATTR_LIST_INT, REQUIRED_ATTR_INT, "
               f"REQUIRED_ATTR_INT, OPTION_ATTR_INT, where = {text}) int op{len(ops)}(const cop_tensor *x, "
               "cop_int_list v, int64_t a, int64_t b, const int64_t *o) { return 0; }\n")
    for _ in range(CALLS):
        call = {"x": random.choices(range(4), k=random.randint(1, 3)), "o": random.choice([None, 0, 5]),
                "v": random.choices(VALUES, k=2), "a": random.choice(VALUES), "b": random.choice(VALUES)}
        pointer = "NULL" if call["o"] is None else f"&(const int64_t){{{call['o']}}}"
        wanted.append(is_refused(condition, call))
        calls.append(f"show(op{len(ops) - 1}(T({spelt(*call['x'])}), V({spelt(*call['v'])}), "
                     f"{spelt(call['a'], call['b'])}, {pointer}));\n")

before = HEAD + """#include <stdio.h>
#define T(...) &(const cop_tensor)COP_TENSOR(COP_DTYPE_INT8, COP_FORMAT_ND, __VA_ARGS__)
#define V(...) (cop_int_list){(const int64_t[]){__VA_ARGS__}, 2}
static void show(int status) { puts(status ? cop_last_error()->message : ""); }
""" + "".join(ops) + "int main(void) {\n"
Path("ops.c").write_text(before + "".join(calls) + "}\n")
judged = {found["line"] - before.count("\n") - 1: found["message"] for found in diagnostics("ops.c")
          if found["rule"] == "op-params-argument"}
execute("check-op-params", "cc", "gcc", "-w", "-O1", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error",
        f"-I{STAGE}/include", "ops.c", f"-L{STAGE}/lib", "-lcheck_op_params")
for number, (message, refused) in enumerate(zip(execute("./a.out").stdout.splitlines(), wanted, strict=True)):
    case = ops[number // CALLS], calls[number], message, judged.get(number)
    assert bool(message) == refused == (number in judged) and judged.get(number, "").endswith(message), case
assert len(wanted) / 4 < sum(wanted) < len(wanted) * 3 / 4
