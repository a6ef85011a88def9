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

static int32_t tensor(const cop_profile *profile, cop_tensor value)
{
    return cop_check_tensor_(profile, COP_KIND_REQUIRED_INPUT_, &value);
}

static int32_t of_rank(const cop_profile *profile, size_t rank)
{
    static const int64_t ZEROS[COP_MAX_RANK];
    return tensor(profile, cop_make_tensor(COP_DTYPE_INT8, COP_FORMAT_ND, ZEROS, rank));
}

static const char *message(void)
{
    cop_refuse_("op", "p");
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
    return cop_check_value_(DOCUMENTED, COP_KIND_REQUIRED_ATTR_FLOAT_, COP_ELEMENT_DOUBLE_, &value);
}

static void numbers_and_lists(void **state)
{
    (void)state;
    assert_int_equal(real(FLT_MAX) | real(-FLT_MAX) | real(INFINITY) | real(NAN), 0);
    assert_int_equal(real((double)FLT_MAX * (1 + DBL_EPSILON)), 80002);
    assert_int_equal(real(-DBL_MAX), 80002);
    assert_non_null(strstr(message(), "value is -1.79769313e+308,"));

    const uint64_t values[] = {INT64_MAX, (uint64_t)INT64_MAX + 1};
    const cop_kind_ kind = COP_KIND_REQUIRED_ATTR_LIST_INT_, list = COP_KIND_DYNAMIC_INPUT_;
    assert_int_equal(cop_check_array_(DOCUMENTED, kind, COP_ELEMENT_UINT64_, values, 1, true), 0);
    assert_int_equal(cop_check_array_(DOCUMENTED, kind, COP_ELEMENT_UINT64_, values, 2, true),
                     80002);
    assert_int_equal(cop_last_error()->index, 1);
    assert_int_equal(cop_check_array_(DOCUMENTED, kind, COP_ELEMENT_ANY_, NULL, 1, true), 80001);
    assert_int_equal(cop_check_array_(DOCUMENTED, list, COP_ELEMENT_TENSOR_, NULL, 0, true), 0);
    assert_int_equal(cop_check_array_(CANN8, list, COP_ELEMENT_TENSOR_, NULL, 0, true), 80001);
}

/* The name ends where readable memory does. */
static void kernel_names(void **state)
{
    (void)state;
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *memory = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(memory + page, page, PROT_NONE), 0);
    char *name = memset(memory + page - 201, 'k', 201);
    assert_int_equal(cop_check_kernel_name_(DOCUMENTED, name), 80002);
    name[0] = '-';
    assert_int_equal(cop_check_kernel_name_(DOCUMENTED, name), 80002);
    name[200] = '\0';
    assert_int_equal(cop_check_kernel_name_(DOCUMENTED, name), 80020);
    name[0] = '_';
    assert_int_equal(cop_check_kernel_name_(DOCUMENTED, name), 0);
    assert_int_equal(cop_check_kernel_name_(DOCUMENTED, name + 200), 80020);
    assert_int_equal(cop_check_kernel_name_(DOCUMENTED, NULL), 80001);
    assert_int_equal(cop_check_kernel_name_(CANN8, NULL), 0);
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
    assert_int_equal(of_rank(DOCUMENTED, 9), 80012);
    cop_refuse_(name, name);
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
        of_rank(DOCUMENTED, strlen(rank));
        is_right = is_right && cop_refuse_("op", rank) == 80012 && cop_last_error()->param == rank;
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
    const cop_value_ most = cop_bits_(UINT64_MAX, true), least = cop_int_(INT64_MIN);
    assert_true(cop_compare_integers_(cop_int_(-1), COP_LESS_, most).integer);
    assert_int_equal(cop_math_(most, '&', cop_int_(-2)).layout, COP_AS_HUGE_);
    assert_int_equal(cop_math_(most, '-', cop_int_(1)).state, COP_OVERFLOWS_);
    assert_int_equal(cop_math_(least, '/', cop_int_(-1)).state, COP_OVERFLOWS_);
    assert_int_equal(cop_math_(least, '%', cop_int_(-1)).state, COP_FINE_);
    assert_int_equal(cop_math_(cop_int_(-1), '<', cop_int_(63)).integer, INT64_MIN);
    assert_int_equal(cop_math_(cop_skip_(), '/', cop_int_(0)).state, COP_SKIPPED_);
    assert_int_equal(cop_truncate_(cop_double_((double)NAN)).state, COP_BAD_CAST_);
}

#define DIMS(...) cop_dims_(&cop_profile_cann8_dynamic, (cop_int_list)COP_DIMS_(__VA_ARGS__), 0)

static void a_dynamic_dim_excuses_no_other(void **state)
{
    (void)state;
    cop_buffer_ buffer;
    assert_int_equal(cop_broadcast_(&buffer, DIMS(-1, 3), DIMS(2, 4)).state, COP_NO_BROADCAST_);
    cop_value_ both = cop_broadcast_(&buffer, DIMS(-1, -1), DIMS(5, 1));
    assert_false(cop_fails_(cop_compare_shapes_(both, COP_EQUAL_, DIMS(5, 9))));
    assert_true(cop_fails_(cop_compare_shapes_(both, COP_EQUAL_, DIMS(6, 9))));
    assert_int_equal(cop_product_(DIMS(-1, 2)).state, COP_SKIPPED_);
    assert_int_equal(cop_product_(DIMS(-1, INT64_MAX, 3, 0)).state, COP_FINE_);
    assert_int_equal(cop_size_(DIMS(-2)).state, COP_SKIPPED_);
}

static void reals_are_shown_without_stdio(void **state)
{
    (void)state;
    const cop_value_ verdict = cop_int_(0),
                     values[] = {cop_double_(-0.015), cop_double_(1200), cop_double_(2.5e20),
                                 cop_double_(1e-7), cop_double_((double)INFINITY)};
    cop_unmet_(COP_NO_KIND_, COP_ERROR_CONDITION, -1, &verdict, "%v %v %v %v %v", values);
    cop_refuse_("op", "");
    assert_string_equal(cop_last_error()->message, "op: -0.015 1200 2.5e+20 1e-7 inf (E80009)");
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
                                       TEST(each_thread_has_its_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
