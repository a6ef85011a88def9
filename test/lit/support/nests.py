"""Random loop nests over buffers, and a program that runs them under AddressSanitizer."""
import itertools
from pathlib import Path

from tool import HEAD, STAGE, execute

SIZES = "hwc"
CALLS = list(itertools.product(range(4), repeat=4))
RUNNER = """#include <sanitizer/asan_interface.h>
#include <stdio.h>
static int overruns;
const char *__asan_default_options(void) { return "detect_leaks=0"; }
static _Alignas(64) double rooms[2][512];
static double *room(int which, int size)
{
    __asan_poison_memory_region(rooms[which], sizeof rooms[which]);
    __asan_unpoison_memory_region(rooms[which] + 128, size * sizeof(double));
    return rooms[which] + 128;
}
void __asan_report_load8_noabort(void *address) { overruns++; }
void __asan_report_store8_noabort(void *address) { overruns++; }
int main(void)
{
    for (size_t op = 0; op < sizeof ops / sizeof *ops; op++, puts(""))
        for (int call = 0; call < 256; call++) {
            int h = call >> 6, w = call >> 4 & 3, c = call >> 2 & 3, n = call & 3, x, y;
            ops[op].sizes(h, w, c, n, &x, &y);
            overruns = 0;
            int result = ops[op].call(room(0, x), room(1, y), h, w, c, n);
            putchar(overruns ? 'o' : result ? 'r' : 'w');
        }
}
"""


def offset(axes):
    text = axes[0].upper()
    for axis in axes[1:]:
        text = f"({text}) * {axis} + {axis.upper()}"
    return text


def nest(random, number):
    """An op that copies x to y, and a function that gives their lengths. The size n is in no loop."""
    axes = random.sample(SIZES, random.randint(1, 3))
    own = {name: random.sample(axes, random.randint(1, len(axes))) for name in "xy"}
    lengths, at = {name: list(own[name]) for name in "xy"}, {name: offset(own[name]) for name in "xy"}
    flaw, victim = random.choice(["none", "none", "lax", "lax", "next", "back"]), random.choice("xy")
    if flaw == "lax":
        lengths[victim][random.randrange(len(lengths[victim]))] = "n"
    elif flaw != "none":
        at[victim] += " + 1" if flaw == "next" else " - 1"
    loops = " ".join(random.choice([f"for (int {a.upper()} = 0; {a.upper()} < {a}; {a.upper()}++)",
                                    f"for (int {a.upper()} = {a}; {a.upper()}-- > 0;)"]) for a in axes)
    step = random.choice([f"y[{at['y']}] = x[{at['x']}];", f"move(y + {at['y']}, x + {at['x']});"])
    x, y = (" * ".join(lengths[name]) for name in "xy")
    return flaw, (
        f"CHECK_OP_PARAMS(REQUIRED_INPUT(length = {x}), REQUIRED_OUTPUT(length = {y})" +
        ", REQUIRED_ATTR_INT(min = 0)" * 4 +
        f")\nint op{number}(const double *x, double *y, int h, int w, int c, int n) {{ {loops} {step} return 0; }}\n"
        f"static void sizes{number}(int h, int w, int c, int n, int *x, int *y) {{ *x = {x}; *y = {y}; }}\n")


def write_nests(random, count):
    """Writes ops.c, and returns the flaw of each op."""
    flaws, texts = zip(*(nest(random, number) for number in range(count)))
    helper = "static void move(double *to, const double *from) { *to = *from; }\n"
    Path("ops.c").write_text(HEAD + helper + "".join(texts))
    return flaws


def outcomes(count):
    """For each op, a letter for each of CALLS: it overruns, is refused, or works."""
    rows = ", ".join(f"{{op{n}, sizes{n}}}" for n in range(count))
    Path("run.c").write_text('#include "ops.c"\n'
                             'static const struct { int (*call)(const double *, double *, int, int, int, int); '
                             f"void (*sizes)(int, int, int, int, int *, int *); }} ops[] = {{{rows}}};\n{RUNNER}")
    execute("check-op-params", "cc", "gcc", "-w", "-fsanitize=address", "-fsanitize-recover=address",
            f"-I{STAGE}/include", "run.c", f"-L{STAGE}/lib", "-lcheck_op_params")
    return execute("./a.out").stdout.split()
