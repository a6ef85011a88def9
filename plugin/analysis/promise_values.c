/* The expressions of clauses, as formulas. */
#include "analysis/condition.h"
#include "analysis/promises.h"
#include "analysis/substitution.h"
#include "analysis/summary.h"
#include "contract/sorts.h"

const Symbolic *clause_number(Promises *promises, int64_t value)
{
    return symbolic_constant(promises->algebra, value);
}

static const Symbolic *sum(Promises *promises, const Symbolic *left, Operator op,
                           const Symbolic *right)
{
    return symbolic_operation(promises->algebra, left, op, right, SCALAR_INT64);
}

const Condition *compared(Promises *promises, const Symbolic *left, Operator op,
                          const Symbolic *right)
{
    return symbolic_compare(promises->algebra, left, op, right, SCALAR_INT64);
}

/* It may depend on all that it names. */
static const Symbolic *unknown(Promises *promises, const Expr *expr)
{
    Mentions mentions = {0};
    Sources sources = {0};
    add_mentions(promises->unit->arena, expr, &mentions);
    EACH (symbol, mentions.symbols) {
        EACH (binder, (*symbol)->binders)
            PUSH(promises->unit->arena, mentions.subjects, *binder);
    }
    EACH (index, mentions.subjects) {
        Sources named =
            promises->subjects[*index] ? sources_behind(promises->subjects[*index]) : NO_SOURCES;
        const ParamContract *subject = subject_at(promises->contract, *index);
        const List *list = MAP_GET(&promises->runs, subject);
        sources_add(&sources, &named);
        sources_add(&sources, list ? &list->size->sources : &NO_SOURCES);
    }
    return symbolic_opaque(promises->algebra, sources);
}

static void stop_when(Promises *promises, const Condition **stop, const Condition *when)
{
    *stop = either(promises->algebra, both(promises->algebra, when, promises->reached), *stop);
}

/* The value of a pointer that the clause follows, or the address of a struct. */
static const Symbolic *followed(Promises *promises, const Expr *expr)
{
    const Symbolic *value = clause_value(promises, expr);
    const ParamContract *subject = subject_of(&promises->context, expr);
    bool is_optional = subject && subject->kind->presence == PRESENCE_OPTION &&
                       subject->kind->family != FAMILY_UNCHECKED;
    if (expr->type->category == TYPE_POINTER && base_of(value) == value &&
        (is_optional || !subject || subject->kind->family == FAMILY_UNCHECKED))
        stop_when(promises, is_optional ? &promises->skipped : &promises->fails,
                  compared(promises, value, OPERATOR_EQUAL, clause_number(promises, 0)));
    return value;
}

static const Symbolic *at_address(Promises *promises, const Symbolic *address, const Type *type)
{
    Scalar scalar = scalar_of(type);
    return scalar.category == TYPE_STRUCT ? address
                                          : symbolic_load(promises->algebra, address, scalar);
}

List shape_of(Promises *promises, const Type *type, const Symbolic *tensor)
{
    Layout *layout = NEW(promises->unit->arena, Layout);
    *layout = layout_at(promises->unit, type, tensor);
    List shape = {.size = layout->rank, .offset = clause_number(promises, 0), .shape = layout};
    for (int64_t i = 0; i < (layout->dims ? 1 : HIGHEST_RANK); i++) {
        const Symbolic *dim = dim_at(promises->algebra, layout, clause_number(promises, i));
        if (dim)
            sources_add(&shape.unknown, &dim->sources);
    }
    shape.size = shape.size ? shape.size : symbolic_opaque(promises->algebra, shape.unknown);
    return shape;
}

const Symbolic *list_item(Promises *promises, const List *list, const Symbolic *index)
{
    Algebra *algebra = promises->algebra;
    const Symbolic *item = NULL;
    index = sum(promises, list->offset, OPERATOR_ADD, index);
    if (list->shape)
        item = dim_at(algebra, list->shape, index);
    else if (list->address)
        item = at_address(promises,
                          symbolic_index(algebra, list->address, index, stride_of(list->element)),
                          list->element);
    else if (index->kind == SYMBOLIC_CONSTANT && (uint64_t)index->number < list->items.count)
        item = list->items.items[index->number];
    return item ? item : symbolic_opaque(algebra, list->unknown);
}

static const Symbolic *product_of(Promises *promises, const List *list)
{
    const Symbolic *product = clause_number(promises, 1);
    for (int64_t i = 0; i < HIGHEST_RANK; i++) {
        const Condition *has_it =
            compared(promises, clause_number(promises, i), OPERATOR_LESS, list->size);
        product = sum(promises, product, OPERATOR_MULTIPLY,
                      symbolic_choice(promises->algebra, has_it,
                                      list_item(promises, list, clause_number(promises, i)),
                                      clause_number(promises, 1)));
    }
    return product;
}

const Symbolic *member_of(Promises *promises, const Type *type, const Symbolic *tensor,
                          MemberId member)
{
    List shape = shape_of(promises, type, tensor);
    const Symbolic *value = member == MEMBER_DTYPE    ? shape.shape->dtype
                            : member == MEMBER_FORMAT ? shape.shape->format
                            : member == MEMBER_RANK   ? shape.size
                            : member == MEMBER_SIZE   ? product_of(promises, &shape)
                                                      : NULL;
    return value ? value : symbolic_opaque(promises->algebra, NO_SOURCES);
}

/* A negative index counts from the end. */
static const Symbolic *place_in(Promises *promises, const List *list, const Expr *index,
                                Operator to_size)
{
    const Symbolic *given = clause_value(promises, index), *zero = clause_number(promises, 0);
    const Symbolic *place =
        symbolic_choice(promises->algebra, compared(promises, given, OPERATOR_LESS, zero),
                        sum(promises, list->size, OPERATOR_ADD, given), given);
    const Condition *is_within =
        both(promises->algebra, compared(promises, place, OPERATOR_GREATER_EQUAL, zero),
             compared(promises, place, to_size, list->size));
    stop_when(promises, &promises->fails, negation(promises->algebra, is_within));
    return place;
}

static List list_in_memory(Promises *promises, const Type *type, const Symbolic *list)
{
    Algebra *algebra = promises->algebra;
    type = type->category == TYPE_POINTER ? type->target : type;
    const Field *data = field_named(promises->unit, type, "data"),
                *size = field_named(promises->unit, type, "size");
    if (!data || !size)
        return (List){0};
    return (List){.size = at_address(promises, symbolic_field(algebra, list, "size"), size->type),
                  .offset = clause_number(promises, 0),
                  .address =
                      at_address(promises, symbolic_field(algebra, list, "data"), data->type),
                  .element = data->type->target};
}

List list_of_subject(Promises *promises, size_t index)
{
    const ParamContract *subject = subject_at(promises->contract, index);
    if (!subject->fit.is_counted)
        return class_is_list(subject->fit.type_class)
                   ? list_in_memory(promises, subject->type, promises->subjects[index])
                   : (List){0};
    List *known = MAP_SLOT(promises->unit->arena, &promises->runs, subject, List);
    if (!known->size) {
        *known = (List){.size = symbolic_opaque(promises->algebra, NO_SOURCES),
                        .offset = clause_number(promises, 0),
                        .address = promises->subjects[index],
                        .element = subject->type->target};
        known->size = clause_value(promises, subject->length ? subject->length->value
                                                             : subject->computed_length);
    }
    return *known;
}

/* Only the rank of what a function gives is followed, and that only for two of them. */
static List list_from_builtin(Promises *promises, const Expr *call)
{
    List result = {.offset = clause_number(promises, 0),
                   .unknown = unknown(promises, call)->sources};
    OperationId operation = call->builtin->operation;
    if (operation != OPERATION_broadcast && operation != OPERATION_permute)
        return result;
    result.unknown = NO_SOURCES;
    EACH (argument, call->items) {
        List list = clause_list(promises, *argument);
        sources_add(&result.unknown,
                    &list_item(promises, &list, clause_number(promises, 0))->sources);
        if (result.size && operation == OPERATION_permute)
            stop_when(promises, &promises->fails,
                      compared(promises, result.size, OPERATOR_NOT_EQUAL, list.size));
        else
            result.size =
                result.size
                    ? symbolic_choice(promises->algebra,
                                      compared(promises, result.size, OPERATOR_LESS, list.size),
                                      list.size, result.size)
                    : list.size;
    }
    const Condition *is_accepted = doubt_about(promises->algebra, result.unknown);
    stop_when(promises, &promises->fails, negation(promises->algebra, is_accepted));
    return result;
}

static List list_from_items(Promises *promises, const Expr *expr)
{
    List result = {.size = clause_number(promises, 0), .offset = clause_number(promises, 0)};
    bool has_run = false;
    EACH (each, expr->items) {
        List run = (*each)->kind == EXPR_RUN ? clause_list(promises, (*each)->operand) : (List){0};
        const Symbolic *item = run.size ? list_item(promises, &run, clause_number(promises, 0))
                                        : clause_value(promises, *each);
        has_run = has_run || run.size;
        if (!has_run)
            PUSH(promises->unit->arena, result.items, item);
        sources_add(&result.unknown, &item->sources);
        result.size = sum(promises, result.size, OPERATOR_ADD,
                          run.size ? run.size : clause_number(promises, 1));
    }
    return result;
}

static List list_if_known(Promises *promises, const Expr *expr)
{
    const List *run = expr->kind == EXPR_SYMBOL ? MAP_GET(&promises->runs, expr->symbol) : NULL;
    switch (expr->kind) {
    case EXPR_SYMBOL: return run ? *run : (List){0};
    case EXPR_PARAM: followed(promises, expr); return list_of_subject(promises, expr->index);
    case EXPR_BUILTIN: return list_from_builtin(promises, expr);
    case EXPR_LIST: return list_from_items(promises, expr);
    case EXPR_FIELD:
    case EXPR_INDEX: return list_in_memory(promises, expr->type, followed(promises, expr));
    case EXPR_MEMBER:
        return expr->index == MEMBER_SHAPE
                   ? shape_of(promises, tensor_type(promises->unit, expr->operand->type),
                              followed(promises, expr->operand))
                   : (List){0};
    case EXPR_SLICE: {
        List list = clause_list(promises, expr->operand);
        const Symbolic *from = expr->lhs ? place_in(promises, &list, expr->lhs, OPERATOR_LESS_EQUAL)
                                         : clause_number(promises, 0);
        const Symbolic *to =
            expr->rhs ? place_in(promises, &list, expr->rhs, OPERATOR_LESS_EQUAL) : list.size;
        list.offset = sum(promises, list.offset, OPERATOR_ADD, from);
        list.size = sum(promises, to, OPERATOR_SUBTRACT, from);
        return list;
    }
    default: return (List){0};
    }
}

List clause_list(Promises *promises, const Expr *expr)
{
    List list = list_if_known(promises, expr_without_groups(expr));
    if (list.size)
        return list;
    const Symbolic *size = unknown(promises, expr);
    stop_when(promises, &promises->fails,
              negation(promises->algebra, doubt_about(promises->algebra, size->sources)));
    return (List){.size = size, .offset = clause_number(promises, 0), .unknown = size->sources};
}

static const Symbolic *value_when(Promises *promises, const Condition *when, const Expr *expr)
{
    const Condition *outer = promises->reached;
    promises->reached = both(promises->algebra, when, outer);
    const Symbolic *value = clause_value(promises, expr);
    promises->reached = outer;
    return value;
}

static const Symbolic *binary_value(Promises *promises, const Expr *expr)
{
    Algebra *algebra = promises->algebra;
    bool is_logical = expr->op == OPERATOR_AND || expr->op == OPERATOR_OR;
    bool is_exact =
        !is_real(expr->lhs) && !is_real(expr->rhs) && expr->lhs->type->category != TYPE_STRUCT &&
        expr->type->category != TYPE_POINTER && !(is_string(expr->lhs) && is_string(expr->rhs));
    if (!is_logical && !is_exact)
        return unknown(promises, expr);
    const Symbolic *left = clause_value(promises, expr->lhs);
    if (!is_logical)
        return sum(promises, left, expr->op, clause_value(promises, expr->rhs));
    const Condition *goes_on =
        compared(promises, left, expr->op == OPERATOR_AND ? OPERATOR_NOT_EQUAL : OPERATOR_EQUAL,
                 clause_number(promises, 0));
    const Symbolic *right = sum(promises, value_when(promises, goes_on, expr->rhs),
                                OPERATOR_NOT_EQUAL, clause_number(promises, 0));
    return symbolic_choice(algebra, goes_on, right,
                           clause_number(promises, expr->op == OPERATOR_OR));
}

static const Symbolic *unary_value(Promises *promises, const Expr *expr)
{
    switch (expr->op) {
    case OPERATOR_DEREFERENCE:
        return at_address(promises, followed(promises, expr->operand), expr->type);
    case OPERATOR_NOT:
        return sum(promises, clause_value(promises, expr->operand), OPERATOR_EQUAL,
                   clause_number(promises, 0));
    case OPERATOR_NEGATE:
        return sum(promises, clause_number(promises, 0), OPERATOR_SUBTRACT,
                   clause_value(promises, expr->operand));
    default: return unknown(promises, expr);
    }
}

static const Symbolic *element_value(Promises *promises, const Expr *expr)
{
    if (!element_type(&promises->context, expr->lhs))
        return at_address(promises,
                          symbolic_index(promises->algebra, followed(promises, expr->lhs),
                                         clause_value(promises, expr->rhs), stride_of(expr->type)),
                          expr->type);
    List list = clause_list(promises, expr->lhs);
    return list_item(promises, &list, place_in(promises, &list, expr->rhs, OPERATOR_LESS));
}

/* A predicate of the user's promises what its body tests. */
static const Symbolic *call_value(Promises *promises, const Expr *call)
{
    Function *definition = call->operand->kind == EXPR_GLOBAL && !call->is_overloaded
                               ? definition_of(unit_function(promises->unit, call->operand->name))
                               : NULL;
    const Summary *summary =
        definition && !definition->is_broken ? summary_of(promises->unit, definition) : NULL;
    if (!summary || !summary->result)
        return unknown(promises, call);
    Symbolics arguments = {0};
    EACH (argument, call->items) {
        const Symbolic *value = clause_value(promises, *argument);
        PUSH(promises->unit->arena, arguments, value);
    }
    Substitution by = {.algebra = promises->algebra, .arguments = &arguments};
    stop_when(promises, &promises->fails,
              negation(promises->algebra, substituted_condition(&by, summary->returns)));
    return substituted(&by, summary->result);
}

static const Symbolic *member_value(Promises *promises, const Expr *expr)
{
    if (element_type(&promises->context, expr->operand))
        return clause_list(promises, expr->operand).size;
    return member_of(promises, tensor_type(promises->unit, expr->operand->type),
                     followed(promises, expr->operand), (MemberId)expr->index);
}

static const Symbolic *value_if_known(Promises *promises, const Expr *expr)
{
    Algebra *algebra = promises->algebra;
    const Symbolic *const *dim =
        expr->kind == EXPR_SYMBOL ? MAP_GET(&promises->dims, expr->symbol) : NULL;
    switch (expr->kind) {
    case EXPR_PARAM: return promises->subjects[expr->index];
    case EXPR_NULL: return clause_number(promises, 0);
    case EXPR_SYMBOL: return dim ? *dim : NULL;
    case EXPR_GROUP: return clause_value(promises, expr->operand);
    case EXPR_MACRO: return expr->can_be_expanded ? clause_value(promises, expr->expansion) : NULL;
    case EXPR_UNARY: return unary_value(promises, expr);
    case EXPR_BINARY: return binary_value(promises, expr);
    case EXPR_FIELD:
        return at_address(promises,
                          symbolic_field(algebra, followed(promises, expr->operand), expr->name),
                          expr->type);
    case EXPR_INDEX: return element_value(promises, expr);
    case EXPR_CALL: return call_value(promises, expr);
    case EXPR_MEMBER:
        return expr->type->category == TYPE_STRUCT ? NULL : member_value(promises, expr);
    case EXPR_CAST:
        return expr->type->category == TYPE_POINTER
                   ? clause_value(promises, expr->operand)
                   : symbolic_conversion(algebra, clause_value(promises, expr->operand),
                                         scalar_of(expr->type));
    case EXPR_CONDITIONAL: {
        const Condition *test = symbolic_truth(algebra, clause_value(promises, expr->condition));
        return symbolic_choice(algebra, test, value_when(promises, test, expr->lhs),
                               value_when(promises, negation(algebra, test), expr->rhs));
    }
    default: return NULL;
    }
}

const Symbolic *clause_value(Promises *promises, const Expr *expr)
{
    cop_value_ constant = constant_of(expr);
    if (!constant.state && constant.layout != COP_AS_REAL_)
        return clause_number(promises,
                             constant.layout == COP_AS_HUGE_ ? INT64_MAX : constant.integer);
    const Symbolic *value = value_if_known(promises, expr);
    return value ? value : unknown(promises, expr);
}
