/* The built-in profiles. */
#include "../cop_internal.h"

const cop_profile cop_profile_documented = COP_DOCUMENTED;

const cop_profile cop_profile_cann8 = {
    .size = sizeof(cop_profile),
    .required_fields = COP_FIELD_ALL,
    .max_rank = 8,
    .max_dim = INT64_MAX,
    .max_total_size = COP_ANY,
    .dtypes = COP_UP_TO(COP_DTYPE_COMPLEX64),
    .formats = COP_CANN_FORMATS,
    .allow_null_kernel_name = true,
};

const cop_profile cop_profile_cann8_dynamic = {
    .size = sizeof(cop_profile),
    .required_fields = COP_FIELD_ALL,
    .max_rank = 8,
    .min_dim = -2,
    .max_dim = INT64_MAX,
    .max_total_size = COP_ANY,
    .dtypes = COP_UP_TO(COP_DTYPE_COMPLEX64),
    .formats = COP_CANN_FORMATS,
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
