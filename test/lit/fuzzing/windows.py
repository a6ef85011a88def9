# RUN: %python %s
"""A pooling divides by zero where its window leaves the input. The remedy refuses those calls, and no others."""
import itertools
from pathlib import Path

from fuzzing import FLAGS, crashes
from tool import HEAD, STAGE, execute, run

Path("pool.c").write_text(HEAD + """
CHECK_OP_PARAMS(REQUIRED_INPUT(length = a), REQUIRED_ATTR_INT, REQUIRED_OUTPUT(length = b), REQUIRED_ATTR_INT,
                REQUIRED_ATTR_INT, REQUIRED_ATTR_INT, REQUIRED_ATTR_INT)
void pool(const signed char *x, unsigned char a, int *y, unsigned char b, unsigned char c, unsigned char d,
          unsigned char e)
{
    for (int place = 0; place < b; place++) {
        int sum = 0, count = 0;
        for (int i = place * c - e; i < place * c - e + d; i++) {
            if (i >= 0 && i < a) {
                sum += x[i];
                count++;
            }
        }
        y[place] = sum / count;
    }
}
""")
run("fuzz", "pool.c", "--tighten", "--calls", "2000", *FLAGS, status=0)
assert crashes("pool.c", "--seed", "5", "--calls", "2000") == []

# Every small call with an output is made, and judged by where its windows lie.
CALLS = list(itertools.product(range(5), range(1, 4), range(4), range(4), range(4)))
Path("main.c").write_text('#include "pool.c"\n#include <stdio.h>\n' + """
static void on_refusal(const cop_error *error, void *refused) { *(int *)refused = error->code != 0; }
int main(void)
{
    static const unsigned char CALLS[][5] = {%s};
    for (size_t i = 0; i < sizeof CALLS / sizeof *CALLS; i++) {
        const unsigned char *call = CALLS[i];
        int refused = 0;
        cop_set_error_handler(on_refusal, &refused);
        pool((signed char[8]){0}, call[0], (int[8]){0}, call[1], call[2], call[3], call[4]);
        printf("%%d\\n", refused);
    }
}
""" % ", ".join("{%d, %d, %d, %d, %d}" % call for call in CALLS))
run("inject", "pool.c")
execute("gcc", f"-I{STAGE}/include", "main.c", f"-L{STAGE}/lib", "-lcheck_op_params", "-o", "main")
for (size, count, stride, kernel, pad), refused in zip(CALLS, execute("./main").stdout.split(), strict=True):
    starts = [place * stride - pad for place in range(count)]
    is_empty = any(max(start, 0) >= min(start + kernel, size) for start in starts)
    assert int(refused) == is_empty, (size, count, stride, kernel, pad)
