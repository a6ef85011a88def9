# RUN: %python %s
"""No faulty op passes in silence, however the build reaches it."""
import json
import os
import resource
import shutil
from pathlib import Path

from tool import HEAD, RELU, run

BAD = HEAD + RELU.replace(", REQUIRED_OUTPUT", "")


def project(name, files, *commands):
    """Starts a project in a folder of its own. A command's last word is its file."""
    os.chdir(TOP)
    for path, text in files.items():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        Path(name, path).write_text(text)
    os.chdir(name)
    if commands:
        rows = [{"directory": os.getcwd(), "file": c.split()[-1], "command": c} for c in commands]
        Path("compile_commands.json").write_text(json.dumps(rows))


def rules(*arguments, **options):
    report = json.loads(run("check", "--format=json", *arguments, status=(0, 1), **options).stdout)
    return [found["rule"].removeprefix("op-params-") for found in report["diagnostics"]]


TOP = os.getcwd()
KERNEL = "#include <no_such_runtime.h>\n__global__ void k() {}\nvoid f() { k<<<1, 1>>>(); }\n"
project("languages", {"a.cu": BAD, "b.inc": BAD, "c.m": BAD, "k.cu": KERNEL, "op.cu": KERNEL + BAD, "x/y.c": BAD,
                      ".check-op-params.yaml": "exclude: [y.c]"},
        "nvcc -x cu -c a.cu", "gcc -x c++ -c b.inc", "gcc -c c.m", "nvcc -c k.cu", "gcc -c start.S", "gcc -c x/y.c")
assert rules() == ["arity"] * 3
assert run("check", status=1).stderr.endswith("skipped: 1 excluded by the config, 1 in assembly or another language, "
                                              "1 in a dialect such as CUDA, with no op\n")
assert "op.cu: not checked" in run("check", "op.cu", status=2).stderr

project("folders", {"inc/ops.h": BAD.replace("int relu", "static inline int relu"), "a.c": "#include <ops.h>\n"})
for variable in ["CPATH", "C_INCLUDE_PATH"]:
    assert rules("a.c", env={**os.environ, variable: os.path.abspath("inc")}) == ["arity"], variable
assert rules("a.c", "--", "-isystem", "inc") == rules(".", "--", "-idirafter", "inc") == ["arity"]

project("options", {"a.c": "#include <board.h>\n#if BOARD\n" + BAD + "#endif\n", "c++/clang/usr/include/board.h": "",
                    "my.specs": f"%rename cpp old\n\n*cpp:\n-DBOARD -I{TOP}/options/c++/clang/usr/include %(old)\n\n"})
for command in ["gcc -c a.c -x assembler -DBOARD -Ic++/clang/usr/include", "gcc -specs=my.specs a.c",
                "gcc --define-macro BOARD -iprefix c++/cl -iwithprefixbefore ang/usr/include a.c",
                "gcc -ffreestanding -DBOARD --sysroot c++/clang @a.c.o.modmap a.c"]:
    Path("compile_commands.json").write_text(json.dumps([{"directory": ".", "file": "a.c", "command": command}]))
    assert rules("--query-driver", shutil.which("gcc")) == ["arity"], command
assert "-specs= files of gcc were not read" in run("check", "-p", ".", "--", "-specs=my.specs", status=1).stderr
os.remove("compile_commands.json")
Path("compile_flags.txt").write_text("\n  -DBOARD \t\r\n\n-I c++/clang/usr/include  \n")
assert rules("a.c") == ["arity"]

if shutil.which("arm-none-eabi-gcc"):
    COMPILER = ("#!/bin/bash\nexec 3>&1\narm-none-eabi-gcc -U__arm__ -D__ODD__ \"$@\" 2>&1 >&3"
                " | sed 's/^Target: .*/Target: odd-none-elf/' >&2\n")
    SOURCE = ('#include <stdio.h>\n_Static_assert(sizeof(long) == 4 && (char)-1 > 0, "");\n'
              f"#if __ODD__ && !__arm__ && !__x86_64__\n{BAD}#endif\n")
    project("target", {"bin/odd-none-elf-gcc": COMPILER, "a.c": SOURCE}, "odd-none-elf-gcc -mlittle-endian a.c")
    Path("bin/odd-none-elf-gcc").chmod(0o755)
    assert rules(env={**os.environ, "PATH": f"{os.getcwd()}/bin:{os.environ['PATH']}"}) == ["arity"]
    assert "Clang lacks the target odd-none-elf" in run("check", status=2).stderr

FRAGMENTS = {"src/all.c": 'typedef int status;\n#include <api.h>\n#include "relu.c"\n',
             "inc/api.h": '#include "util.h"\n',
             "inc/util.h": "status twice(status v);\n", "src/relu.c": BAD.replace("int relu", "status relu")}
for name, commands, flags in [("unity", ["gcc -Iinc src/all.c"], []), ("unlisted", [], ["--", "-Iinc"])]:
    project(name, FRAGMENTS, *commands)
    assert rules("inc/util.h", *flags) == [] and rules("src", *flags) == rules("src/relu.c", *flags) == ["arity"], name

project("included", {"tool.c": f"#ifndef TESTING\n{BAD}#endif\n", "test.c": '#define TESTING\n#include "tool.c"\n'})
assert rules("tool.c") == rules(".") == ["arity"]

project("links", {"t.c": '#include "kind.h"\n' + HEAD + RELU.replace("REQUIRED_INPUT", "KIND"),
                  "a/kind.h": "#define KIND REQUIRED_INPUT\n", "b/kind.h": "#define KIND NO_SUCH_KIND\n"})
for folder in "ab":
    os.symlink("../t.c", f"{folder}/t.c")
assert "unknown-kind" in rules("a", "b")

# What a precompiled header would lose, or hide.
for number, (header, text) in enumerate([
        ('#define ON 1\n#pragma push_macro("ON")\n#undef ON\n', f'#pragma pop_macro("ON")\n#if ON\n{BAD}#endif\n'),
        ('#define ON 1\n_Pragma("push_macro(\\"ON\\")")\n#undef ON\n',
         f'#pragma pop_macro("ON")\n#if ON\n{BAD}#endif\n'),
        ("enum { FIRST = __COUNTER__ };\n", f"#if __COUNTER__ == 1\n{BAD}#endif\n"),
        ("#pragma GCC system_header\nenum { AXES = 4 };\n#define PADS REQUIRED_ATTR_LIST_INT(length = AXES)\n",
         "CHECK_OP_PARAMS(PADS) int relu(const int *p) { return 0; }\n")]):
    sources = {f"f{n}.c": HEAD + '#include "h.h"\n' + text.replace("relu", f"op{n}") for n in range(6)}
    project(f"preamble{number}", {"h.h": header, **sources})
    assert rules(".", "-j1") == rules("f0.c") * 6 != [], header
done = run("check", ".", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (65536, 65536)))
assert done.stderr == "check-op-params: 6 files, 6 ops, 6 warnings\n"

project("shared", {"body.inc": "int NAME(const cop_tensor *x)\n{\n    return 1;\n}\n",
                   "a.c": HEAD + 'CHECK_OP_PARAMS(REQUIRED_INPUT) int NAME(const cop_tensor *x);\n'
                                 '#include "body.inc"\n',
                   "b.c": 'typedef int cop_tensor;\n#define NAME plain\n#include "body.inc"\n'})
assert "serves several functions" in run("inject", ".", status=1).stdout and "GUARD" not in Path("body.inc").read_text()
