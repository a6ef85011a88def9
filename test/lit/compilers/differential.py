# RUN: %python %s
"""The launcher makes the files and the messages of a plain compile of the same text with its stubs written in.

In the sources below, @0 and the like stand for a stub: the launcher gets them without, and the oracle with.
"""
import os
import re
import shutil
import subprocess
from pathlib import Path

from tool import STAGE, execute

STUBS = [" COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor), COP_ELSE_RETURN_CODE);",
         " COP_GUARD(COP_ARG(OPTION_INPUT, x, tensor), COP_ARG(REQUIRED_ATTR_INT, n, integer), COP_ELSE_RETURN_VOID);"]
HEAD = "#include <check_op_params.h>\n#define ONE CHECK_OP_PARAMS(REQUIRED_INPUT)\n"
OP = HEAD + "ONE int op(const cop_tensor *x)\n{@0\n    int unused;\n    return x->dtype == 1;\n}\n"
MAIN = "cop_tensor *volatile none;\nint main(void) { return op(none) != -80001; }\n"
SUPPORT = {"src/beside.h": "#pragma once\nenum { BESIDE };\n", "data/w.bin": "A",
           "inc/inline.h": "#pragma once\n" + HEAD
           + "ONE static inline int small(const cop_tensor *x) {@0 return 1; }\n",
           "src/other.c": "extern long none;\nlong get(void) { return none; }\n"}
RICH = ('#include "beside.h"\n#include <inline.h>\n#include "../inc/inline.h"\n' + OP + MAIN + r"""
#define PACKING 1
#pragma pack(push, PACKING)
struct packed { char a; int b; } packed = {1, 2};
#pragma pack(pop)
#pragma message "scalar fallback"
#ifndef SCALE
#define SCALE 1
#endif
const char *names[] = {__FILE__, __BASE_FILE__, __TIMESTAMP__};
int numbers[] = {__LINE__, __COUNTER__, __INCLUDE_LEVEL__, SCALE, sizeof(struct packed)};
CHECK_OP_PARAMS(OPTION_INPUT, REQUIRED_ATTR_INT) void second(const cop_tensor *x, unsigned long n) {@1 small(x); }
#define DEFINE(name) ONE int name(const cop_tensor *x) {@0 return __LINE__; }
DEFINE(third)
DEFINE(fourth)
int misleading(int a)
{
    if (a)
        a++;
        a++;
    return a;
}
#line 700 "grammar.y"
ONE int generated(const cop_tensor *x) <%@0 return __LINE__; %>
""")
TARGETED = '#pragma GCC target("sse4.2")\n#ifdef __SSE4_2__\nint has_sse;\n#endif\n' + OP
EMBEDDING = OP + '__asm__(".section .rodata\\nweights: .incbin \\"w.bin\\"\\n.text");\n'
LINK = [f"-L{STAGE}/lib", "-lcheck_op_params"]

BOTH = ["-c -O2 -Wall -Wextra", "-c -g3", "-c -g -MD -MP -o out/x.o", "-S -O1 -pipe", "-c -save-temps",
        "-c -Wp,-MD,w.d,-MT,w.o,-DSCALE=7", "-c --include-directory . --define-macro SCALE=7",
        "-c -frecord-gcc-switches -ffile-prefix-map=src=elsewhere -g", "-c -xc++ -std=c++11 -Wall",
        "-fsyntax-only -Wextra",
        "-c -Wall -Werror"]
CASES = [(compiler, RICH, flags.split(), {}) for compiler in ["gcc", "clang"] for flags in BOTH]
CASES += [(compiler, EMBEDDING, ["-c", "-Idata"], {}) for compiler in ["gcc", "clang"]]
CASES += [("gcc", RICH, ["-c", "--coverage", "-frandom-seed=1"], {"DEPENDENCIES_OUTPUT": "env.d"}),
          ("gcc", RICH, ["-c", "-O2", "-fprofile-use"], {"SOURCE_DATE_EPOCH": "7"}),
          ("gcc", OP, ["-c"], {"SOURCE_DATE_EPOCH": ""}),
          ("gcc", OP + MAIN, ["-flto", "-frandom-seed=1", "-Wl,--build-id=none", "-s", "src/other.c", *LINK], {}),
          ("gcc", OP + 'const char *text = "你好";\n', ["-c", "-finput-charset=GBK"], {}),
          ("gcc", "\ufeff" + OP.replace("\n", "\r\n"), ["-c", "-g", "-Wall"], {}),
          ("clang", RICH, ["-c", "-fprofile-instr-generate", "-fcoverage-mapping"], {}),
          ("clang", RICH, ["-c", "-MJ", "entry.json", "-mthread-model", "posix"], {}),
          ("clang", OP, ["-c", "-x", "objective-c"], {}),
          ("clang", OP, ["-c", "-x", "cuda", "-nocudainc", "-nocudalib", "--cuda-host-only", "-w", "-fuse-cuid=none"],
           {})]
if os.uname().machine == "x86_64":
    CASES.append(("gcc", TARGETED, ["-c"], {}))


def outcome(launcher, case):
    compiler, source, flags, variables = case
    shutil.rmtree("work", ignore_errors=True)
    os.makedirs("work/out")
    files = {**SUPPORT, "src/a.c": source}
    for name, text in files.items():
        path = Path("work", name)
        path.parent.mkdir(exist_ok=True)
        text = re.sub(r"@(\d)", lambda match: "" if launcher else STUBS[int(match[1])], text)
        path.write_bytes(text.encode("gbk" if "-finput-charset=GBK" in flags else "utf-8"))
        os.utime(path, (10**9, 10**9))
    split = flags.index(LINK[0]) if LINK[0] in flags else len(flags)
    done = subprocess.run([*launcher, compiler, f"-I{STAGE}/include", "-Iinc", *flags[:split], "src/a.c",
                           *flags[split:]],
                          cwd="work", env={**os.environ, **variables}, capture_output=True, check=False)
    made = {str(path): path.read_bytes() for path in Path("work").rglob("*")
            if path.is_file() and str(path.relative_to("work")) not in files}
    assert (done.returncode == 0) != ("-Werror" in flags), (compiler, flags, done.stderr)
    return {"status": done.returncode, "output": done.stdout, "messages": done.stderr, **made}


for case in CASES:
    plain, launched = outcome([], case), outcome(["check-op-params", "cc"], case)
    different = [key for key in {*plain, *launched} if plain.get(key) != launched.get(key)]
    assert not different, (case[0], case[2], different, plain["messages"], launched["messages"])

# A profile that a guarded program wrote fits the next guarded compile.
Path("a.c").write_text(re.sub(r"@\d", "", OP + MAIN))
command = ["check-op-params", "cc", "gcc", f"-I{STAGE}/include", "-O2", "-c", "a.c"]
execute(*command, "-fprofile-generate")
execute("gcc", "-fprofile-generate", "a.o", *LINK)
execute("./a.out")
execute(*command, "-fprofile-use", "-Werror")
