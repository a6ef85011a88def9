# RUN: %python %s
"""Whatever length `check` accepts, GCC and Clang compile its stub; and where it judges a call, the run agrees."""
from pathlib import Path
from random import Random

from tool import HEAD, STAGE, diagnostics, execute, run

random = Random(5)
PRELUDE = HEAD + """struct s { int n; unsigned bits : 3; float f; struct s *next; int dims[2]; };
struct opaque;
enum { TWO = 2 };
static inline int add(int a, int b) { return a + b; }
static inline int count(const struct s *s) { return s->n; }
"""
PARAMS = "(const int *v, int n, unsigned u, double d, const struct s *p, struct opaque *o)"
LEAVES = """n n n u TWO 1 2 3 0x10 'a' 1.5 d p o v 0 08 1x nothing sizeof(int) sizeof(*o) sizeof(*p)
            p->n p->f p->bits""".split()
FORMS = ["{} + {}", "{} - {}", "{} * {}", "{} / {}", "{} % {}", "{} << {}", "{} < {}", "{} == {}", "{} & {}",
         "{} && {}",
         "{} || {}", "({})", "({})", "- {}", "!{}", "~{}", "*{}", "& {}", "{} ? {} : {}", "{} ? {}", "(int){}",
         "(struct s *){}",
         "(long short){}", "{}->n", "{}->next", "{}.n", "{}->dims[{}]", "{}[{}]", "add({}, {})", "add({})",
         "count({})", "{} {}",
         "{} = {}", "{}++", "sizeof {}", "__builtin_popcount({})"]
NUMBERS = [form for form in FORMS[:16] if form not in ("{} / {}", "{} % {}", "{} << {}")] + ["{} ? {} : {}", "({} / 2)"]


def expression(depth, leaves, forms):
    if depth == 0 or random.random() < .2:
        return random.choice(leaves)
    form = random.choice(forms)
    return form.format(*(expression(depth - 1, leaves, forms) for _ in range(form.count("{}"))))


def op(number, length):
    return (f"CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = {length}){', UNCHECKED' * 5}) "
            f"int op{number}{PARAMS} {{ return 0; }}\n")


for name, compilers in [("ops.c", ["gcc", "clang"]), ("ops.cpp", ["g++", "clang++"])]:
    ops = [op(number, expression(3, LEAVES, FORMS)) for number in range(1500)]
    Path(name).write_text(PRELUDE + "".join(ops))
    refused = {found["op"] for found in diagnostics(name) if found["severity"] == "error"}
    assert 200 < len(refused) < 1300, len(refused)
    run("inject", name, status=1)
    for compiler in compilers:
        execute(compiler, "-fsyntax-only", "-Werror=int-conversion" if name == "ops.c" else "-w", f"-I{STAGE}/include",
                name)

# With no data, a call passes exactly if its length is 0.
text = "#include <stdio.h>\n" + PRELUDE + "".join(op(n, expression(3, "n u TWO 0 1 3".split(),
                                                                   NUMBERS)) for n in range(300))
first = text.count("\n") + 2
text += "int main(void) {\n" + "".join(f'printf("%d\\n", op{n}(0, -1, 2, 0, 0, 0));\n' for n in range(300)) + "}\n"
Path("calls.c").write_text(text)
judged = {found["line"] - first for found in diagnostics("calls.c") if found["rule"] == "op-params-argument"}
execute("check-op-params", "cc", "gcc", "-w", f"-I{STAGE}/include", "calls.c", f"-L{STAGE}/lib", "-lcheck_op_params")
failed = {number for number, status in enumerate(execute("./a.out").stdout.split()) if status != "0"}
assert judged == failed and failed, judged ^ failed
