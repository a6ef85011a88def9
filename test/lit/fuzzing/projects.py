# RUN: %python %s
"""Ops in several files: static ones, callees, makers, cross flags, C++, and what cannot be built."""
import json
import os
from pathlib import Path

from fuzzing import crashes, fails_by_itself, report
from tool import HEAD, run

DIVIDES = "CHECK_OP_PARAMS(REQUIRED_ATTR_INT) static int {}(int n) {{ return scale(n); }}\n"


def write(**files):
    for name, text in files.items():
        Path(name.replace("_", ".")).write_text(text)


def database(*command, files):
    Path("compile_commands.json").write_text(json.dumps(
        [{"directory": os.getcwd(), "file": file, "arguments": [*command, "-c", file]} for file in files]))


def findings(*arguments, **options):
    return [(each["rule"][10:], each["op"]) for each in report(*arguments, **options)["diagnostics"]]


# Two ops have one name, one is in a header that both files include, and a file has a `main`.
write(shared_h=HEAD + "int scale(int);\n" + DIVIDES.format("shared"),
      a_c='#include "shared.h"\n' + DIVIDES.format("twin"),
      b_c='#include "shared.h"\n' + DIVIDES.format("twin") + "int absent(void);\nint main(void) { return absent(); }\n",
      kernel_c="int scale(int n) { return WIDTH / n; }\n")
database("gcc", "-DWIDTH=8", "-O3", "-flto", "-fno-tree-pre", files=["a.c", "b.c", "kernel.c"])
first = report("--calls", "300", "--save", "saved", "-j1", flags=[])
assert [op["name"] for op in first["ops"]] == ["shared", "twin", "twin"] and len(first["diagnostics"]) == 3
assert len({each["reproducer"] for each in first["diagnostics"]}) == 3
assert all(fails_by_itself(each, "../kernel.c") for each in first["diagnostics"])
assert report("--calls", "300", "--save", "saved", "-j3", flags=[]) == first
assert findings("--ops", "sh*", "--calls", "300", flags=[]) == [("crash", "shared")]
assert "matches no op" in run("fuzz", "--ops", "gone", status=2).stderr

database("cc", "--target=thumbv7em-none-eabi", "-mcpu=cortex-m4", "-mfloat-abi=hard", "-ffreestanding", "-DWIDTH=8",
         files=["a.c", "kernel.c"])
assert findings("--ops", "twin", "--calls", "300", flags=[]) == [("crash", "twin")]
write(kernel_c='int scale(int n) { __asm__("usat %0, #8, %0" : "+r"(n)); return n; }\n')
(gap,) = report("--ops", "twin", "--calls", "300", flags=[], status=0)["diagnostics"]
assert "'scale'" in gap["message"] and "does not compile on this machine" in gap["notes"][0]["message"], gap
os.remove("compile_commands.json")

# A wrong annotation keeps only its own op from running.
write(mixed_c=HEAD + "CHECK_OP_PARAMS(REQUIRED_ATTR_IN) int wrong(int n) { return 8 / n; }\n"
      "CHECK_OP_PARAMS(REQUIRED_ATTR_INT) int right(int n) { return 8 / n; }\n")
assert findings("mixed.c", "--calls", "300") == [("unknown-kind", "wrong"), ("crash", "right")]

write(made_c=HEAD + "struct arena;\nint capacity(struct arena *);\n"
      "CHECK_OP_PARAMS(REQUIRED_POINTER, REQUIRED_ATTR_INT)\n"
      "int op(struct arena *arena, int n) { return capacity(arena) / n; }\n",
      makers_c="struct arena { int size; };\nint capacity(struct arena *a) { return a->size; }\n"
      "struct arena *some_arena(void) { static struct arena a = {64}; return &a; }\n")
(made,) = crashes("made.c", "--with", "makers.c", "--calls", "300", "--save", "saved")
assert made["notes"][0]["message"] == "with arena = some_arena(), n = 0" and fails_by_itself(made)

write(weak_h=HEAD + "__attribute__((weak)) int parts(void) { return 0; }\n"
      "CHECK_OP_PARAMS(REQUIRED_ATTR_INT) static inline int op(int n) { return n / parts(); }\n",
      strong_c="int parts(void) { return 2; }\n")
assert findings("weak.h", "--with", "strong.c", "--calls", "300") == []

write(op_cpp=HEAD + """#include <stdexcept>
#include <vector>
namespace nn {
enum class Mode { plain, strided };
struct Params { Mode mode; int stride; };
template <class T> T share(T total, T parts) { return total / parts; }
CHECK_OP_PARAMS(REQUIRED_POINTER)
int pool(const Params *p)
{
    if (p->stride < 0)
        throw std::invalid_argument("stride");
    return p->mode == Mode::strided ? share(8, p->stride) : int(std::vector<int>(3).size());
}
}
""")
(found,) = crashes("op.cpp", "--calls", "500", "--save", "saved")
assert "divides by zero" in found["message"] and fails_by_itself(found), found
