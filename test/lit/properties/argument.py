# RUN: %python %s
"""For constant calls, the rule warns exactly when the stub refuses, with the same message."""
from pathlib import Path
from random import Random

from tool import STAGE, diagnostics, execute, run

random = Random(4)


def mostly(good, *bad):
    return good if random.random() < 0.85 else random.choice(bad)


def numbers(kind, values):
    return f"{{(const {kind}[]){{{', '.join(values) or 0}}}, {len(values)}}}"


def shape():
    dims = [mostly("2", "0", "-1", "-2", "-3", "1LL << 31", "(1LL << 31) + 1", "INT64_MAX")
            for _ in range(mostly(2, 0, 1, 8, 9, 33))]
    return mostly(numbers("int64_t", dims), "{0}", "COP_SCALAR_SHAPE", "{NULL, 2}")


def tensor():
    fields = {"shape": shape(), "ori_shape": shape(), "format": mostly("COP_FORMAT_ND", "0", "COP_FORMAT_OTHER"),
              "ori_format": mostly("COP_FORMAT_NCHW", "0", "99"), "dtype": mostly("1", "0", "COP_DTYPE_UINT8", "-1"),
              "range": numbers("cop_range", [mostly("{1, 2}", "{2, 1}", "{-1, 1}")] * mostly(2, 1))}
    named = [f".{name} = {value}" for name, value in fields.items()]
    random.shuffle(named)
    return "{" + ", ".join(random.choice([named, fields.values()])) + "}"


def call():
    count = random.randrange(3)
    return "op(" + ", ".join([
        mostly(f"&(const cop_tensor){tensor()}", "NULL"),
        "(const cop_tensor *[]){" + ", ".join(mostly("&good", "0") for _ in range(2)) + "}", mostly(str(count), "-1"),
        "(cop_tensor_list)" + mostly("{&good, 1}", "{0}", "{0, 1}", numbers("cop_tensor", ["{0}"])),
        mostly("1", "-1", "1ULL << 63"), mostly("0.5", "1e39", "-1e39", "1.0 / 0.0"),
        mostly('"int8"', "NULL", '""', '"bool"'), "(cop_int_list_list)" + mostly("{0}", "{&broken, 1}"),
        mostly('"name"', "NULL", '""', '"1a"', '"a\\n"', f'"{"k" * 200}"', f'"{"k" * 201}"')]) + ")"


HEAD = """#include <check_op_params.h>
#include <stdio.h>
static const cop_tensor good = COP_TENSOR(COP_DTYPE_INT8, COP_FORMAT_ND, 2);
static const cop_int_list broken = {0, 1};
CHECK_OP_PARAMS(OPTION_INPUT, DYNAMIC_INPUT(length = n), REQUIRED_ATTR_INT, DYNAMIC_OUTPUT, REQUIRED_ATTR_INT,
                REQUIRED_ATTR_FLOAT, REQUIRED_ATTR_TYPE, REQUIRED_ATTR_LIST_LIST_INT, KERNEL_NAME)
int op(const cop_tensor *x, const cop_tensor **xs, int n, cop_tensor_list ys, uint64_t size, double scale,
       const char *type, cop_int_list_list rows, const char *kernel_name) { return 0; }
#define TRY(...) if (__VA_ARGS__) printf("%d this call would be refused: %s\\n", __LINE__, cop_last_error()->message)
"""
CALLS = 400
Path("calls.c").write_text(HEAD + "int main(void) {\n" + "".join(f"TRY({call()});\n" for _ in range(CALLS)) + "}\n")
run("inject", "calls.c")
for profile in ["documented", "cann8", "cann8_dynamic", "generic"]:
    flag = f"-DCOP_PROFILE=cop_profile_{profile}"
    execute("gcc", "-w", flag, f"-I{STAGE}/include", "calls.c", f"-L{STAGE}/lib", "-lcheck_op_params")
    refused = execute("./a.out").stdout.splitlines()
    warned = [f"{found['line']} {found['message']}" for found in diagnostics("calls.c", "--", flag)]
    assert warned == refused, sorted(set(warned) ^ set(refused))[:4]
    assert 0 < len(refused) < CALLS
