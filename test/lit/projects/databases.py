# RUN: %python %s
"""Compile commands as builds record them."""
import json
import os
import shutil
from pathlib import Path

from tool import HEAD, RELU, diagnostics, run

NEEDS_FLAG = HEAD + "#if !READY\n#error the flags were lost\n#endif\n" + RELU
BUILD = Path("build").resolve()
for folder in ["build", "src", "my include"]:
    Path(folder).mkdir()
Path("my include/ready.h").write_text("#define READY 1\n")


def database(*commands, file="../src/op.c"):
    rows = [{"directory": str(BUILD), "file": file, "command" if isinstance(c, str) else "arguments": c}
            for c in commands]
    rows.append({"directory": str(BUILD), "file": "start.S", "command": "gcc -c start.S"})
    (BUILD / "compile_commands.json").write_bytes(b"\xef\xbb\xbf" + json.dumps(rows, indent=1).encode())


def rules(*arguments):
    return [found["rule"].removeprefix("op-params-") for found in diagnostics(*arguments)]


def parses(command, source=NEEDS_FLAG, *options):
    Path("src/op.c").write_text(source)
    database(command)
    before = sorted(Path().rglob("*"))
    assert rules(*options) == ["missing-stub"], command
    assert sorted(Path().rglob("*")) == before, command


parses("ccache gcc '-DREADY=(1 + 0)' -Werror -fconserve-stack -mindirect-branch=thunk -MD -MF op.d -Wp,-MD,x.d")
parses(["gcc", "-I", "../my include", "-include", "ready.h", "-o", "-UREADY"])
parses("clang -Xclang -load -Xclang ./absent.so -Wp,-DREADY -save-temps -march=no-such-machine")
(BUILD / "inner.rsp").write_text('"-I../my include"\r\n')
(BUILD / "flags.rsp").write_text("@inner.rsp -include ready.h")
parses("gcc @flags.rsp")
parses("gcc -fopenmp", "#include <omp.h>\n#include <stdatomic.h>\n" + HEAD + RELU
       + "old(atomic_int *n) { int *p = 1; return undeclared(p, atomic_load(n)); }\n")
if shutil.which("arm-none-eabi-gcc"):
    parses("arm-none-eabi-gcc -mcpu=cortex-m55 -mfloat-abi=hard --specs=nano.specs",
           "#include <string.h>\n#include <arm_mve.h>\n" + HEAD + RELU
           + "const uint64_t one = UINT64_C(1);\nextern long same;\nint32_t same;\n")

# A project's own compiler is run only when it is named.
(BUILD / "gcc").write_text(f'#!/bin/sh\necho >> "{BUILD}/../runs"\nexec gcc -isystem "{BUILD}/../my include" "$@"\n')
(BUILD / "gcc").chmod(0o755)
Path("runs").write_text("")
Path("src/op.c").write_text("#include <ready.h>\n" + NEEDS_FLAG)
database("./gcc")
assert "--query-driver=" in run("check", status=2).stderr and not Path("runs").read_text()
assert rules("--query-driver", "build/*") == ["missing-stub"] and Path("runs").read_text()

# A file is checked in each way that it is built, and one that the database lacks borrows flags.
Path("src/op.c").write_text(f"{HEAD}#if READY\n{RELU}#else\n{RELU}#endif\n")
database("gcc")
assert sorted(rules()) == ["inactive-op", "missing-stub"]
database("gcc -DREADY", "gcc")
assert rules() == ["missing-stub"] * 2
database("gcc -DREADY")
Path("src/new.h").write_text(NEEDS_FLAG.replace("relu", "other"))
assert rules("src/new.h") == ["missing-stub"] and len(rules("src")) == 3
database("check-op-params cc ccache gcc")
assert rules() == []

# Flags that ask for different stubs get none.
Path("src/op.c").write_text(HEAD + RELU.replace("REQUIRED_INPUT", "KIND"))
database("gcc -DKIND=OPTION_INPUT", "gcc -DKIND=REQUIRED_INPUT")
assert "depends on the flags" in run("inject", status=1).stdout and "GUARD" not in Path("src/op.c").read_text()

for text, message in [('[\n{"file": "a.c"}]', ':2: an entry must be'), ('[\n\n{"file" 1}]', ":3: not valid JSON"),
                      ("{}", ":1: expected a JSON array"), ("[] x", ":1: not valid JSON"), ("[", ":1: not valid")]:
    (BUILD / "compile_commands.json").write_text(text)
    assert "build/compile_commands.json" + message in run("check", status=2).stderr, text

os.remove(BUILD / "compile_commands.json")
Path("compile_flags.txt").write_text("-DREADY\n")
Path("src/op.c").write_text(NEEDS_FLAG)
assert rules("src/op.c") == ["missing-stub"]
