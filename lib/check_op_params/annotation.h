/* What users declare: CHECK_OP_PARAMS, COP_FAILURE_VALUE, COP_TENSOR_LAYOUT and COP_TENSOR_TYPE.
 * Include <check_op_params.h>, not this file.
 *
 * Each leaves a marker, an `annotate` attribute, but only while a front end defines COP_READER_:
 * the attribute would keep unused static functions alive, and GCC warns about it. */
#ifndef COP_ANNOTATION_H_
#define COP_ANNOTATION_H_

/* The compiler plugin defines COP_READER_ when it meets this pragma. A pragma also works under -E,
 * so a compiler cache sees a new annotation as a change. */
#if defined(__clang__) && !defined(COP_READER_)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunknown-pragmas"
#pragma cop_reader
#pragma clang diagnostic pop
#endif

#ifdef COP_READER_
#define COP_MARK_(text) __attribute__((__annotate__("cop:" text)))
#else
#define COP_MARK_(text)
#endif

/* COP_AUTO_INJECT promises that the compile adds the guards. The launcher defines COP_INJECTS_
 * when it sees the first of these. The second fails only a compile that makes code. */
#if defined(COP_AUTO_INJECT) && !defined(COP_DISABLE)
#if defined(COP_READER_)
struct cop_auto_inject_;
#elif !defined(COP_INJECTS_) && defined(__GNUC__)
__asm__(".error \"COP_AUTO_INJECT is defined, but nothing injects guards: compile through "
        "check-op-params cc, or with -fplugin=CheckOpParams.so\"");
#endif
#endif

/* A declaration that may be repeated and declares nothing of use. */
#define COP_MARKER_(text) struct COP_MARK_(text) cop_marker_

#define COP_STRING_(...) #__VA_ARGS__

/* Stands before a function's prototype, its definition or both, with one kind per parameter.
 * The kinds are recorded twice: as written they survive a user's macro called KERNEL_NAME, and
 * expanded they open a user's macro for a list of kinds. */
#define CHECK_OP_PARAMS(...) COP_MARK_("op:" #__VA_ARGS__ "\n" COP_STRING_(__VA_ARGS__))

/* COP_FAILURE_VALUE(type, expression); makes later ops that return `type` return `expression` when
 * they refuse a call. Its marker is on a parameter of a pointer's type, since a declaration that is
 * repeated would inherit every earlier one. The other parameter shows that `type` is one. */
#ifdef COP_READER_
#define COP_FAILURE_VALUE(type, ...)                                                               \
    extern void (*cop_marks_its_parameter_)(                                                       \
        int COP_MARK_("failure:" COP_STRING_(type) "\n" #__VA_ARGS__                               \
                                                   "\n" COP_STRING_(__VA_ARGS__)),                 \
        char[sizeof(type *)])
#else
#define COP_FAILURE_VALUE(type, ...) struct cop_marker_
#endif

#ifdef __GNUC__
#define COP_UNUSED_ __attribute__((__unused__))
#else
#define COP_UNUSED_
#endif

/* COP_TENSOR_LAYOUT(T, shape = ..., dtype = ..., format = ..., data = ...); makes your own struct T
 * a tensor type. In the values, `self` points to the tensor. The marker is on a parameter, whose
 * type is then known; the line keeps one header's declarations apart from each other. */
#ifdef COP_READER_
#define COP_TENSOR_LAYOUT(T, ...)                                                                  \
    extern char COP_JOIN_(cop_layout_, __LINE__)[sizeof(void (*)(T const *cop_self_ COP_MARK_(     \
        "layout:" #__VA_ARGS__ "\n" COP_STRING_(__VA_ARGS__))))] COP_UNUSED_
#define COP_JOIN_(a, b) COP_JOIN_NOW_(a, b)
#define COP_JOIN_NOW_(a, b) a##b
#else
#define COP_TENSOR_LAYOUT(T, ...) struct cop_marker_
#endif

/* COP_TENSOR_TYPE(T, view); does the same for what a layout cannot say, such as a handle. Before
 * it, declare
 *
 *     void view(const T *tensor, cop_tensor *out, cop_scratch *scratch);
 *
 * which fills the zeroed `out`. `tensor` is never NULL. The runtime calls it through the function
 * here. */
#define COP_TENSOR_TYPE(T, view)                                                                   \
    typedef T cop_type_##view##_ COP_MARK_("tensor:" #view);                                       \
    COP_UNUSED_ static inline void cop_use_##view##_(const void *cop_of_, cop_tensor *cop_out_,    \
                                                     cop_scratch *cop_room_for_)                   \
    {                                                                                              \
        view(COP_CAST_(const cop_type_##view##_ *, cop_of_), cop_out_, cop_room_for_);             \
    }                                                                                              \
    struct cop_marker_

#endif
