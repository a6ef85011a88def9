# RUN: %python %s
"""On random conditions and calls, the guard under UBSan and the `argument` rule agree with exact integers."""
import math
import re
from collections import namedtuple
from random import Random

from tensors import agree, tensor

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
LAZY = {"({} || {})": lambda c, a, b: int(bool(a(c) or b(c))),
        "({} ? {} : {})": lambda c, a, b, other: b(c) if a(c) else other(c)}
BOTH = "({} && {})"

# `risky` has the names with which it follows a pointer, indexes or calls. Only && has conjuncts.
Expression = namedtuple("Expression", "text value risky conjuncts")


def names_in(text):
    return set(re.findall(r"\b(a|b|o|v|x|last)\b", text))


def conjunction(conjuncts, call):
    """Each is judged by itself, unless one that was skipped may protect it."""
    skipped = set()
    for conjunct in conjuncts:
        try:
            if conjunct.risky & skipped:
                raise Absent
            if not conjunct.value(call):
                return 0
        except Absent:
            skipped |= names_in(conjunct.text)
    if skipped:
        raise Absent
    return 1


def expression(depth):
    form = random.choice([*STRICT, *LAZY, BOTH, BOTH] if depth else list(LEAVES))
    parts = [expression(random.randrange(depth)) for _ in range(form.count("{}"))]
    text, values = form.format(*(part.text for part in parts)), [part.value for part in parts]
    risky = names_in(text) if re.match(r"\*|\w+[\[(]", form) else set().union(*(part.risky for part in parts))
    if form == BOTH:
        conjuncts = [conjunct for part in parts for conjunct in part.conjuncts or [part]]
        return Expression(text, lambda call: conjunction(conjuncts, call), risky, conjuncts)
    if form in LAZY:
        return Expression(text, lambda call: LAZY[form](call, *values), risky, [])
    if form in STRICT:
        return Expression(text, lambda call: STRICT[form](call, *(value(call) for value in values)), risky, [])
    return Expression(text, LEAVES[form], risky, [])


def is_refused(condition, call):
    try:
        return not condition(call)
    except (Fault, Absent) as stop:
        return isinstance(stop, Fault)


def spelt(*values):
    return ", ".join("INT64_MIN" if value == LOW else str(value) for value in values)


ops, calls, wanted = [], [], []
while len(ops) < OPS:
    text, condition, _, _ = expression(3)
    if "/ 0" in text or "% 0" in text:
        continue
    ops.append("CHECK_OP_PARAMS(REQUIRED_INPUT(shape = [..., last]), REQUIRED_ATTR_LIST_INT, REQUIRED_ATTR_INT, "
               f"REQUIRED_ATTR_INT, OPTION_ATTR_INT, where = {text}) int op{len(ops)}(const tensor *x, "
               "cop_int_list v, int64_t a, int64_t b, const int64_t *o) { return 0; }")
    for _ in range(CALLS):
        call = {"x": random.choices(range(4), k=random.randint(1, 3)), "o": random.choice([None, 0, 5]),
                "v": random.choices(VALUES, k=2), "a": random.choice(VALUES), "b": random.choice(VALUES)}
        pointer = "NULL" if call["o"] is None else f"&(const int64_t){{{call['o']}}}"
        wanted.append(is_refused(condition, call))
        items = f"(cop_int_list){{(const int64_t[]){{{spelt(*call['v'])}}}, 2}}"
        calls.append(f"op{len(ops) - 1}({tensor(call['x'])}, {items}, {spelt(call['a'], call['b'])}, {pointer})")

agree(ops, calls, wanted)
assert len(wanted) / 4 < sum(wanted) < len(wanted) * 3 / 4
