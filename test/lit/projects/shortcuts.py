# REQUIRES: plugins
# RUN: %python %s
"""What `check` shares or skips changes no finding: the plugin sees a plain parse of each file."""
import json
import os
import re
from pathlib import Path

from tool import HEAD, STAGE, execute, run

Path("ops.h").write_text("#pragma once\n" + HEAD + """
CHECK_OP_PARAMS(REQUIRED_ATTR_INT(max = 9)) int sound(int n);
CHECK_OP_PARAMS(REQUIRED_OUTPUT) int warned(const cop_tensor *y);
CHECK_OP_PARAMS(REQUIRED_ATTR_INT(max = LATER)) int leaning(int n);
CHECK_OP_PARAMS(REQUIRED_INPUT(where = sum(x.shape) > 0)) int shadowed(const cop_tensor *x);
inline int calls_in_header() { return sound(10); }
template <class T> constexpr T twice(T n) { return 2 * n; }
template <class T> auto same(T n) { return n; }
template <class T> int halved(T n) { return n / 2; }
""")
OPENINGS = ["<cstdlib>\n#include <array>\n#include <ops.h>",
            '<cstdlib>\n#include <array>\n#include <limits>\n#include "ops.h"',
            "<utility>\n#include <limits>\n;\n#include <array>\n#include <ops.h>"]
ENDINGS = ["int f() { return sound(twice(6)) + sound(halved(4)); }",
           "int f() { return sound(std::array<int, 11>().size()); }",
           "template <> int halved(long) { return sound(12); } int sum(int, int);",
           "int sound(int n) { return 8 / n + same(n); }",
           "CHECK_OP_PARAMS(REQUIRED_ATTR_INT(max = 8)) int sound(int n);",
           "template <class T> CHECK_OP_PARAMS(REQUIRED_ATTR_INT) int generic(int n) { return sound(13); }"]
for number in range(18):
    later = "enum { LATER = 3 };" if number != 17 else ""
    Path(f"f{number:02}.cpp").write_text(f"#include {OPENINGS[number // 6]}\n{later}\n{ENDINGS[number % 6]}\n")
FLAGS = ["-std=c++17", "-I.", f"-I{STAGE}/include"]
Path(".check-op-params.yaml").write_text("rules: {op-params-body-*: warning, op-params-missing-stub: off}\n")

plain = set()
for file in Path().glob("*.cpp"):
    said = execute("clang", f"-fplugin={STAGE}/lib/CheckOpParams.so", "-fplugin-arg-check_op_params-no-inject",
                   "-fsyntax-only", *FLAGS, file, status=(0, 1)).stderr
    plain |= set(re.findall(r"(\w+\.\w+):(\d+):\d+: (?:warning|error): (.*) \[op-params-", said))
assert len(plain) > 15, plain

for jobs, temporary in [(1, "."), (3, "."), (2, "/nowhere")]:
    report = json.loads(run("check", *sorted(Path().glob("*.cpp")), f"-j{jobs}", "--format=json", "--", *FLAGS,
                            status=1, env={**os.environ, "TMPDIR": temporary}).stdout)
    found = {(each["file"], str(each["line"]), each["message"]) for each in report["diagnostics"]
             if "in another file" not in each["message"]}
    assert found == plain, (jobs, found ^ plain)
