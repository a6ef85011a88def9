/* The macros that the stubs of clauses are written in. Include <check_op_params.h>, not this file.
 * As in guard.h, every spelling stays valid. The functions that they join are in values.h. */
#ifndef COP_CLAUSES_H_
#define COP_CLAUSES_H_

/* clang-format off */

/* ---- Passes --------------------------------------------------------------------------------- */

/* Where speed counts, the items run twice. The quick pass gives up at a clause that fails and at
 * any rare value, so the compiler knows the state of each value and leaves only plain comparisons.
 * The exact pass runs only after that, and finds the words for the fault. */
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define COP_PASSES_(...)                                                                    \
    do {                                                                                    \
        int cop_has_passed_ = 0;                                                            \
        do { COP_BEGIN_PASS_(1) __VA_ARGS__; cop_has_passed_ = 1; } while (0);              \
        if (!cop_has_passed_) { COP_BEGIN_PASS_(0) cop_rarely_(); { __VA_ARGS__; } }        \
    } while (0)
#else
#define COP_PASSES_ COP_ONCE_
#endif
#define COP_BEGIN_PASS_(is_quick) enum { cop_is_quick_ = is_quick }; const char *cop_refused_ = COP_NULL_;
#define COP_GIVE_UP_IF_RARE_(value) if (cop_is_quick_ && cop_is_rare_(value)) { cop_refused_ = ""; }

/* ---- Items ---------------------------------------------------------------------------------- */

/* The first item of a stub that has any of the others. Under COP_DISABLE those are dead code, so
 * that what only a clause uses is still used. */
#ifdef COP_DISABLE
#define COP_LOCALS(all) COP_BEGIN_PASS_(0) COP_LOCALS_(all); (void)cop_refused_
#define COP_STEP_(...) (void)0; if (0) { __VA_ARGS__ } (void)0
#else
#define COP_LOCALS(all) ~, COP_PASSES_, COP_LOCALS_(all)
#define COP_STEP_(...)                                                                      \
    (void)0; if (!cop_refused_) { __VA_ARGS__ if (cop_is_quick_ && cop_refused_) { break; } } (void)0
#endif
#define COP_LOCALS_(all) int64_t cop_index_ = -1; all (void)cop_index_
#define COP_VALUE(name) cop_value_ name = cop_skip_();
#define COP_BUFFER(name) cop_buffer_ name;
#define COP_ROOM(name) cop_room_ name;

#define COP_SET(local, value) COP_STEP_(local = (value); COP_GIVE_UP_IF_RARE_(local))
#define COP_BIND(symbol, tensor, value)                                                     \
    COP_STEP_(symbol = cop_bind_(symbol, value, #tensor); COP_GIVE_UP_IF_RARE_(symbol))

/* A clause of the parameter `name`, with the message and its values for cop_unmet_. */
#define COP_REQUIRE(kind, name, code, condition, ...)                                       \
    COP_STEP_(COP_VERDICT_(COP_KIND_##kind##_, #name, COP_ERROR_##code, condition, __VA_ARGS__))

/* The same, where the message has just the two values that are compared. */
#define COP_COMPARE(kind, name, code, sort, found, relation, wanted, message)               \
    COP_STEP_(const cop_value_ cop_found_ = (found);                                        \
              const cop_value_ cop_wanted_ = (wanted);                                      \
              COP_VERDICT_(COP_KIND_##kind##_, #name, COP_ERROR_##code,                     \
                           cop_compare_##sort##_(cop_found_, relation, cop_wanted_),        \
                           message, cop_found_, cop_wanted_))

/* A `where` after the kinds. */
#define COP_WHERE(condition, ...)                                                           \
    COP_STEP_(COP_VERDICT_(COP_NO_KIND_, "", COP_ERROR_CONDITION, condition, __VA_ARGS__))

#define COP_VERDICT_(kind, text, code, condition, ...)                                      \
    const cop_value_ cop_verdict_ = (condition);                                            \
    if (cop_fails_(cop_verdict_)) {                                                         \
        if (!cop_is_quick_) { COP_UNMET_(kind, code, __VA_ARGS__, cop_skip_()) }            \
        cop_refused_ = (text);                                                              \
    }
#define COP_UNMET_(kind, code, message, ...)                                                \
    const cop_value_ cop_shown_[] = {cop_verdict_, __VA_ARGS__};                            \
    cop_unmet_(kind, code, cop_index_, cop_shown_, message, cop_shown_ + 1);

/* An item for each element of a list, and within that for each of a row. */
#define COP_EACH(list, ...)                                                                 \
    COP_STEP_(COP_LOOP_(cop_index_, cop_all_, list, __VA_ARGS__) cop_index_ = -1;)
#define COP_EACH_IN_ROW(list, ...)                                                          \
    COP_STEP_(int64_t cop_column_; COP_LOOP_(cop_column_, cop_row_, list, __VA_ARGS__))
#define COP_LOOP_(index, all, list, ...)                                                    \
    const cop_value_ all = (list);                                                          \
    for (index = 0; !cop_refused_ && !all.state && index < all.integer; index++) { __VA_ARGS__; }

/* An item of guard.h about an expression, which the error calls `name`. It runs if `steps` hold. */
#define COP_NAMED(name, steps, ...)                                                         \
    COP_STEP_(if (steps) { __VA_ARGS__; } if (cop_refused_) { cop_refused_ = #name; })

/* The kind's own checks of a tensor that has parts that are unset, or may be a NULL element. */
#define COP_PARTLY(kind, name, adapter, tensor, fields, front, back)                        \
    COP_STEP_(COP_TRY_(#name, cop_check_partly_(COP_LIMITS_, COP_KIND_##kind##_, cop_index_, \
                                                adapter, tensor, fields, front, back)))

/* ---- Values of C expressions ---------------------------------------------------------------- */

#define COP_INTEGER(value) cop_bits_(COP_CAST_(uint64_t, value), COP_IS_UNSIGNED_(value))
#define COP_WIDE_INTEGER(value)                                                             \
    ((value) >> 63 == 0 || (value) >> 63 == ~((value) & 0) ? cop_int_(COP_CAST_(int64_t, value)) \
                                                           : cop_fail_(COP_OVERFLOWS_, 0, 0))
#define COP_REAL(value) cop_double_(COP_CAST_(double, value))
#define COP_NO_ADAPTER COP_NULL_
#define COP_TEXT(pointer) cop_make_(COP_FINE_, COP_AS_TEXT_, 0, 0, pointer)
#define COP_POINTER(pointer) cop_make_(COP_FINE_, COP_AS_POINTER_, 0, 0, pointer)
#define COP_HANDLE(handle) cop_make_(COP_FINE_, COP_AS_HANDLE_, 0, 0, handle)
#define COP_IS_SET(pointer) cop_is_set_(COP_CAST_(const volatile void *, pointer))
#define COP_INT64S(pointer) cop_make_(COP_FINE_, COP_AS_INT64S_, 0, 0, pointer)

/* `layout` is UNSIGNEDS, OBJECTS, POINTERS or HANDLES. */
#define COP_ELEMENTS(layout, pointer) COP_ELEMENTS_(COP_AS_##layout##_, pointer)
#define COP_INTEGERS(pointer)                                                               \
    COP_ELEMENTS_(COP_IS_UNSIGNED_(*(pointer)) ? COP_AS_UNSIGNEDS_ : COP_AS_SIGNEDS_, pointer)
#define COP_ELEMENTS_(layout, pointer)                                                      \
    cop_make_(COP_FINE_, layout, 0, COP_CAST_(int64_t, sizeof *(pointer)),                  \
              COP_CAST_(const volatile void *, pointer))

/* ---- The order of evaluation ---------------------------------------------------------------- */

/* `steps` are some of the next three, joined by &&. They make it safe to evaluate `value`. */
#define COP_AFTER(stop, steps, value) ((steps) ? (value) : stop)
#define COP_LET(stop, temporary, value) cop_let_(&stop, &temporary, value)
#define COP_GIVEN(stop, pointer) cop_needs_(&stop, COP_CAST_(const volatile void *, pointer), COP_SKIPPED_)
#define COP_FOLLOW(stop, pointer) cop_needs_(&stop, COP_CAST_(const volatile void *, pointer), COP_FOLLOWS_NULL_)

#define COP_AND(left, a, b) (COP_LET(left, left, a) && left.integer ? b : left)
#define COP_OR(left, a, b) (COP_LET(left, left, a) && !left.integer ? b : left)
#define COP_IF(test, condition, a, b) (!COP_LET(test, test, condition) ? test : test.integer ? a : b)
#define COP_WRAP(whole, type, value)                                                        \
    (COP_LET(whole, whole, value) ? COP_INTEGER(COP_CAST_(type, whole.integer)) : whole)
#define COP_FIT(whole, type, value)                                                         \
    (COP_LET(whole, whole, value) ? cop_kept_(whole, COP_INTEGER(COP_CAST_(type, whole.integer))) : whole)

/* clang-format on */

#endif
