// RUN: %lint %s -DCOP_AUTO_INJECT
#include <check_op_params.h>
typedef const char *text;
struct blob { int rank; };
struct params { int count; float scale; struct params *inner; union { int anonymous; }; };
enum { AXES = 4 };

// CHECK: :[[@LINE+2]]:47: [[ERROR]]: parameter 'mode' of 'a' has type 'text' (aka 'const char *'); REQUIRED_ATTR_INT expects an integer or an enum [op-params-type]
// CHECK: :[[@LINE+1]]:17: note: change the type, or this kind to one such as REQUIRED_ATTR_STR
CHECK_OP_PARAMS(REQUIRED_ATTR_INT) int a(text mode);
// CHECK-COUNT-4: :[[@LINE+2]]:{{.*}} REQUIRED_ATTR_INT expects
CHECK_OP_PARAMS(REQUIRED_ATTR_INT, REQUIRED_ATTR_INT, REQUIRED_ATTR_INT, REQUIRED_ATTR_INT)
int b(bool p, char q, cop_dtype r, cop_format s);
// CHECK: :[[@LINE+1]]:{{.*}} has type 'cop_tensor'; REQUIRED_INPUT expects a pointer to a tensor
CHECK_OP_PARAMS(REQUIRED_INPUT) int c(cop_tensor x);
// CHECK: :[[@LINE+2]]:{{.*}} REQUIRED_INPUT expects
// CHECK: note: if 'blob' is a tensor, say so with COP_TENSOR_LAYOUT
CHECK_OP_PARAMS(REQUIRED_INPUT) int d(const struct blob *x);
// CHECK: :[[@LINE+1]]:{{.*}} has type 'long double'
CHECK_OP_PARAMS(REQUIRED_ATTR_FLOAT) int e(long double x);
// CHECK: :[[@LINE+1]]:{{.*}} has no length; DYNAMIC_INPUT of type 'cop_tensor **' needs one
CHECK_OP_PARAMS(DYNAMIC_INPUT) int f(cop_tensor **xs);
// CHECK: :[[@LINE+1]]:{{.*}} has a length, but REQUIRED_INPUT of type 'cop_tensor *' takes none
CHECK_OP_PARAMS(REQUIRED_INPUT(length = 2)) int g(cop_tensor *xs);
// CHECK: :[[@LINE+1]]:{{.*}} has the length 'p->scale', which is 'float', expected an integer
CHECK_OP_PARAMS(DYNAMIC_INPUT(length = p->scale), UNCHECKED) int h(cop_tensor **xs, struct params *p);
// CHECK: :[[@LINE+1]]:{{.*}} which uses 'total', which is no field of 'struct params'
CHECK_OP_PARAMS(DYNAMIC_INPUT(length = p->total), UNCHECKED) int i(cop_tensor **xs, struct params *p);
// CHECK: :[[@LINE+1]]:{{.*}} which uses 'm', which is no parameter or constant
CHECK_OP_PARAMS(DYNAMIC_INPUT(length = m), UNCHECKED) int j(cop_tensor **xs, int n);
// CHECK: :[[@LINE+1]]:{{.*}} which is 'int *', expected an integer
CHECK_OP_PARAMS(DYNAMIC_INPUT(length = n), UNCHECKED) int k(cop_tensor **xs, int *n);

// Two kinds that are swapped are one fault.
// CHECK: :[[@LINE+2]]:{{.*}} parameter 'mode' of 'l'
// CHECK: note: the kinds are out of order
CHECK_OP_PARAMS(REQUIRED_ATTR_INT, REQUIRED_ATTR_STR) int l(const char *mode, int axis);

CHECK_OP_PARAMS(REQUIRED_ATTR_INT, OPTION_ATTR_INT, REQUIRED_ATTR_INT, REQUIRED_ATTR_LIST_INT, OPTION_ATTR_TYPE,
                REQUIRED_POINTER, REQUIRED_INPUT, REQUIRED_ATTR_LIST_LIST_INT(length = AXES))
int fine(uint8_t a, const volatile long *b, enum e { E } c, const int d[4], const cop_dtype *e,
         void f(void), const struct cop_tensor x[static 1], const cop_int_list *rows);
CHECK_OP_PARAMS(DYNAMIC_INPUT(length = (size_t)p->inner->count * 2 + p[1].anonymous), UNCHECKED,
                REQUIRED_ATTR_LIST_FLOAT(length = *n ? sizeof(int) : xs->shape.size), UNCHECKED)
int lengths(const cop_tensor *xs, struct params *p, const double *scales, const size_t *n);
typedef struct params params_t;
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = ((const params_t *)p)->count + ((struct params *)p)->count / sizeof *v), UNCHECKED)
int casts(const int *v, const void *p);

// A stub must be able to name what it uses.
void view(const struct params *p, cop_tensor *out, cop_scratch *scratch);
COP_TENSOR_TYPE(struct params, view);
// CHECK: :[[@LINE+1]]:{{.*}} parameter 'view' of 'hides_view' hides a name that a tensor type's layout or view needs
CHECK_OP_PARAMS(REQUIRED_INPUT) int hides_view(const struct params *view) { return 0; }
// CHECK: :[[@LINE+1]]:{{.*}} uses 'AXES', which a parameter of the definition hides
CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = AXES), UNCHECKED) int hides_length(const int *v, int n);
int hides_length(const int *v, int AXES) { return 0; }

CHECK_OP_PARAMS(REQUIRED_ATTR_LIST_INT(length = sizeof(L"a") + sizeof(void) + sizeof(struct { int a; }) + (unsigned const int)1))
int unusual_types(const int *v);
