/* The kinds, dtypes, formats and error codes, each listed once for the runtime and the checker.
 * Include <check_op_params.h>, not this file. A row's value never changes. */
#ifndef COP_TABLES_H_
#define COP_TABLES_H_

/* clang-format off */

/* name, family, presence */
#define COP_KINDS_(X)                                               \
    X(REQUIRED_INPUT,            INPUT,         REQUIRED)           \
    X(OPTION_INPUT,              INPUT,         OPTION)             \
    X(DYNAMIC_INPUT,             INPUT,         DYNAMIC)            \
    X(REQUIRED_OUTPUT,           OUTPUT,        REQUIRED)           \
    X(OPTION_OUTPUT,             OUTPUT,        OPTION)             \
    X(DYNAMIC_OUTPUT,            OUTPUT,        DYNAMIC)            \
    X(REQUIRED_ATTR_INT,         INT,           REQUIRED)           \
    X(OPTION_ATTR_INT,           INT,           OPTION)             \
    X(REQUIRED_ATTR_FLOAT,       FLOAT,         REQUIRED)           \
    X(OPTION_ATTR_FLOAT,         FLOAT,         OPTION)             \
    X(REQUIRED_ATTR_BOOL,        BOOL,          REQUIRED)           \
    X(OPTION_ATTR_BOOL,          BOOL,          OPTION)             \
    X(REQUIRED_ATTR_STR,         STR,           REQUIRED)           \
    X(OPTION_ATTR_STR,           STR,           OPTION)             \
    X(REQUIRED_ATTR_TYPE,        TYPE,          REQUIRED)           \
    X(OPTION_ATTR_TYPE,          TYPE,          OPTION)             \
    X(REQUIRED_ATTR_LIST_INT,    LIST_INT,      REQUIRED)           \
    X(OPTION_ATTR_LIST_INT,      LIST_INT,      OPTION)             \
    X(REQUIRED_ATTR_LIST_FLOAT,  LIST_FLOAT,    REQUIRED)           \
    X(OPTION_ATTR_LIST_FLOAT,    LIST_FLOAT,    OPTION)             \
    X(REQUIRED_ATTR_LIST_BOOL,   LIST_BOOL,     REQUIRED)           \
    X(OPTION_ATTR_LIST_BOOL,     LIST_BOOL,     OPTION)             \
    X(REQUIRED_ATTR_LIST_LIST_INT,LIST_LIST_INT, REQUIRED)          \
    X(OPTION_ATTR_LIST_LIST_INT, LIST_LIST_INT, OPTION)             \
    X(KERNEL_NAME,               KERNEL_NAME,   REQUIRED)           \
    X(REQUIRED_POINTER,          POINTER,       REQUIRED)           \
    X(UNCHECKED,                 UNCHECKED,     OPTION)             \
    X(OPTION_POINTER,            POINTER,       OPTION)

/* COP_DTYPE_ enumerator, value, name */
#define COP_DTYPES_(X)                          \
    X(INT8,            1, "int8")               \
    X(INT16,           2, "int16")              \
    X(INT32,           3, "int32")              \
    X(INT64,           4, "int64")              \
    X(FLOAT16,         5, "float16")            \
    X(FLOAT32,         6, "float32")            \
    X(FLOAT64,         7, "float64")            \
    X(INT4,            8, "int4")               \
    X(UINT8,           9, "uint8")              \
    X(UINT16,         10, "uint16")             \
    X(UINT32,         11, "uint32")             \
    X(UINT64,         12, "uint64")             \
    X(BFLOAT16,       13, "bfloat16")           \
    X(BOOL,           14, "bool")               \
    X(UINT1,          15, "uint1")              \
    X(DOUBLE,         16, "double")             \
    X(COMPLEX32,      17, "complex32")          \
    X(COMPLEX64,      18, "complex64")          \
    X(COMPLEX128,     19, "complex128")         \
    X(HIFLOAT8,       20, "hifloat8")           \
    X(FLOAT8_E4M3FN,  21, "float8_e4m3fn")      \
    X(FLOAT8_E5M2,    22, "float8_e5m2")        \
    X(FLOAT8_E8M0,    23, "float8_e8m0")        \
    X(FLOAT4_E2M1,    24, "float4_e2m1")        \
    X(FLOAT4_E1M2,    25, "float4_e1m2")        \
    X(INT2,           26, "int2")               \
    X(HIFLOAT4,       27, "hifloat4")           \
    X(HIFLOAT4_SCALE, 28, "hifloat4_scale")     \
    X(OTHER,          29, "other")

/* COP_FORMAT_ enumerator, value, name */
#define COP_FORMATS_(X)                         \
    X(ND,                1, "ND")               \
    X(NC,                2, "NC")               \
    X(NCL,               3, "NCL")              \
    X(NCHW,              4, "NCHW")             \
    X(NHWC,              5, "NHWC")             \
    X(NDHWC,             6, "NDHWC")            \
    X(NCDHW,             7, "NCDHW")            \
    X(CHWN,              8, "CHWN")             \
    X(NC1HWC0,           9, "NC1HWC0")          \
    X(NC1HWC0_C04,      10, "NC1HWC0_C04")      \
    X(NDC1HWC0,         11, "NDC1HWC0")         \
    X(FRACTAL_NZ,       12, "FRACTAL_NZ")       \
    X(C1HWC0,           13, "C1HWC0")           \
    X(HWCN,             14, "HWCN")             \
    X(DHWCN,            15, "DHWCN")            \
    X(FRACTAL_Z,        16, "FRACTAL_Z")        \
    X(FRACTAL_Z_C04,    17, "FRACTAL_Z_C04")    \
    X(C1HWNCOC0,        18, "C1HWNCoC0")        \
    X(FRACTAL_Z_3D,     19, "FRACTAL_Z_3D")     \
    X(FRACTAL_ZN_LSTM,  20, "FRACTAL_ZN_LSTM")  \
    X(FRACTAL_ZN_RNN,   21, "FRACTAL_ZN_RNN")   \
    X(ND_RNN_BIAS,      22, "ND_RNN_BIAS")      \
    X(FRACTAL_NZ_C0_2,  23, "FRACTAL_NZ_C0_2")  \
    X(FRACTAL_NZ_C0_4,  24, "FRACTAL_NZ_C0_4")  \
    X(FRACTAL_NZ_C0_8,  25, "FRACTAL_NZ_C0_8")  \
    X(FRACTAL_NZ_C0_16, 26, "FRACTAL_NZ_C0_16") \
    X(FRACTAL_NZ_C0_32, 27, "FRACTAL_NZ_C0_32") \
    X(OTHER,            28, "OTHER")

/* COP_ERROR_ enumerator, code (CANN's), meaning */
#define COP_ERRORS_(X)                                                                          \
    X(VALUE,        80000, "a value is not one that its `value` clause names")                  \
    X(MISSING,      80001, "a required value is NULL, a list has a size and no data, or a "     \
                           "dynamic list is empty and the profile refuses that")                \
    X(OUT_OF_RANGE, 80002, "a dim, a number, a list's length or a kernel name's length is out " \
                           "of range")                                                          \
    X(TYPE,         80003, "an ATTR_TYPE names no dtype of the profile, or a cop_tensor_list "  \
                           "pointer is NULL")                                                   \
    X(ABSENT_FIELD, 80004, "a tensor lacks a field that the profile or a clause needs")         \
    X(LENGTH,       80005, "a list's size is not one that its `length` clause names")           \
    X(DTYPE,        80008, "a tensor's dtype is not one that the profile and clauses allow")     \
    X(CONDITION,    80009, "a `where` does not hold")                                           \
    X(TOTAL_SIZE,   80011, "the product of a shape's dims is more than the profile allows")     \
    X(RANK,         80012, "a shape has more or fewer dims than the profile or a clause allows") \
    X(BROADCAST,    80013, "the shapes in a `shape` clause's broadcast() do not broadcast")     \
    X(ORI_FORMAT,   80014, "a tensor's ori_format is not one of the profile's")                 \
    X(FORMAT,       80015, "a tensor's format is not one that the profile and clauses allow")   \
    X(SHAPE,        80017, "a dim is not what its `shape` clause asks for")                     \
    X(KERNEL_NAME,  80020, "a kernel name is empty or does not match [A-Za-z_][A-Za-z0-9_]*")   \
    X(RANGE_LENGTH, 80021, "a tensor's range and shape differ in length")                       \
    X(RANGE,        80022, "an entry of a tensor's range is not 0 <= min <= max")

/* clang-format on */

#endif
