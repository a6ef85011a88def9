# RUN: %python %s
"""Under every convention of failure, `infer` changes no call's result and no side effect, and refuses none that worked.

The oracle is the run before.
"""
from itertools import product
from pathlib import Path
from random import Random

from tool import HEAD, STAGE, execute, run

random = Random(22)
COUNT = 240
PRELUDE = "#include <setjmp.h>\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n" + HEAD + """
struct ten { int rank, dim[4]; float *data; };
COP_TENSOR_LAYOUT(struct ten, shape = self->dim[:self->rank], dtype = float32, data = self->data);
typedef int yes_no;
COP_FAILURE_VALUE(yes_no, 0);
static int effects, status;
static void release(void) { effects += 10; }
static int noted(int fails) { effects += fails; return fails; }
static void need(const void *pointer) { if (!pointer) abort(); }
static void unlock(int *held) { effects += 1000; }
static void say(const char *text) { fputs(text, stderr); }
"""
CONVENTIONS = [("int", "0", ["return -1;"]), ("int", "0", ["return -1;", "return -2;"]), ("int", "0", ["return 1;"]),
               ("int", "1", ["return 0;"]), ("yes_no", "1", ["return 0;"]), ("int", "0", ["abort();"]),
               ("int", "0", ["abort();", "return -1;"])]
FAULTS = ["!x", "!y", "n < 0", "n == 1", "seed % 2", "seed / 2 == 1", "seed > 5", "x->rank != 1", "x && x->rank > 1",
          "seed >> 63 && n == 0", "!x || n < 0", "noted(!x)", "(unsigned char)n > 7", "noted(n < 0)"]
ON_THE_WAY = ["", "", "", 'say("no");', "release();", "status = 7;", "effects++;"]
BETWEEN = ["", "", "", "", "", "effects += 100;", 'say("in");', "need(y);", "if (!y) status = 9;",
           "x ? 0 : status++;", "{ int held __attribute__((cleanup(unlock))) = 0; if (n < 0) return -1; }"]
WORK = ["y->data[0] = x->data[0];", "y->data[0] = (float)(x->dim[0] * x->dim[2]);",
        "if (x) y->data[0] = x->data[0]; y->data[1] = 1;",
        "\n#ifdef __clang__\ny->data[1] = x->data[0];\n#endif\ny->data[0] = 1;"]
CALLS = list(product(["NULL", "&row", "&matrix"], ["NULL", "&out"], [-1, 0, 1], ["2", "3", "UINT64_MAX - 1"]))
RUNNER = """static sigjmp_buf back;
static void caught(int number) { siglongjmp(back, number); }
static float data[8];
static struct ten row = {1, {2, 1, 1, 1}, data}, matrix = {2, {2, 2, 1, 1}, data}, out = {1, {2, 1, 1, 1}, data};
static const struct { struct ten *x, *y; int n; uint64_t seed; } calls[] = {%s};
int main(void)
{
    signal(SIGSEGV, caught), signal(SIGABRT, caught);
    for (volatile size_t op = 0; op < sizeof ops / sizeof *ops; op++)
        for (volatile size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
            effects = status = 0, cop_clear_error();
            int ending = sigsetjmp(back, 1);
            if (ending) printf(ending == SIGSEGV ? "crash" : "abort");
            else printf("%%d", ops[op](calls[i].x, calls[i].y, calls[i].n, calls[i].seed));
            printf(" %%d,%%d %%d\\n", effects, status, cop_last_error()->code != 0);
        }
}
""" % ", ".join("{%s, %s, %d, %s}" % call for call in CALLS)


def random_op(number):
    result, success, exits = random.choice(CONVENTIONS)
    head = f"{result} op{number}(const struct ten *x, struct ten *y, int n, uint64_t seed)\n"
    checks = "".join(f"    {random.choice(BETWEEN)} if ({random.choice(FAULTS)}) "
                     f"{{ {random.choice(ON_THE_WAY)} {random.choice(exits)} }}\n" for _ in range(random.randint(0, 3)))
    work = f"{random.choice(WORK)} return {success};"
    if random.random() < 0.3:
        work = f"if (!({random.choice(FAULTS)})) {{ {work} }} {random.choice(exits)}"
    if random.random() < 0.2:
        inner = head.replace(" op", " inner", 1)
        forwards = f"{head}{{\n    return inner{number}(x, y, n, seed);\n}}\n"
        return success, f"static {inner}{{\n{checks}    {work}\n}}\n{forwards}"
    return success, f"{head}{{\n{checks}    {work}\n}}\n"


def results():
    execute("gcc", "-w", f"-I{STAGE}/include", "ops.c", f"-L{STAGE}/lib", "-lcheck_op_params")
    return [line.split() for line in execute("./a.out").stdout.splitlines()]


ops = [random_op(number) for number in range(COUNT)]
table = ("int (*const ops[])(const struct ten *, struct ten *, int, uint64_t) = {"
         + ", ".join(f"op{number}" for number in range(COUNT)) + "};\n")
Path("ops.c").write_text(PRELUDE + "".join(text for _, text in ops) + table + RUNNER)
before = results()
run("infer", "ops.c", "--ops", "op*")
after = results()
for number, (old, new) in enumerate(zip(before, after, strict=True)):
    success, text = ops[number // len(CALLS)]
    context = text, CALLS[number % len(CALLS)], old, new
    if old[0] == "crash":
        assert new[0] != success, context
    else:
        assert old[0] == new[0] and (old[0] == "abort" or old[1] == new[1]), context
        assert old[0] != success or new[2] == "0", context
assert sum(new[2] == "1" for new in after) > len(after) / 8
