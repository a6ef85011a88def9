# RUN: %python %s
"""On random ops, `bounds` and `divisor` report only what a run under UBSan shows, and nearly all of that.

Each op is called with every argument from a small range that its guard lets through.
"""
from pathlib import Path
from random import Random

from tool import HEAD, STAGE, diagnostics, execute

random = Random(13)
COUNT = 120
PRELUDE = HEAD + """#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#ifdef RUN
#define DIM(i) (((const int (*)[x->shape.size + 1])dims)[0][(i) < 0 ? -1 : (i) + 1])
#else
#define DIM(i) ((int)x->shape.data[i])
#endif
#define RANK ((int)x->shape.size)
static int dims[8];
static int divided(int a, int b) { return a / b; }
"""
RUNNER = """static sigjmp_buf back;
static void caught(int number) { siglongjmp(back, number); }
int main(void)
{
    signal(SIGILL, caught), signal(SIGTRAP, caught);
    for (volatile int op = 0; op < COUNT; op++) {
        volatile int traps = 0;
        for (volatile int i = 0; i < 6 * 11 * 6 && !traps; i++) {
            cop_tensor x = cop_make_tensor(COP_DTYPE_INT8, COP_FORMAT_ND, (int64_t[]){1, 1, 1, 1, 1}, i % 6);
            if (sigsetjmp(back, 1)) traps = 1; else ops[op](&x, i / 6 % 11 - 5, i / 66 - 2);
        }
        printf("%d\\n", traps);
    }
}
"""
SHAPES = ["", "", "(rank = 2)", "(rank = {1, 3})", "(shape = [..., _, _])"]
AXES = ["", "(min = 0, below = x.rank)", "(min = -x.rank, below = x.rank)", "(min = 0)"]
STEPS = ["", "(min = 1)", "(min = 0)", "(where = step != 0 || axis < 0)"]
USES = {"bounds": ["sum += DIM(0);", "sum += DIM(2);", "sum += DIM(RANK - 1);", "sum += DIM(axis);",
                   "for (int i = 0; i < axis; i++) sum += DIM(i);",
                   "for (int i = axis + 1; i < RANK; i++) sum += DIM(i);"],
        "divisor": ["sum += 7 / step;", "sum += divided(7, step);", "sum += 7 % axis;",
                    "for (int i = 0; i < step; i++) sum += i / step;"]}
TESTS = ["RANK > 2", "RANK == 1", "axis < 0", "axis >= RANK", "step > 0", "!step", "is_inner", "axis > 0 && step"]


def statement(uses, depth=0):
    choice, test = random.randrange(2 if depth == 2 else 7), random.choice(TESTS)
    if choice < 2:
        return random.choice(uses)
    if choice < 5:
        return [f"if ({test}) return 0;", "if (axis < 0) axis += RANK;", "if (step < 1) step = 1;"][choice - 2]
    other = f" else {{ {statement(uses, depth + 1)} }}" * (choice == 6)
    return f"if ({test}) {{ {statement(uses, depth + 1)} }}{other}"


for rule, uses in USES.items():
    ops = [f"CHECK_OP_PARAMS(REQUIRED_INPUT{random.choice(SHAPES)}, REQUIRED_ATTR_INT{random.choice(AXES)}, "
           f"REQUIRED_ATTR_INT{random.choice(STEPS)}) int op{n}(const cop_tensor *x, int axis, int step) "
           f"{{ int sum = 0, is_inner = axis < RANK - 1; {' '.join(statement(uses) for _ in range(3))} return sum; }}\n"
           for n in range(COUNT)]
    table = f"int (*const ops[])(const cop_tensor *, int, int) = {{{', '.join(f'op{n}' for n in range(COUNT))}}};\n"
    Path("ops.c").write_text(PRELUDE + "".join(ops) + table + RUNNER.replace("COUNT", str(COUNT)))
    execute("check-op-params", "cc", "gcc", "-w", "-DRUN", "-fsanitize=bounds-strict,integer-divide-by-zero",
            "-fsanitize-undefined-trap-on-error", f"-I{STAGE}/include", "ops.c", f"-L{STAGE}/lib", "-lcheck_op_params")
    traps = {n for n, line in enumerate(execute("./a.out").stdout.split()) if line == "1"}
    reported = {int(found["op"][2:]) for found in diagnostics("ops.c", "--analyze") if found["rule"].endswith(rule)}
    assert reported <= traps, [ops[n] for n in reported - traps]
    assert len(reported) >= .9 * len(traps) > COUNT / 5, [ops[n] for n in traps - reported]
    print(rule, len(reported), "of", len(traps))
