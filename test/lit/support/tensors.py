"""Each way to have a tensor type, and a run that holds guards and the `argument` rule to a reference."""
from pathlib import Path

from tool import HEAD, STAGE, diagnostics, execute

# Each defines `tensor`, and T(rank, dims...) for a pointer to one.
TENSOR_TYPES = {
    "cop_tensor": """typedef cop_tensor tensor;
#define S(rank, ...) {(const int64_t[]){__VA_ARGS__}, rank}
#define T(...) &(const tensor){S(__VA_ARGS__), S(__VA_ARGS__), COP_FORMAT_ND, COP_FORMAT_ND, COP_DTYPE_INT8}
""",
    "a layout with an array": """typedef struct { int rank, dim[8]; } tensor;
COP_TENSOR_LAYOUT(tensor, shape = self->dim[:self->rank]);
#define T(rank, ...) &(const tensor){rank, {__VA_ARGS__}}
""",
    "a layout with a pointer": """typedef struct { unsigned char rank; const size_t *dim; } tensor;
COP_TENSOR_LAYOUT(tensor, shape = self->dim[:self->rank], dtype = int8);
#define T(rank, ...) &(const tensor){rank, (const size_t[]){__VA_ARGS__}}
""",
    "a view": """typedef struct { int rank, dim[8]; } tensor;
static void view(const tensor *t, cop_tensor *out, cop_scratch *scratch)
{
    for (int i = 0; i < t->rank && i < 8; i++)
        scratch->shape[i] = t->dim[i];
    *out = cop_make_tensor(COP_DTYPE_INT8, COP_FORMAT_ND, scratch->shape, (size_t)t->rank);
}
COP_TENSOR_TYPE(tensor, view);
#define T(rank, ...) &(const tensor){rank, {__VA_ARGS__}}
"""}
SHOW = """#include <stdio.h>
static void show(int status) { puts(status ? cop_last_error()->message : ""); }
"""


def tensor(dims):
    return "NULL" if dims is None else f"T({len(dims)}, {', '.join(map(str, dims + [0]))})"


def agree(ops, calls, wanted):
    """Each op is a line, and has equally many calls. `wanted` says of each call whether it is refused."""
    for name, prelude in TENSOR_TYPES.items():
        before = HEAD + prelude + SHOW + "".join(f"__attribute__((noinline)) {op}\n" for op in ops)
        before += "int main(void) {\n"
        Path("ops.c").write_text(before + "".join(f"show({call});\n" for call in calls) + "}\n")
        judged = {found["line"] - before.count("\n") - 1: found["message"] for found in diagnostics("ops.c")
                  if found["rule"] == "op-params-argument"}
        execute("check-op-params", "inject", "ops.c")
        for level in ["-O0", "-O2", "-Os"]:
            execute("gcc", "-w", level, "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error",
                    f"-I{STAGE}/include", "ops.c", f"-L{STAGE}/lib", "-lcheck_op_params")
            messages = execute("./a.out").stdout.splitlines()
            for number, (message, refused) in enumerate(zip(messages, wanted, strict=True)):
                case = name, level, ops[number * len(ops) // len(calls)], calls[number], message, judged.get(number)
                assert bool(message) == refused == (number in judged), case
                assert judged.get(number, "").endswith(message), case
