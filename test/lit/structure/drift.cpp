// What the two readers once saw differently, and what a name means in its scope.
// RUN: echo 'rules: {op-params-missing-annotation: warning}' > .check-op-params.yaml
// RUN: %lint %s -DCOP_AUTO_INJECT -std=c++17
#include <check_op_params.h>

// CHECK: :[[@LINE+2]]:{{.*}} 'one_nonnull' looks like an op
// CHECK: inferred: CHECK_OP_PARAMS(REQUIRED_INPUT, OPTION_INPUT, REQUIRED_OUTPUT)
__attribute__((noinline)) int one_nonnull(const cop_tensor *a __attribute__((nonnull)), const cop_tensor *b, cop_tensor *y) { y->dtype = COP_DTYPE_INT8; return 0; }

CHECK_OP_PARAMS(KERNEL_NAME) int named(const char *kernel_name);
__attribute__((visibility("hidden"))) extern const char *const hidden = "a-b";
// CHECK: :[[@LINE+1]]:{{.*}} (E80020)
int by_constant() { return named(hidden); }
// CHECK: :[[@LINE+1]]:{{.*}} (E80020)
struct Converts { operator int() const { return named("1"); } };

namespace k { enum { AXES = 2 }; inline namespace v1 { constexpr int N = 1; } }
namespace other { constexpr int N = -1, ONLY_HERE = 1; }
namespace k {
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = N)) int own_scope(const int *v);
// CHECK: :[[@LINE+1]]:{{.*}} uses 'ONLY_HERE', which is no parameter or constant
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = ONLY_HERE)) int not_in_scope(const int *v);
}
namespace user {
using namespace k;
using other::ONLY_HERE;
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = AXES * ONLY_HERE)) int used(const int *v);
}
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = k::AXES * 2 + static_cast<int>(n) + __builtin_popcount(n)), UNCHECKED)
int qualified(const int *v, unsigned n);
// CHECK: :[[@LINE+1]]:{{.*}} has the length 'n ? 1', which ends where ':' is expected
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = n ? 1), UNCHECKED) int half(const int *v, int n);
// CHECK: :[[@LINE+1]]:{{.*}} uses 'LATER', which is no parameter or constant
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = LATER)) int early(const int *v) { return 0; }
enum { LATER };

void calls(const int *v)
{
    k::own_scope(v);
    // CHECK: :[[@LINE+1]]:{{.*}} list has length 2 and no data
    user::used(nullptr);
}
