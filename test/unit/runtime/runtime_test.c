/* The runtime at each limit, and one past it. */
#include <float.h>
#include <math.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "check_op_params.h"
#include "unit.h"

#define DOCUMENTED (&cop_profile_documented)
#define CANN8 (&cop_profile_cann8)
#define DYNAMIC (&cop_profile_cann8_dynamic)
#define GENERIC (&cop_profile_generic)
#define TENSOR(...) ((cop_tensor)COP_TENSOR(COP_DTYPE_INT8, COP_FORMAT_ND, __VA_ARGS__))
#define BIG (INT64_C(1) << 31)

/* Ends a check as a stub does. */
static int32_t code_of(int fault)
{
    return fault ? -cop_refuse_(fault, "op", "ip") : 0;
}

static int32_t tensor(const cop_profile *profile, cop_tensor value)
{
    return code_of(cop_check_tensor_(profile, &value));
}

static int32_t of_rank(const cop_profile *profile, size_t rank)
{
    static const int64_t ZEROS[COP_MAX_RANK];
    return tensor(profile, cop_make_tensor(COP_DTYPE_INT8, COP_FORMAT_ND, ZEROS, rank));
}

static const char *message(void)
{
    return cop_last_error()->message;
}

static void ranks(void **state)
{
    (void)state;
    assert_int_equal(of_rank(DOCUMENTED, 0), 0);
    assert_int_equal(of_rank(DOCUMENTED, 8), 0);
    assert_int_equal(of_rank(DOCUMENTED, 9), 80012);
    assert_string_equal(message(), "op: input 'p': shape has rank 9, expected 0 to 8 (E80012)");
    assert_int_equal(of_rank(CANN8, 9), 80012);
    assert_int_equal(of_rank(GENERIC, 32), 0);
    assert_int_equal(of_rank(GENERIC, 33), 80012);
    assert_int_equal(of_rank(DYNAMIC, SIZE_MAX), 80012);
}

static void dims_and_sizes(void **state)
{
    (void)state;
    assert_int_equal(tensor(DOCUMENTED, TENSOR(BIG)), 0);
    assert_int_equal(tensor(DOCUMENTED, TENSOR(BIG + 1)), 80002);
    assert_int_equal(tensor(DOCUMENTED, TENSOR(-1)), 80002);
    assert_int_equal(tensor(DOCUMENTED, TENSOR(BIG / 2, 2)), 0);
    assert_int_equal(tensor(DOCUMENTED, TENSOR(3, 715827883)), 80011);
    assert_string_equal(
        message(),
        "op: input 'p': shape has 2147483649 elements, expected at most 2147483648 (E80011)");
    assert_int_equal(tensor(DOCUMENTED, TENSOR(BIG, BIG, 4)), 80011);
    assert_int_equal(tensor(DOCUMENTED, TENSOR(BIG, BIG, BIG, 0)), 0);
    assert_int_equal(tensor(CANN8, TENSOR(INT64_MAX, INT64_MAX)), 0);
    assert_int_equal(tensor(CANN8, TENSOR(-1)), 80002);
    assert_int_equal(tensor(DYNAMIC, TENSOR(-2)), 0);
    assert_int_equal(tensor(DYNAMIC, TENSOR(-3)), 80002);
    assert_int_equal(tensor(GENERIC, TENSOR(INT64_MAX)), 0);
    assert_int_equal(tensor(GENERIC, TENSOR(BIG, BIG, 2)), 80011);
}

static void faults_come_in_order(void **state)
{
    (void)state;
    cop_range range = {2, 1};
    cop_tensor t = TENSOR(-1), good = TENSOR(1);
    t.shape = TENSOR(-3).shape;
    t.format = t.ori_format = COP_FORMAT_OTHER;
    t.dtype = COP_DTYPE_OTHER;
    assert_int_equal(tensor(DYNAMIC, t), 80004);
    t.range = (cop_range_list){&range, 0};
    assert_int_equal(tensor(DYNAMIC, t), 80002);
    t.shape = good.shape;
    assert_int_equal(tensor(DYNAMIC, t), 80021);
    t.range.size = 1;
    assert_int_equal(tensor(DYNAMIC, t), 80022);
    range.max = 2;
    assert_int_equal(tensor(DYNAMIC, t), 80015);
    t.format = COP_FORMAT_ND_RNN_BIAS;
    assert_int_equal(tensor(DYNAMIC, t), 80014);
    t.ori_format = COP_FORMAT_ND;
    assert_int_equal(tensor(DYNAMIC, t), 80008);
    t.dtype = COP_DTYPE_COMPLEX64;
    assert_int_equal(tensor(DYNAMIC, t), 0);
    assert_int_equal(tensor(GENERIC, (cop_tensor){.shape = COP_SCALAR_SHAPE}), 80004);
    assert_int_equal(
        tensor(GENERIC, (cop_tensor){.shape = COP_SCALAR_SHAPE, .dtype = COP_DTYPE_OTHER}), 0);
}

static int32_t real(double value)
{
    return code_of(cop_check_doubles_(&value, -1));
}

static void numbers_and_lists(void **state)
{
    (void)state;
    assert_int_equal(real(FLT_MAX) | real(-FLT_MAX) | real(INFINITY) | real(NAN), 0);
    assert_int_equal(real((double)FLT_MAX * (1 + DBL_EPSILON)), 80002);
    assert_int_equal(real(-DBL_MAX), 80002);
    assert_non_null(strstr(message(), "value is -1.79769313e+308,"));

    const uint64_t values[] = {INT64_MAX, (uint64_t)INT64_MAX + 1};
    assert_int_equal(cop_check_integers_(values, 1, COP_INTS(values)), 0);
    assert_int_equal(code_of(cop_check_integers_(values, 2, COP_INTS(values))), 80002);
    assert_int_equal(cop_last_error()->index, 1);
    assert_int_equal(code_of(cop_check_extent_(NULL, 1, true)), 80001);
    assert_int_equal(code_of(cop_check_extent_(values, -1, false)), 80002);
    assert_int_equal(cop_check_extent_(NULL, 0, true), 0);
}

/* The name ends where readable memory does. */
static void kernel_names(void **state)
{
    (void)state;
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *memory = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(memory + page, page, PROT_NONE), 0);
    char *name = memset(memory + page - 201, 'k', 201);
    assert_int_equal(code_of(cop_check_kernel_name_(DOCUMENTED, name)), 80002);
    name[0] = '-';
    assert_int_equal(code_of(cop_check_kernel_name_(DOCUMENTED, name)), 80002);
    name[200] = '\0';
    assert_int_equal(code_of(cop_check_kernel_name_(DOCUMENTED, name)), 80020);
    name[0] = '_';
    assert_int_equal(code_of(cop_check_kernel_name_(DOCUMENTED, name)), 0);
    assert_int_equal(code_of(cop_check_kernel_name_(DOCUMENTED, name + 200)), 80020);
    assert_int_equal(code_of(cop_check_kernel_name_(DOCUMENTED, NULL)), 80001);
    assert_int_equal(code_of(cop_check_kernel_name_(CANN8, NULL)), 0);
    munmap(memory, 2 * page);
}

static void names_and_values(void **state)
{
    (void)state;
    for (int value = 1; value <= COP_DTYPE_OTHER; value++)
        assert_int_equal(cop_dtype_from_name(cop_dtype_name((cop_dtype)value)), value);
    for (int value = 1; value <= COP_FORMAT_OTHER; value++)
        assert_int_equal(cop_format_from_name(cop_format_name((cop_format)value)), value);
    assert_null(cop_dtype_name(COP_DTYPE_ABSENT));
    assert_int_equal(
        cop_dtype_from_name("INT8") | cop_dtype_from_name("int") | cop_dtype_from_name(NULL), 0);
    assert_string_equal(cop_format_name(COP_FORMAT_C1HWNCOC0), "C1HWNCoC0");
}

static void long_names_leave_room_for_the_fault(void **state)
{
    char *name = memset(arena_alloc(*state, 1000), 'n', 999);
    cop_refuse_(cop_check_dims_(DOCUMENTED, NULL, 9, COP_HOLDS_(32)), name, name);
    assert_true(ends_with(cop_last_error()->message, "expected 0 to 8 (E80012)"));
}

/* Each handler is only ever given its own user pointer. */
static int first_user, second_user;
static _Thread_local bool saw_other_user;

static void first_handler(const cop_error *error, void *user)
{
    saw_other_user |= user != &first_user || error != cop_last_error();
}

static void second_handler(const cop_error *error, void *user)
{
    saw_other_user |= user != &second_user || error != cop_last_error();
}

static void *refuse_often(void *rank)
{
    bool is_right = cop_last_error()->code == 0;
    for (int i = 0; i < 20000; i++) {
        int fault = cop_check_dims_(DOCUMENTED, NULL, (ptrdiff_t)strlen(rank), COP_HOLDS_(32));
        is_right =
            is_right && cop_refuse_(fault, rank, "") == -80012 && cop_last_error()->op == rank;
    }
    return is_right && !saw_other_user ? rank : NULL;
}

static void each_thread_has_its_error(void **state)
{
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, refuse_often, format_string(*state, "%*s", 9 + i, ""));
    for (int i = 0; i < 20000; i++)
        cop_set_error_handler(i % 3 ? first_handler : second_handler,
                              i % 3 ? &first_user : &second_user);
    for (int i = 0; i < 2; i++) {
        void *result = NULL;
        pthread_join(threads[i], &result);
        assert_non_null(result);
    }
    cop_set_error_handler(NULL, NULL);
}

static void clause_arithmetic_is_exact(void **state)
{
    (void)state;
    int64_t result = 0;
    assert_true(cop_order_(-1, false, (int64_t)UINT64_MAX, true) < 0);
    assert_int_equal(cop_math_(&result, INT64_MAX, '+', 1), COP_OVERFLOWS_);
    assert_int_equal(cop_math_(&result, INT64_MIN, '/', -1), COP_OVERFLOWS_);
    assert_int_equal(cop_math_(&result, 1, '/', 0), COP_DIVIDES_BY_ZERO_);
    assert_int_equal(cop_math_(&result, INT64_MIN, '%', -1), 0);
    assert_int_equal(result, 0);
    assert_int_equal(cop_math_(&result, -1, '<', 63), 0);
    assert_int_equal(result, INT64_MIN);
    assert_int_equal(cop_truncate_(&result, (double)NAN), COP_BAD_CAST_);
}

static const cop_list_ *dims_of(Arena *arena, cop_int_list dims)
{
    cop_list_ *list = NEW(arena, cop_list_);
    cop_array_(list, dims.data, COP_INT_DIMS(dims.data), 0, (int64_t)dims.size);
    return list;
}

#define DIMS(...) dims_of(*state, (cop_int_list)COP_DIMS_(__VA_ARGS__))

static void a_dynamic_dim_excuses_no_other(void **state)
{
    cop_list_ both;
    int64_t product = 1;
    assert_int_equal(cop_broadcast_(&both, DIMS(-1, 3), DIMS(2, 4)), COP_NO_BROADCAST_);
    const cop_list_ *unknown = DIMS(-1, -1), *known = DIMS(5, 1);
    assert_int_equal(cop_broadcast_(&both, unknown, known), 0);
    assert_int_equal(cop_match_(&both, DIMS(5, 9)), COP_SKIPS_);
    assert_int_equal(cop_match_(&both, DIMS(6, 9)), COP_UNMET_);
    assert_int_equal(cop_product_(&product, DIMS(-1, 2)), COP_SKIPS_);
    assert_int_equal(cop_product_(&product, DIMS(-1, INT64_MAX, 3, 0)), 0);
    assert_int_equal(product, 0);
}

static void reals_are_shown_without_stdio(void **state)
{
    (void)state;
    cop_unmet_("%r %r %r %r %r", cop_say_real_, -0.015, cop_say_real_, 1200.0, cop_say_real_,
               2.5e20, cop_say_real_, 1e-7, cop_say_real_, (double)INFINITY);
    cop_refuse_(COP_FAULT_(CONDITION), "op", "");
    assert_string_equal(cop_last_error()->message, "op: -0.015 1200 2.5e+20 1e-7 inf (E80009)");
}

static void the_last_error_can_be_cleared(void **state)
{
    (void)state;
    assert_int_equal(of_rank(DOCUMENTED, 9), 80012);
    cop_clear_error();
    assert_int_equal(cop_last_error()->code, 0);
    assert_int_equal(cop_last_error()->index, -1);
    assert_string_equal(cop_last_error()->op, "");
    assert_string_equal(cop_last_error()->message, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(ranks),
                                       TEST(dims_and_sizes),
                                       TEST(faults_come_in_order),
                                       TEST(numbers_and_lists),
                                       TEST(kernel_names),
                                       TEST(names_and_values),
                                       TEST(long_names_leave_room_for_the_fault),
                                       TEST(clause_arithmetic_is_exact),
                                       TEST(a_dynamic_dim_excuses_no_other),
                                       TEST(reals_are_shown_without_stdio),
                                       TEST(the_last_error_can_be_cleared),
                                       TEST(each_thread_has_its_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
