# RUN: %python %s
"""What is done with a crash: --tighten, a baseline, the formats, and a driver that runs by itself."""
import json
import os
import shutil
from pathlib import Path

from fuzzing import FLAGS, build_saved, crashes, fails_by_itself
from tool import HEAD, execute, run

OP = """CHECK_OP_PARAMS(REQUIRED_INPUT(length = n), REQUIRED_ATTR_INT, REQUIRED_ATTR_INT(min = 0))
int pick(const int *x, int n, int at)
{
    return x[at] > 64 / n;
}
"""
FEW = ["--calls", "1000"]


def fuzz(*arguments, status):
    return run("fuzz", *arguments, *FEW, *FLAGS, status=status)


Path("op.c").write_text(HEAD + OP)
fuzz("op.c", "--write-baseline", "known.json", status=0)
assert "hidden by the baseline" in fuzz("op.c", "--baseline", "known.json", "--seed", "2", status=0).stderr
assert fuzz("op.c", "--format", "github", status=1).stdout.startswith("::error file=op.c,line=5,")
(result, *_) = json.loads(fuzz("op.c", "--format", "sarif", status=1).stdout)["runs"][0]["results"]
assert result["ruleId"] == "op-params-crash"

run("inject", "op.c")
injected = Path("op.c").read_text()
assert "+CHECK_OP_PARAMS" in fuzz("op.c", "--tighten", "--diff", status=1).stdout
assert Path("op.c").read_text() == injected
assert "1 op tightened" in fuzz("op.c", "--tighten", status=0).stderr
run("check", "op.c", "--warnings-as-errors")
assert "at < n" in Path("op.c").read_text() and crashes("op.c", "--seed", "7", *FEW) == []

# Where every call that does some work overruns one buffer or the other, no clause is a remedy.
Path("both.c").write_text(HEAD + """
CHECK_OP_PARAMS(REQUIRED_INPUT(length = rows * n), REQUIRED_INPUT(length = n), REQUIRED_ATTR_INT(min = 0),
                REQUIRED_ATTR_INT(min = 0))
void both(const int *x, const int *w, int rows, int n)
{
    for (int row = 0; row < rows; row++)
        for (int i = 0; i <= n; i++)
            *(volatile int *)&(int){0} = x[row * n + i] ^ w[i];
}
""")
assert "0 ops tightened" in fuzz("both.c", "--tighten", status=1).stderr

# Paths and the contract's strings stay text, and a file may be saved in any way.
folder = Path("it's $(odd) *")
folder.mkdir()
source = folder / "a b.c"
text = HEAD + 'CHECK_OP_PARAMS(REQUIRED_ATTR_STR(value = {"*/\\"\\n", "??/"}), REQUIRED_ATTR_INT)\n' \
    "int odd(const char *s, int n)\n{\n    return *s == '*' ? 8 / n : 0;\n}\n"
source.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
(found,) = crashes(source, "--save", folder / "new" / "saved", *FEW)
assert (found["line"], found["column"]) == (5, 26) and fails_by_itself(found), found

# A driver is a libFuzzer target that moves with its source.
shutil.move(folder, "moved")
environment = {name: value for name, value in os.environ.items() if not name.endswith("SAN_OPTIONS")}
target = build_saved("moved/new/saved/odd-driver.c")
assert "division by zero" in execute(target, "-runs=100000", "-seed=1", status=(1, 77), env=environment).stderr

for arguments in [["--calls", "0"], ["--seed", "x"], ["--save", "op.c/below"], ["--with", "gone.c"], ["--diff"]]:
    assert "error: " in run("fuzz", "op.c", *arguments, status=2).stderr, arguments
