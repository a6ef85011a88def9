/* The built-in profiles. */
#include "../check_op_params.h"

/* The tables list what the decorator's manual allows first, and what CANN 8.1 adds next. */
#define UP_TO(last) (COP_BIT((last) + 1) - 2)
#define DOCUMENTED_DTYPES UP_TO(COP_DTYPE_FLOAT64)
#define CANN8_DTYPES UP_TO(COP_DTYPE_COMPLEX64)
#define CANN_FORMATS UP_TO(COP_FORMAT_ND_RNN_BIAS)

const cop_profile cop_profile_documented = {
    .size = sizeof(cop_profile),
    .required_fields = COP_FIELD_ALL,
    .max_rank = 8,
    .max_dim = INT64_C(1) << 31,
    .max_total_size = UINT64_C(1) << 31,
    .dtypes = DOCUMENTED_DTYPES,
    .formats = CANN_FORMATS,
    .allow_empty_dynamic_list = true,
};

const cop_profile cop_profile_cann8 = {
    .size = sizeof(cop_profile),
    .required_fields = COP_FIELD_ALL,
    .max_rank = 8,
    .max_dim = INT64_MAX,
    .max_total_size = COP_ANY,
    .dtypes = CANN8_DTYPES,
    .formats = CANN_FORMATS,
    .allow_null_kernel_name = true,
};

const cop_profile cop_profile_cann8_dynamic = {
    .size = sizeof(cop_profile),
    .required_fields = COP_FIELD_ALL,
    .max_rank = 8,
    .min_dim = -2,
    .max_dim = INT64_MAX,
    .max_total_size = COP_ANY,
    .dtypes = CANN8_DTYPES,
    .formats = CANN_FORMATS,
    .check_range = true,
    .allow_null_kernel_name = true,
};

const cop_profile cop_profile_generic = {
    .size = sizeof(cop_profile),
    .required_fields = COP_FIELD_SHAPE | COP_FIELD_DTYPE,
    .max_rank = COP_MAX_RANK,
    .max_dim = INT64_MAX,
    .max_total_size = INT64_MAX,
    .dtypes = COP_ANY,
    .formats = COP_ANY,
    .allow_empty_dynamic_list = true,
};
