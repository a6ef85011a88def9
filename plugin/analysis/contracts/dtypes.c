#include "analysis/contracts/dtypes.h"

#include "analysis/contracts/formulas.h"
#include "contract/meaning/data.h"
#include "cop_internal.h"

#define DTYPE(name) COP_BIT(COP_DTYPE_##name)

/* A signed and an unsigned integer stand for each other, and some integers for the bits of reals.
 */
static const struct {
    Scalar type;
    cop_dtype usual;
    uint64_t others;
} USES[] = {
    {{TYPE_REAL, 16, true}, COP_DTYPE_FLOAT16, DTYPE(BFLOAT16) | DTYPE(COMPLEX32)},
    {{TYPE_REAL, 32, false}, COP_DTYPE_FLOAT32, DTYPE(COMPLEX64)},
    {{TYPE_REAL, 64, false}, COP_DTYPE_FLOAT64, DTYPE(DOUBLE) | DTYPE(COMPLEX128)},
    {{TYPE_INTEGER, 16, true}, COP_DTYPE_INT16, DTYPE(UINT16) | DTYPE(FLOAT16) | DTYPE(BFLOAT16)},
    {{TYPE_INTEGER, 16, false}, COP_DTYPE_UINT16, DTYPE(INT16) | DTYPE(FLOAT16) | DTYPE(BFLOAT16)},
    {{TYPE_INTEGER, 32, true}, COP_DTYPE_INT32, DTYPE(UINT32)},
    {{TYPE_INTEGER, 32, false}, COP_DTYPE_UINT32, DTYPE(INT32) | DTYPE(FLOAT32)},
    {{TYPE_INTEGER, 64, true}, COP_DTYPE_INT64, DTYPE(UINT64)},
    {{TYPE_INTEGER, 64, false}, COP_DTYPE_UINT64, DTYPE(INT64) | DTYPE(FLOAT64) | DTYPE(DOUBLE)},
};

DtypeUse dtype_use(Scalar type)
{
    for (size_t i = 0; i < COUNT(USES); i++) {
        Scalar own = USES[i].type;
        if (own.category == type.category && own.bits == type.bits &&
            own.is_signed == type.is_signed)
            return (DtypeUse){USES[i].usual, COP_BIT(USES[i].usual) | USES[i].others};
    }
    return (DtypeUse){COP_DTYPE_ABSENT, COP_ANY};
}

uint64_t with_halves(uint64_t dtypes)
{
    return dtypes & DTYPE(UINT16) ? dtypes | DTYPE(FLOAT16) | DTYPE(BFLOAT16) : dtypes;
}

const char *dtypes_text(Arena *arena, uint64_t dtypes)
{
    Strings names = {0};
    for (uint32_t dtype = 1; dtype <= COP_DTYPE_OTHER; dtype++) {
        if (cop_set_has(dtypes, dtype))
            PUSH(arena, names, cop_dtype_name((cop_dtype)dtype));
    }
    return format_string(arena, names.count > 1 ? "{%s}" : "%s", join_strings(arena, &names, ", "));
}

Scalar scalar_of_dtype(int64_t dtype)
{
    if (cop_set_has(SIGNED_DTYPES | UNSIGNED_DTYPES, (uint32_t)dtype))
        return (Scalar){TYPE_INTEGER, (unsigned short)dtype_bits(dtype),
                        cop_set_has(SIGNED_DTYPES, (uint32_t)dtype)};
    for (size_t i = 0; i < COUNT(USES); i++) {
        if (USES[i].usual == dtype)
            return USES[i].type;
    }
    return (Scalar){.category = TYPE_OTHER};
}

const Symbolic *datum_formula(Algebra *algebra, const Symbolic *data, const Symbolic *dtype,
                              uint64_t dtypes, const Symbolic *index)
{
    const Symbolic *datum = NULL;
    for (uint32_t each = 0; each < COP_DTYPE_OTHER; each++) {
        if (!cop_set_has(dtypes, each))
            continue;
        Scalar type = scalar_of_dtype(each);
        const Symbolic *own =
            symbolic_load(algebra, symbolic_index(algebra, data, index, type.bits), type);
        datum = datum
                    ? symbolic_choice(algebra, compared_with(algebra, dtype, OPERATOR_EQUAL, each),
                                      own, datum)
                    : own;
    }
    return datum;
}

/* Widths below a byte, and the codes after that of bool, count as `other`: no C type stands for
 * them, and each would double the size of a condition on the dtype. */
const Symbolic *dlpack_dtype_formula(Algebra *algebra, const Symbolic *const *arguments)
{
    enum { LAST_CODE = 6, WIDEST = 64 };
    const Symbolic *other = symbolic_constant(algebra, COP_DTYPE_OTHER), *dtype = other;
    for (unsigned code = 0; code <= LAST_CODE; code++) {
        const Symbolic *by_width = other;
        for (unsigned bits = 8; bits <= WIDEST; bits *= 2)
            by_width = symbolic_choice(
                algebra, compared_with(algebra, arguments[1], OPERATOR_EQUAL, bits),
                symbolic_constant(algebra, cop_dlpack_dtype_(code, bits, 1)), by_width);
        dtype = symbolic_choice(algebra, compared_with(algebra, arguments[0], OPERATOR_EQUAL, code),
                                by_width, dtype);
    }
    return symbolic_choice(algebra, compared_with(algebra, arguments[2], OPERATOR_EQUAL, 1), dtype,
                           other);
}
