# RUN: %python %s
"""Each sort of parameter is made so that its op's fault is reached, and each saved call fails by itself."""
from pathlib import Path

from fuzzing import crashes, fails_by_itself
from tool import HEAD

PRELUDE = HEAD + """#include <assert.h>
#include <math.h>
#include <string.h>
#include "blob.h"
#include <dlpack/dlpack.h>
#include <check_op_params/dlpack.h>
struct ten { int rank, dim[4]; long strides[4]; int count; float *data; };
COP_TENSOR_LAYOUT(struct ten, shape = self->dim[:self->rank], dtype = float32, data = self->data);
struct node { cop_tensor **inputs; int count; void *state; };
struct state { int parts; unsigned flag : 1; union { int whole; float part; } either; const int fixed; };
"""
OPS = {
    "tensor": ("REQUIRED_INPUT", "const cop_tensor *x", "x->dtype == COP_DTYPE_INT16 && x->shape.size == 3"),
    "datum": ("REQUIRED_INPUT(dtype = int32, shape = [2])", "const cop_tensor *x", "((const int *)x->data)[1] == 77"),
    "layout": ("REQUIRED_INPUT(rank = 2)", "const struct ten *x",
               "x->dim[1] == 3 && x->strides[0] == 3 && x->count == 6"),
    "view": ("REQUIRED_INPUT", "const struct blob *x", "x->type == BLOB_INT && x->rank == 2 && x->dim[1] == 5"),
    "dlpack": ("REQUIRED_INPUT(rank = 1)", "const DLTensor *x", "x->shape[0] == 3 && x->dtype.bits == 32"),
    "tensors": ("DYNAMIC_INPUT(length = n), REQUIRED_ATTR_INT", "const cop_tensor *const *xs, int n",
                "n == 3 && xs[2]->shape.size == 2"),
    "list": ("REQUIRED_ATTR_LIST_INT(min = -2)", "cop_int_list axes", "axes.size == 2 && axes.data[1] == -2"),
    "real": ("REQUIRED_ATTR_FLOAT", "float alpha", "isnan(alpha)"),
    "edge": ("REQUIRED_ATTR_INT(max = 1000)", "int n", "n == 1000"),
    "string": ('REQUIRED_ATTR_STR(value = {"same", "valid"})', "const char *mode", "*mode == 'v'"),
    "name": ("KERNEL_NAME", "const char *kernel_name", "strlen(kernel_name) > 100"),
    "part": ("REQUIRED_POINTER, where = node->count == 2, x = REQUIRED_INPUT(at = node->inputs[1], shape = [_, 4])",
             "const struct node *node", "node->inputs[1]->shape.data[0] == 2"),
    "cast": ("REQUIRED_POINTER", "const struct node *node", "((const struct state *)node->state)->parts == -3"),
    "fields": ("REQUIRED_POINTER", "const struct state *s", "s->flag && s->either.whole == 2 && s->fixed == 3"),
    "value": ("UNCHECKED", "struct state s", "s.parts == 4"),
    "aligned": ("REQUIRED_INPUT(length = 1, align = 128)", "const char *x", "*x == 2"),
}

# Each of these is sound, whatever is guessed of what no contract says.
Path("sound.c").write_text(PRELUDE + """#include <pthread.h>
struct sized { int rank, dim[2], size, ld; float *data; };
COP_TENSOR_LAYOUT(struct sized, shape = self->dim[:self->rank], dtype = float32, data = self->data);
struct shared { pthread_mutex_t lock; int uses; };
CHECK_OP_PARAMS(REQUIRED_OUTPUT(rank = 1))
int in_bytes(struct sized *y) { assert(y->size == y->dim[0] * 4); memset(y->data, 0, y->size); return 0; }
CHECK_OP_PARAMS(REQUIRED_OUTPUT, where = y->count >= 1)
int counted(struct ten *y) { y->data[y->count - 1] = 0; return 0; }
CHECK_OP_PARAMS(REQUIRED_OUTPUT(shape = [1]), where = y->ld >= 1)
int led(struct sized *y) { y->data[0] = 8 / y->ld; return 0; }
CHECK_OP_PARAMS(REQUIRED_POINTER)
int locked(struct shared *s) { pthread_mutex_lock(&s->lock); s->uses = 1; return pthread_mutex_unlock(&s->lock); }
""")
assert crashes("sound.c", "--calls", "1000") == []

Path("ops.c").write_text(PRELUDE + "".join(
    f"CHECK_OP_PARAMS({kinds})\nint op_{name}({parameters}) {{ assert(!({test})); return 0; }}\n"
    for name, (kinds, parameters, test) in OPS.items()))
found = crashes("ops.c", "--save", "saved")
assert sorted(crash["op"] for crash in found) == sorted(f"op_{name}" for name in OPS), [c["op"] for c in found]
for crash in found:
    assert "fails the assertion" in crash["message"] and fails_by_itself(crash), crash
