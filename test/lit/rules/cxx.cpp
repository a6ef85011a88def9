// RUN: %lint %s -DCOP_AUTO_INJECT -std=c++14
#include <check_op_params.h>

namespace ops {
enum class Mode : unsigned char { Fast };
CHECK_OP_PARAMS(REQUIRED_INPUT, REQUIRED_ATTR_INT, REQUIRED_ATTR_LIST_INT)
int scale(const cop_tensor *x, Mode mode, const cop_int_list &axes) noexcept { return 0; }

// An overload is another op.
// CHECK: :[[@LINE+1]]:{{.*}} parameter 'x' of 'scale' has type 'float'
CHECK_OP_PARAMS(REQUIRED_INPUT) int scale(float x);
}

extern "C" {
// CHECK: :[[@LINE+1]]:{{.*}} 'folded' cannot be an op: it is declared with 'constexpr'
CHECK_OP_PARAMS(REQUIRED_ATTR_INT) constexpr int folded(int n) { return n; }
}

// CHECK: :[[@LINE+1]]:{{.*}} scale: input 'x': pointer is NULL
int caller() { return ops::scale(nullptr, ops::Mode::Fast, cop_int_list()); }

// CHECK: :[[@LINE+1]]:{{.*}} 'deduced' returns a reference or a deduced type
CHECK_OP_PARAMS() auto deduced() { return 0L; }
// CHECK: :[[@LINE+1]]:{{.*}} 'reference' returns a reference
CHECK_OP_PARAMS(UNCHECKED) int &reference(int &n) { return n; }
// CHECK: :[[@LINE+1]]:{{.*}} 'catches' cannot be an op: it is declared with 'try'
CHECK_OP_PARAMS() int catches() try { return 0; } catch (...) { return 1; }
