/* Lowers what a kind checks by itself: a pointer, a length, and a tensor against the profile. */
#include "contract/checks/lowering.h"
#include "contract/meaning/clauses.h"
#include "contract/meaning/sorts.h"

static const ParamContract *in_hand(const Lowering *lowering)
{
    return subject_at(lowering->contract, lowering->subject);
}

static GuardCheck *own(Lowering *lowering, OwnCheck check, Terms operands)
{
    return emit(lowering, (GuardCheck){.kind = CHECK_OWN, .own = check, .operands = operands});
}

/* Closes a scope that stops only where it finds its subject, or what a layout reads of it. */
static void close_own_scope(Lowering *lowering, Branch *scope, const char *words)
{
    const Message message = {.code = COP_ERROR_CONDITION, .words = words};
    close_scope(lowering, scope,
                may_fault(&scope->checks) ? refusal_with(lowering, &message) : NULL);
}

/* The rank that the subject's clauses ask for, or 0. */
static int64_t usual_rank(const ParamContract *subject)
{
    const Clause *shape = clause_of(subject, KEY_SHAPE), *rank = clause_of(subject, KEY_RANK);
    if (shape && shape->binds && !run_of(shape->value))
        return (int64_t)shape->value->items.count;
    return rank && rank->value->kind == EXPR_NUMBER ? (int64_t)rank->value->integer : 0;
}

/* Copies the axes that are set into an array, and lists them in the shorthand. */
static const Term *gather_axes(Lowering *lowering, const TensorLayout *layout, Shorthand *shorthand)
{
    Arena *arena = lowering->arena;
    size_t count = layout->axes.count;
    bool was_hidden = lowering->is_hidden, are_narrow = true;
    Terms dims = {0};
    unsigned unset = 0;
    for (size_t i = 0; i < count; i++) {
        unset |= (unsigned)is_unset_axis(in_hand(lowering)->unset, i, count) << i;
        Number dim = unset >> i & 1 ? constant_number(lowering, 1)
                                    : lower_integer(lowering, layout->axes.items[i]);
        are_narrow = are_narrow && dim.is_signed && !dim.is_int64 && dim.high <= INT32_MAX;
        PUSH(arena, dims, as_signed(lowering, dim));
    }
    bool is_brief = count > 0 && lowering->out->count == 0;
    lowering->is_hidden |= is_brief;
    Slot *slot = new_temporary(lowering, SLOT_AXES);
    lowering->is_hidden = was_hidden;
    slot->count = slot->count > count ? slot->count : count + (count == 0);
    const Term *array = term_from(
        arena, (Term){.kind = TERM_SLOT, .slot = slot, .type = type_pointer_to(arena, &INT_TYPE)});
    *shorthand = (Shorthand){
        !is_brief ? NULL
        : unset   ? "COP_SOME_AXES"
                  : "COP_AXES",
        terms_of(arena, term_word(arena, are_narrow ? "int32_t" : "int64_t", 0), NULL), NULL};
    if (unset)
        PUSH(arena, shorthand->arguments,
             term_word(arena, format_string(arena, "0x%xU", unset), unset));
    if (count == 0)
        set(lowering, term_index(arena, array, term_number(arena, 0)), term_number(arena, 1));
    for (size_t i = 0; i < count; i++) {
        set(lowering, term_index(arena, array, term_number(arena, (int64_t)i)), dims.items[i]);
        PUSH(arena, shorthand->arguments, dims.items[i]);
    }
    return array;
}

static void check_dims(Lowering *lowering, const TensorLayout *layout, const Term *shaped)
{
    Arena *arena = lowering->arena;
    const ParamContract *subject = in_hand(lowering);
    const Term *dims = layout->dims ? lower_term(lowering, layout->dims) : NULL;
    bool is_array = dims && layout->dims->type->array_size > 0;
    const Term *most = is_array
                           ? term_helper(arena, HELPER_COUNT, dims, NULL)
                           : term_number(arena, dims ? COP_MAX_RANK : (int64_t)layout->axes.count);
    const Term *rank = layout->rank ? lower_integer(lowering, layout->rank).term : most;
    const Term *usual = layout->rank ? term_number(arena, usual_rank(subject)) : most;
    bool is_whole =
        !(subject->unset.fields & COP_OTHER_DIMS_) && !subject->unset.front && !subject->unset.back;
    Shorthand shorthand = {.macro = !is_whole ? NULL : is_array ? "COP_DIMS" : "COP_DIMS_AT"};
    Branch *branch = open_branch(lowering, NULL);
    if (dims)
        shorthand.arguments = terms_of(arena, dims, rank, usual, NULL);
    else
        dims = gather_axes(lowering, layout, &shorthand);
    own(lowering, OWN_DIMS, terms_of(arena, dims, rank, most, NULL));
    const Term *hides = term_helper(arena, HELPER_HIDES_RANK, dims, rank, NULL);
    set(lowering, shaped, term_not(arena, term_helper(arena, HELPER_IF_DYNAMIC, hides, NULL)));
    Checks body = close_branch(lowering, branch);
    emit(lowering, (GuardCheck){.kind = CHECK_SCOPE, .body = body, .shorthand = shorthand});
}

static void check_layout(Lowering *lowering, Tensor tensor)
{
    Arena *arena = lowering->arena;
    const TensorLayout *layout = tensor.layout;
    const SubjectState *state = &lowering->subjects[lowering->subject];
    uint32_t unset = in_hand(lowering)->unset.fields;
    Outside outside = enter_layout(lowering, layout, tensor.pointer);
    lowering->is_vouched_for = false;
    if (!(unset & COP_FIELD_SHAPE))
        check_dims(lowering, layout, term_slot(arena, state->shaped));
    if (layout->format && !(unset & COP_FIELD_FORMAT))
        own(lowering, OWN_FORMAT,
            terms_of(arena, lower_integer(lowering, layout->format).term, NULL));
    if (!(unset & COP_FIELD_DTYPE)) {
        const Term *dtype = layout->dtype ? lower_integer(lowering, layout->dtype).term
                                          : term_word(arena, "COP_DTYPE_OTHER", COP_DTYPE_OTHER);
        own(lowering, OWN_DTYPE, terms_of(arena, dtype, NULL))->slot = state->dtype;
    }
    leave_layout(lowering, outside);
}

/* One tensor, which is the subject or an element of it. */
static void check_tensor(Lowering *lowering, const Term *value, const Type *type, bool may_be_null)
{
    Arena *arena = lowering->arena;
    Tensor tensor = tensor_at(lowering, value, type);
    if (may_be_null)
        skip_unless(lowering, term_is_set(arena, value));
    else if (tensor.layout && type->category == TYPE_POINTER)
        own(lowering, OWN_POINTER, terms_of(arena, value, NULL));
    if (tensor.layout)
        check_layout(lowering, tensor);
    else
        own(lowering, OWN_TENSOR,
            terms_of(arena, tensor.pointer, tensor.own ? adapter_of(lowering, tensor.own) : NULL,
                     NULL));
}

static void check_element(Lowering *lowering, Expr *element)
{
    Branch *scope = open_scope(lowering);
    check_tensor(lowering, lower_term(lowering, element), element->type,
                 in_hand(lowering)->is_nullable);
    close_own_scope(lowering, scope, "expected a tensor that can be read");
}

/* A length that C computes safely, and cheaply, stands in the stub wherever it is needed. */
static void check_length(Lowering *lowering, const Term *data)
{
    Arena *arena = lowering->arena;
    const ParamContract *subject = in_hand(lowering);
    SubjectState *state = &lowering->subjects[lowering->subject];
    Branch *scope = open_scope(lowering);
    lowering->needs_presence = subject->is_length_plain;
    Number length = lower_integer(lowering, subject->length);
    lowering->needs_presence = false;
    const Term *term = length.term;
    bool is_name = scope->checks.count == 0 && term->kind <= TERM_FIELD && term->weight <= 3 &&
                   !term->has_temporary && !(term->kind == TERM_MACRO && term->operands.count > 0);
    Message message = {.code = COP_ERROR_OUT_OF_RANGE,
                       .words = format_string(arena, "length %s is %%v, expected at least 0",
                                              shown_text(lowering, subject->length->text)),
                       .values = {&(Expr *){subject->length}, 1, 1}};
    if (is_name) {
        leave_scope(lowering, scope);
        own(lowering, OWN_EXTENT, terms_of(arena, data, term, NULL));
        state->size = number_within(as_signed(lowering, length), length.low > 0 ? length.low : 0,
                                    length.high);
        return;
    }
    const Term *slot =
        term_slot(arena, new_slot(lowering, SLOT_LENGTH, "length_of_",
                                  subject_name(lowering->contract, lowering->subject)));
    length = length.is_int64 ? fitted(lowering, length) : length;
    if (length.low < 0)
        need(lowering,
             relation_of(lowering, length, OPERATOR_GREATER_EQUAL, constant_number(lowering, 0)),
             COP_UNMET_);
    own(lowering, OWN_EXTENT, terms_of(arena, data, length.term, NULL));
    set(lowering, slot, as_signed(lowering, length));
    state->may_lack_size = may_skip(&scope->checks);
    finish_clause(lowering, scope, NULL, &message);
    state->size = number_in_slot(slot, 0, INT64_MAX);
}

/* Whether the runtime checks all of it in one call, as it does where there are no clauses. */
static bool is_usual(const ParamContract *subject)
{
    return subject->fit.type_class != CLASS_OWN_TENSOR && !has_unset(subject) &&
           !subject->is_nullable && !is_tensor_reference(subject->fit);
}

static void check_by_kind(Lowering *lowering, const Term *value)
{
    Arena *arena = lowering->arena;
    const ParamContract *subject = in_hand(lowering);
    if (subject->fit.is_counted) {
        if (may_be_absent(subject))
            skip_unless(lowering, term_is_set(arena, value));
        check_length(lowering, value);
    } else if (is_usual(subject)) {
        own(lowering, OWN_KIND, terms_of(arena, value, NULL));
    } else if (subject->kind->presence != PRESENCE_DYNAMIC) {
        check_tensor(lowering, value, subject->type, may_be_absent(subject));
    } else {
        if (subject->fit.pointers > 0)
            own(lowering, OWN_POINTER, terms_of(arena, value, NULL));
        own(lowering, OWN_EXTENT,
            terms_of(arena, term_field(lowering->unit, value, "data"),
                     term_field(lowering->unit, value, "size"), NULL));
    }
}

void add_own_checks(Lowering *lowering)
{
    Arena *arena = lowering->arena;
    const ParamContract *subject = in_hand(lowering);
    SubjectState *state = &lowering->subjects[lowering->subject];
    const char *name = subject_name(lowering->contract, lowering->subject);
    if (holds_tensors(subject) &&
        (subject->fit.type_class == CLASS_OWN_TENSOR || lowering->contract->has_clauses)) {
        state->shaped = new_slot(lowering, SLOT_OF_TENSOR, "shaped_", name);
        state->dtype = new_slot(lowering, SLOT_OF_TENSOR, "dtype_of_", name);
    }
    Branch *scope = open_scope(lowering);
    Expr *expr = subject_expr(lowering, lowering->subject);
    const Term *value = subject->at && is_integer(expr) && is_computed(lowering, subject->at)
                            ? fitted(lowering, lower_integer(lowering, expr)).term
                            : lower_term(lowering, expr);
    state->is_sure = subject->kind->presence == PRESENCE_REQUIRED && !may_skip(&scope->checks);
    check_by_kind(lowering, value);
    close_own_scope(lowering, scope,
                    subject->at ? format_string(arena, "expected it at %s",
                                                shown_text(lowering, subject->at->text))
                                : "expected a tensor that can be read");
    LAST(*lowering->out)->term = value;
    state->is_checked = true;
    if (!state->shaped || subject->kind->presence == PRESENCE_DYNAMIC ||
        layout_of(lowering->unit, subject->fit.element))
        return;

    /* plan.c drops this if no clause reads the shape. */
    scope = open_scope(lowering);
    lowering->is_conditional = true;
    Tensor tensor = tensor_at(lowering, lower_followed(lowering, expr), expr->type);
    set(lowering, term_slot(arena, state->shaped),
        term_not(arena, hides_rank(lowering, tensor, false)));
    if (!tensor.own)
        LAST(scope->checks)->shorthand = (Shorthand){
            "COP_SHAPED",
            terms_of(arena, term_field(lowering->unit, tensor.pointer, "shape"), NULL), NULL};
    state->shaping = close_scope(lowering, scope, NULL);
}

void add_checks_of_elements(Lowering *lowering)
{
    Arena *arena = lowering->arena;
    const ParamContract *subject = in_hand(lowering);
    bool is_dynamic = subject->kind->presence == PRESENCE_DYNAMIC;
    bool is_whole = is_usual(subject) && subject->fit.form != FORM_TENSOR_POINTER;
    if (is_whole ? !subject->fit.is_counted || subject->fit.form == FORM_VALUE : !is_dynamic)
        return;
    Branch *scope = open_scope(lowering);
    List list = lower_list(lowering, subject_expr(lowering, lowering->subject));
    if (is_whole)
        own(lowering, OWN_ELEMENTS, terms_of(arena, list.data, list.size.term, NULL));
    else
        own(lowering, OWN_NOT_EMPTY, terms_of(arena, list.size.term, NULL));
    close_scope(lowering, scope, NULL);
    if (!is_whole)
        for_each_element(lowering, check_element);
}
