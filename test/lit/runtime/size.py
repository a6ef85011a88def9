# REQUIRES: arm-none-eabi-gcc
# RUN: %python %s
"""What guards add to a Cortex-M4 program at -Os, in flash and in the op's frame."""
import os
from pathlib import Path

from tool import HEAD, STAGE, execute, run

GCC = ["arm-none-eabi-gcc", "-mcpu=cortex-m4", "-Os", "-ffunction-sections", "-fdata-sections", f"-I{STAGE}/include"]
ROW = "struct row { int count; int16_t length[3]; bool is_wide; };\n"
LAYOUT = """COP_TENSOR_LAYOUT(struct row, shape = self->length[:self->count],
                  dtype = self->is_wide ? COP_DTYPE_INT16 : COP_DTYPE_INT8);
"""
VIEW = """static void view(const struct row *row, cop_tensor *out, cop_scratch *scratch)
{
    for (int i = 0; i < row->count && i < 3; i++)
        scratch->shape[i] = row->length[i];
    out->shape = (cop_int_list){scratch->shape, (size_t)row->count};
    out->dtype = row->is_wide ? COP_DTYPE_INT16 : COP_DTYPE_INT8;
}
COP_TENSOR_TYPE(struct row, view);
"""
POOL = """REQUIRED_INPUT(dtype = int8, shape = [rows, columns]), REQUIRED_OUTPUT(dtype = x.dtype, shape = [rows, _]),
          REQUIRED_ATTR_INT(min = 1, max = columns)"""

execute(*GCC, "-DCOP_FREESTANDING", "-c", *Path(os.environ["SOURCE"], "lib").glob("*/*.c"))
execute("arm-none-eabi-ar", "rcs", "runtime.a", *Path().glob("*.o"))


def built(*flags):
    execute(*GCC, *flags, "-fstack-usage", "-c", "op.c")
    execute(*GCC, "-nostartfiles", "--specs=nano.specs", "-Wl,--gc-sections,-e,op", "op.o", "runtime.a", "-o", "image")
    frame = next(int(line.split("\t")[1]) for line in Path("op.su").read_text().splitlines() if ":op\t" in line)
    return sum(map(int, execute("arm-none-eabi-size", "image").stdout.splitlines()[1].split()[:2])), frame


def costs(tensor_type, contract, *flags, flash, frame, without):
    Path("op.c").write_text(f"{HEAD}{ROW}{tensor_type}CHECK_OP_PARAMS({contract})\n"
                            "int op(const struct row *x, struct row *y, int size)\n{\n    return size;\n}\n")
    run("inject", "op.c")
    unguarded, guarded = built("-DCOP_DISABLE"), built(*flags)
    assert 0 < guarded[0] - unguarded[0] <= flash and guarded[1] - unguarded[1] <= frame, (contract, guarded, unguarded)
    symbols = execute("arm-none-eabi-nm", "image").stdout
    assert not any(name in symbols for name in [*without, "__aeabi_d", "__aeabi_f", "__aeabi_ldivmod"]), symbols


costs(LAYOUT, POOL, flash=3800, frame=48, without=["cop_check_tensor_"])
costs(LAYOUT, POOL, "-DCOP_NO_MESSAGES", flash=1000, frame=48, without=["cop_vwrite_"])
costs(VIEW, POOL, flash=5600, frame=96, without=[])
costs("", "REQUIRED_POINTER, REQUIRED_POINTER, UNCHECKED", "-DCOP_NO_MESSAGES", flash=300, frame=8, without=["shape"])
conditions = "".join(f", where = x->count * {number} != size" for number in range(100))
costs("", f"REQUIRED_POINTER, UNCHECKED, UNCHECKED{conditions}", "-DCOP_NO_MESSAGES", flash=2500, frame=48, without=[])
