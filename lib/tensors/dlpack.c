/* The dtype and the format of a DLTensor. The codes are part of DLPack's ABI, so its header is not
 * needed, and the newer ones work with an older header. */
#include "../check_op_params.h"

enum {
    DL_INT = 0,
    DL_UINT = 1,
    DL_FLOAT = 2,
    DL_BFLOAT = 4,
    DL_COMPLEX = 5,
    DL_BOOL = 6,
    DL_FLOAT8_E4M3FN = 10,
    DL_FLOAT8_E5M2 = 12,
    DL_FLOAT8_E8M0FNU = 14,
    DL_FLOAT4_E2M1FN = 17
};

static const struct {
    uint8_t code, bits, dtype;
} types[] = {
    {DL_FLOAT, 32, COP_DTYPE_FLOAT32},
    {DL_FLOAT, 16, COP_DTYPE_FLOAT16},
    {DL_FLOAT, 64, COP_DTYPE_FLOAT64},
    {DL_INT, 8, COP_DTYPE_INT8},
    {DL_INT, 16, COP_DTYPE_INT16},
    {DL_INT, 32, COP_DTYPE_INT32},
    {DL_INT, 64, COP_DTYPE_INT64},
    {DL_INT, 4, COP_DTYPE_INT4},
    {DL_INT, 2, COP_DTYPE_INT2},
    {DL_UINT, 8, COP_DTYPE_UINT8},
    {DL_UINT, 16, COP_DTYPE_UINT16},
    {DL_UINT, 32, COP_DTYPE_UINT32},
    {DL_UINT, 64, COP_DTYPE_UINT64},
    {DL_UINT, 1, COP_DTYPE_UINT1},
    {DL_BFLOAT, 16, COP_DTYPE_BFLOAT16},
    {DL_COMPLEX, 32, COP_DTYPE_COMPLEX32},
    {DL_COMPLEX, 64, COP_DTYPE_COMPLEX64},
    {DL_COMPLEX, 128, COP_DTYPE_COMPLEX128},
    {DL_BOOL, 8, COP_DTYPE_BOOL},
    {DL_FLOAT8_E4M3FN, 8, COP_DTYPE_FLOAT8_E4M3FN},
    {DL_FLOAT8_E5M2, 8, COP_DTYPE_FLOAT8_E5M2},
    {DL_FLOAT8_E8M0FNU, 8, COP_DTYPE_FLOAT8_E8M0},
    {DL_FLOAT4_E2M1FN, 4, COP_DTYPE_FLOAT4_E2M1},
};

cop_dtype cop_dlpack_dtype_(unsigned code, unsigned bits, unsigned lanes)
{
    if (bits == 0 || lanes == 0)
        return COP_DTYPE_ABSENT;
    for (size_t i = 0; lanes == 1 && i < sizeof types / sizeof *types; i++)
        if (types[i].code == code && types[i].bits == bits)
            return (cop_dtype)types[i].dtype;
    return COP_DTYPE_OTHER;
}

/* The stride of a dim of 1 means nothing, and neither does any of a tensor that has no elements. */
cop_format cop_dlpack_format_(const int64_t *dims, const int64_t *strides, int64_t rank)
{
    uint64_t compact = 1;
    bool is_compact = true;
    if (!strides || rank == 0)
        return COP_FORMAT_ND;
    if (!dims || rank < 0 || rank > COP_MAX_RANK)
        return COP_FORMAT_OTHER;
    while (rank-- > 0) {
        if (dims[rank] == 0)
            return COP_FORMAT_ND;
        is_compact = is_compact && (dims[rank] == 1 || (uint64_t)strides[rank] == compact);
        compact *= (uint64_t)dims[rank];
    }
    return is_compact ? COP_FORMAT_ND : COP_FORMAT_OTHER;
}
