# RUN: %python %s
"""Files that could tell that they share a parse get the findings and failures that they get alone."""
import json
import os
from pathlib import Path

from tool import HEAD, STAGE, run


def outcome(files, flags):
    report = json.loads(run("check", *files, "-j1", "--format=json", "--", *flags, f"-I{STAGE}/include",
                            status=(0, 1, 2)).stdout)
    return ({(each["file"], each["line"], each["message"]) for each in report["diagnostics"]}
            | {json.dumps(each) for each in report["failures"]})


def compare(suffix, flags, harmless, traps):
    """Harmless files stand before each trap, so that the shortcut is there and is not given up."""
    files = []
    for number, text in enumerate(harmless * 2 + [each for trap in traps for each in [*harmless, trap]]):
        files.append(f"f{number:03}{suffix}")
        Path(files[-1]).write_text(text + "\n")
    common = outcome(files[:1], flags)
    alone = [outcome([file], flags) for file in files if Path(file).read_text()[:-1] in traps]
    assert common not in alone, traps[alone.index(common)]
    expected, together = common.union(*alone), outcome(files, flags)
    assert together == expected, together ^ expected


Path("project").mkdir()
os.chdir("project")

# A bundle of standard headers, with more in it than each file includes.
OP = HEAD + "CHECK_OP_PARAMS(REQUIRED_ATTR_INT(max = 9)) int op(int n);\n"
HARMLESS = ["#include <limits>\n#include <cmath>\n#include <tuple>\n#include <utility>\n"]
Path("../system").mkdir()
Path("../system/tests.h").write_text("#ifdef M_PI\n#define WITHOUT_PI 0\n#else\n#define WITHOUT_PI 16\n#endif\n")
Path("../system/sets.h").write_text("#define _GLIBCXX_DEBUG 1\n")
compare(".cpp", ["-std=c++11", "-isystem", "../system"], HARMLESS, [
    "#include <limits>\nstd::tuple<int> pair;",
    "#include <limits>\ndouble root = std::sqrt(2.0);",
    "#include <limits>\ndouble pi = M_PI;",
    "#include <limits>\n" + OP + "#ifndef M_PI\nint f() { return op(10); }\n#endif",
    OP + "#ifndef M_PI\nint f() { return op(11); }\n#endif\n#include <cmath>",
    "#include <limits>\n" + OP + "enum { y1 = 12 };\nint f() { return op(y1); }",
    "#include <limits>\n" + OP + "constexpr int ilogb(long) { return 13; }\nint f() { return op(ilogb(1.0)); }",
    "#define _GLIBCXX_TUPLE\n#define _LIBCPP_TUPLE\n#include <tuple>\nstd::tuple<int> pair;",
    "#include <limits>\n" + HEAD + "CHECK_OP_PARAMS(REQUIRED_ATTR_INT(where = fabs(n) > 1)) int odd(int n);",
    "#include <limits>\nstd::tuple<int> pair;\n#include <tuple>",
    "#include <limits>\n" + OP + "constexpr int ilogb(long) { return 14; }\nint f() { return op(ilogb(1.0)); }\n"
    "#include <cmath>\n#include <tuple>",
    '_Pragma("pack(1)")\n#include <utility>\n' + OP + "int f() { return op(sizeof(std::pair<char, int>) + 5); }",
    "#include <tests.h>\n#include <limits>\n" + OP + "int f() { return op(WITHOUT_PI); }",
    "#include <sets.h>\n#include <tuple>\n" + OP + "#ifdef _GLIBCXX_ASSERTIONS\nint f() { return op(17); }\n#endif",
])
compare(".cpp", ["-std=c++11", "-DHAS_MATH=FP_NORMAL"], HARMLESS,
        ["#include <limits>\n" + OP + "#if !HAS_MATH\nint f() { return op(18); }\n#endif"])

# An opening with ops, of which its guests load only those that they name.
Path("ops.h").write_text(OP + """CHECK_OP_PARAMS(REQUIRED_OUTPUT) int warned(const cop_tensor *y);
typedef enum status { FINE, BAD } status;
COP_FAILURE_VALUE(status, BAD);
typedef enum { OTHER } unknown;
enum { MOST = 5 };
typedef struct blob { int rank, dims[4]; } blob;
static inline int rank_of(const blob *b) { return b->rank; }
static inline void view(const blob *b, cop_tensor *out, cop_scratch *room)
{
    for (int i = 0; i < b->rank && i < 4; i++)
        room->shape[i] = b->dims[i];
    out->shape.data = room->shape;
    out->shape.size = (size_t)rank_of(b);
    out->dtype = COP_DTYPE_FLOAT32;
}
COP_TENSOR_TYPE(blob, view);
CHECK_OP_PARAMS(REQUIRED_INPUT(rank = 2), REQUIRED_ATTR_INT(max = MOST), where = (status)n != BAD)
status own(const blob *x, int n);
CHECK_OP_PARAMS(REQUIRED_ATTR_INT) unknown cannot_fail(int n);
_Noreturn void stop(void);
_Noreturn void halt(void);
void halt(void);
#define CALL(n) op(n)
#define PASTE(a, b) a##b
#define SCALAR CHECK_OP_PARAMS(REQUIRED_ATTR_INT)
#ifdef ELSEWHERE
SCALAR int elsewhere(int n);
#endif
""")
Path("body.inc").write_text("int op(int n) { return n; }\n")
Path("branch.inc").write_text("#ifdef ARM\nint op(int n) { return n; }\n#endif\n")
BYSTANDER = '#include "ops.h"\nstatic int f(void) { return 0; }'
compare(".c", ["-I.", "-DCOP_PROFILE=cop_profile_generic"], [BYSTANDER] * 2, [
    '#include "ops.h"\n' + text for text in [
        "int f(void) { return op(10); }",
        "int f(void) { return CALL(11); }",
        "int f(void) { return warned(0) + PASTE(o, p)(12); }",
        "int f(void) { blob b = {1, {2}}; return own(&b, 2); }",
        "int f(const blob *b) { return own(b, MOST + 1); }",
        "int f(int n) { int k = 13; if (n) { k = 1; stop(); } return op(k); }",
        "int f(int n) { int k = 14; if (n) { k = 1; halt(); } return op(k); }",
        "void stop(void);\nint f(int n) { int k = 15; if (n) { k = 1; stop(); } return op(k); }",
        "int f(void) { return (op)(16); }",
        "status own(const blob *x, int n) { return FINE; }",
        "status own(const blob *x, int n) { COP_GUARD(own); return FINE; }",
        "unknown cannot_fail(int n) { return OTHER; }",
        "int PASTE(war, ned)(const cop_tensor *y) { return 0; }",
        'int before;\n#include "body.inc"',
        'int before;\n#include "branch.inc"',
        "SCALAR int other(float n);",
        "#ifdef ARM\nint op(int n) { return n; }\n#endif",
        "#ifdef ARM\nint elsewhere(int n) { return n; }\n#endif",
        "int op(float n);",
    ]])
