// RUN: %lint %s
// RUN: check-op-params check %s -- -DCOP_AUTO_INJECT | count 0
#include <check_op_params.h>
#define ONE CHECK_OP_PARAMS(REQUIRED_INPUT)
#define DEFINE(name) ONE int name(const cop_tensor *x) { return 0; }
ONE int known(const cop_tensor *x);

#ifdef HAVE_VECTORS
// CHECK: :[[@LINE+1]]:48: warning: op 'own' has no stub, in an #if branch that these flags skip{{.*}} [op-params-inactive-op]
CHECK_OP_PARAMS(REQUIRED_INPUT) static API int own(const cop_tensor *x) { return 0; }
// CHECK: :[[@LINE+1]]:5: warning: op 'known' has no stub
int known(const cop_tensor *x) { return 0; }
// CHECK: :[[@LINE+1]]:1: warning: op 'DEFINE' has no stub
DEFINE(made)

ONE int only_declared(const cop_tensor *x);
ONE int stubbed(const cop_tensor *x) { COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor), COP_ELSE_RETURN_CODE); }
int caller(void) { if (known(0)) { return 1; } return 0; }
#endif

#if 0
ONE int commented_out(const cop_tensor *x) { return 0; }
#endif

ONE
#ifdef HAVE_VECTORS
// CHECK: :[[@LINE+1]]:5: warning: op 'before_if' has no stub
int before_if(const cop_tensor *x) { return 1; }
#else
int before_if(const cop_tensor *x) { COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor), COP_ELSE_RETURN_CODE); return 0; }
#endif

ONE int two_bodies(const cop_tensor *x)
#ifdef HAVE_VECTORS
// CHECK: :[[@LINE+1]]:1: warning: op 'two_bodies' has no stub
{ return 1; }
#else
{ COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor), COP_ELSE_RETURN_CODE); return 0; }
#endif

// Its stub is not stale just because these flags skip its annotation.
#ifdef HAVE_VECTORS
ONE
#endif
int sometimes(const cop_tensor *x) { COP_GUARD(COP_ARG(REQUIRED_INPUT, x, tensor), COP_ELSE_RETURN_CODE); return 0; }
