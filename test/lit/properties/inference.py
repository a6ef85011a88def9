# RUN: %python %s
"""On random bodies, no call that succeeded before `infer` is refused after it. The oracle is the run."""
from pathlib import Path
from random import Random

from tool import HEAD, STAGE, execute, run

random = Random(11)
COUNT = 400
PRELUDE = "#include <setjmp.h>\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n" + HEAD + """
#define REQUIRE(c) do { if (!(c)) return -2; } while (0)
static int rank(const cop_tensor *t) { return (int)t->shape.size; }
static int rank_or_none(const cop_tensor *t) { if (t == NULL) return 0; return rank(t); }
static int checked(const cop_tensor *t) { return t ? 0 : -1; }
static void replace(const cop_tensor **t) { static const cop_tensor spare; *t = &spare; }
"""
SIMPLE = ["r += rank(t);", "r += t->dtype;", "r += copy->dtype;", "r += rank_or_none(t);", "r += sizeof *t;",
          "copy = t;",
          "replace(&copy);", "replace(&t);", "given = k;", "r += t && t->dtype;", "r += k ? 0 : t->dtype;",
          "checked(t);",
          "r += &t->shape != 0;", "REQUIRE(t || k);", "r += ({ if (k == 2) return 0; t->dtype; });"]
TESTS = ["t", "!t", "copy == NULL", "given", "!given", "k", "k == 1", "!t && k", "t || k > 1", "checked(t) < 0"]
EXITS = ["return 0;", "return -1;", "return checked(t);", "goto fail;", "goto out;", "abort();",
         "{ r = -1; goto out; }"]
RUNNER = """static sigjmp_buf back;
static void caught(int number) { siglongjmp(back, number); }
int main(void)
{
    signal(SIGSEGV, caught), signal(SIGABRT, caught);
    for (volatile int i = 0; i < 3 * (int)(sizeof ops / sizeof *ops); i++)
        if (sigsetjmp(back, 1)) puts("crash"); else printf("%d\\n", ops[i / 3](NULL, i % 3));
}
"""


def statement(depth, in_loop):
    def inner(loops=in_loop):
        return " ".join(statement(depth + 1, loops) for _ in range(random.randint(1, 2)))
    test, choice = random.choice(TESTS), random.randrange(4 if depth == 3 else 10)
    if choice < 3:
        return random.choice(SIMPLE)
    return [lambda: f"if ({test}) {random.choice(EXITS + ['break;'] * 3 * in_loop)}",
            lambda: f"if ({test}) {{ {inner()} }}", lambda: f"if ({test}) {{ {inner()} }} else {{ {inner()} }}",
            lambda: f"for (int i = 0; i < k; i++) {{ {inner(True)} }}", lambda: f"do {{ {inner(True)} }} while (0);",
            lambda: f"for (;;) {{ {inner(True)} break; }}",
            lambda: f"switch (k) {{ case 0: {{ {inner(True)} }} case 1: break; default: {{ {inner(True)} }} }}"
            ][choice - 3]()


def results():
    execute("gcc", "-w", f"-I{STAGE}/include", "ops.c", f"-L{STAGE}/lib", "-lcheck_op_params")
    return execute("./a.out").stdout.split()


ops = [f"int op{n}(const cop_tensor *t, int k) {{ int r = 0, given = t != NULL; const cop_tensor *copy = t; "
       f"{statement(0, False)} {statement(0, False)} fail: out: return r; }}\n" for n in range(COUNT)]
table = "int (*const ops[])(const cop_tensor *, int) = {" + ", ".join(f"op{n}" for n in range(COUNT)) + "};\n"
Path("ops.c").write_text(PRELUDE + "".join(ops) + table + RUNNER)
before = results()
run("infer", "ops.c", "--ops", "op*")
after = results()
for number, (old, new) in enumerate(zip(before, after, strict=True)):
    assert old == new or old == "crash" or int(old) < 0, ops[number // 3]
assert sum(old == "crash" != new for old, new in zip(before, after)) > COUNT / 4, before.count("crash")
