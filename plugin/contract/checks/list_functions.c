/* Lowers the functions of the language, and lists that are written out. */
#include "contract/checks/lowering.h"
#include "contract/meaning/sorts.h"

static const Term *no_list(Lowering *lowering)
{
    return term_word(lowering->arena, "COP_NO_LIST", 0);
}

static const Term *list_argument(Lowering *lowering, const Expr *argument)
{
    return as_made(lowering, lower_list(lowering, argument));
}

static const Term *integer_argument(Lowering *lowering, const Expr *argument)
{
    return as_signed(lowering, fitted(lowering, lower_integer(lowering, argument)));
}

/* Puts a new temporary before the operands, and returns it. */
static const Term *result_of(Lowering *lowering, SlotKind kind, Operation operation, Terms operands)
{
    Arena *arena = lowering->arena;
    const Term *result = term_slot(arena, new_temporary(lowering, kind));
    Terms all = terms_of(arena, result, NULL);
    EACH (operand, operands)
        PUSH(arena, all, *operand);
    emit_operation(lowering, operation, all);
    return result;
}

/* Closes a branch whose skips are to skip nothing else. Returns when there was none, or NULL. */
static const Term *close_apart(Lowering *lowering, Branch *branch)
{
    Arena *arena = lowering->arena;
    const Term *has_run = NULL;
    if (are_skips(arena, &branch->checks, &has_run)) {
        close_branch(lowering, branch);
        return has_run;
    }
    has_run =
        may_skip(&branch->checks) ? term_slot(arena, new_temporary(lowering, SLOT_NUMBER)) : NULL;
    if (has_run)
        set(lowering, has_run, term_number(arena, 1));
    Checks body = close_branch(lowering, branch);
    if (has_run)
        set(lowering, has_run, term_number(arena, 0));
    emit(lowering, (GuardCheck){.kind = CHECK_SCOPE, .body = body});
    return has_run;
}

/* An item that is skipped is a dim that is not known. */
static const Term *with_item(Lowering *lowering, const Term *list, const Expr *item)
{
    Arena *arena = lowering->arena;
    if (item->kind == EXPR_RUN)
        return result_of(lowering, SLOT_LIST, OPERATION_EXTEND,
                         terms_of(arena, list, list_argument(lowering, item->operand), NULL));
    const Term *zero = term_number(arena, 0), *value = zero, *is_known = zero;
    if (item->kind != EXPR_ANY_DIM) {
        Branch *branch = open_branch(lowering, NULL);
        value = integer_argument(lowering, item);
        is_known = close_apart(lowering, branch);
        value = is_known ? term_choice(arena, is_known, value, zero) : value;
    }
    return result_of(
        lowering, SLOT_LIST, OPERATION_APPEND,
        terms_of(arena, list, value, is_known ? is_known : term_number(arena, 1), NULL));
}

static const Term *empty_list(Lowering *lowering)
{
    const Term *zero = term_number(lowering->arena, 0);
    return result_of(lowering, SLOT_LIST, OPERATION_ARRAY,
                     terms_of(lowering->arena, no_list(lowering), zero, zero, zero, NULL));
}

static const Term *lower_literal(Lowering *lowering, const Expr *literal)
{
    const Term *list = literal->items.count > 0 ? no_list(lowering) : empty_list(lowering);
    EACH (item, literal->items)
        list = with_item(lowering, list, *item);
    return list;
}

/* The parameter whose absence makes an operand absent: `bias` in `bias.shape[1:]`. */
static const Expr *optional_in(Lowering *lowering, const Expr *operand)
{
    operand = expr_without_groups(operand);
    if (operand->kind == EXPR_SLICE || operand->kind == EXPR_MEMBER)
        return optional_in(lowering, operand->operand);
    const ParamContract *owner = checked_owner(lowering, operand);
    return owner && (operand->kind == EXPR_PARAM ? may_be_absent(owner) : owner->is_nullable)
               ? operand
               : NULL;
}

/* When an operand of broadcast is there, or NULL. A run is absent with the tensors that bind it. */
static const Term *presence_of(Lowering *lowering, const Expr *operand)
{
    Arena *arena = lowering->arena;
    const Expr *optional = optional_in(lowering, operand), *bare = expr_without_groups(operand);
    if (optional)
        return term_is_set(arena, lower_term(lowering, optional));
    const Term *is_there = NULL;
    for (size_t i = 0; bare->kind == EXPR_SYMBOL && i < bare->symbol->binders.count; i++) {
        size_t index = bare->symbol->binders.items[i];
        const ParamContract *binder = subject_at(lowering->contract, index);
        if (!may_be_absent(binder) || binder->at)
            return NULL;
        const Term *is_set =
            term_is_set(arena, lower_term(lowering, subject_expr(lowering, index)));
        is_there = is_there ? term_binary(arena, is_there, OPERATOR_OR, is_set) : is_set;
    }
    return is_there;
}

/* An absent operand is a scalar, which changes nothing. With no other, there is no shape. */
static const Term *lower_broadcast(Lowering *lowering, const Expr *call)
{
    Arena *arena = lowering->arena;
    const Term *result = NULL, *has_any = NULL;
    bool has_sure = false;
    EACH (argument, call->items) {
        const Term *is_there = presence_of(lowering, *argument);
        const Term *shape = is_there ? empty_list(lowering) : list_argument(lowering, *argument);
        has_sure = has_sure || !is_there;
        if (is_there) {
            Branch *branch = open_branch(lowering, is_there);
            store_list(lowering, lower_list(lowering, *argument), shape->slot);
            emit_if(lowering, is_there, close_branch(lowering, branch), (Checks){0});
            has_any = has_any ? term_binary(arena, has_any, OPERATOR_OR, is_there) : is_there;
        }
        result = result ? result_of(lowering, SLOT_LIST, OPERATION_BROADCAST,
                                    terms_of(arena, result, shape, NULL))
                        : shape;
    }
    skip_unless(lowering, has_sure ? NULL : has_any);
    return result;
}

static const Term *lower_concat(Lowering *lowering, const Expr *call)
{
    Arena *arena = lowering->arena;
    Expr *tensors = call->items.items[0];
    Number count = lower_list(lowering, tensors).size;
    const Term *axis = integer_argument(lowering, call->items.items[1]);
    need(lowering, relation_of(lowering, count, OPERATOR_GREATER, constant_number(lowering, 0)),
         COP_NO_TENSORS_);
    Slot *room = new_temporary(lowering, SLOT_ROOM), *outer = lowering->positions[1],
         *counter = lowering->positions[1] = new_temporary(lowering, SLOT_NUMBER);
    Branch *branch = open_branch(lowering, NULL);
    const Expr element = {.kind = EXPR_ELEMENT,
                          .text = tensors->text,
                          .lhs = tensors,
                          .index = 1,
                          .type = element_type(&lowering->context, tensors)};
    const Term *shape = as_made(lowering, lower_shape(lowering, &element, false));
    emit_operation(
        lowering, OPERATION_CONCAT,
        terms_of(arena, term_from(arena, (Term){.kind = TERM_SLOT, .slot = room, .is_arrow = true}),
                 shape, axis, term_slot(arena, counter), NULL));
    lowering->positions[1] = outer;
    Checks body = close_branch(lowering, branch);
    emit(lowering,
         (GuardCheck){.kind = CHECK_FOR, .slot = counter, .term = count.term, .body = body});
    return term_slot(arena, room);
}

static Terms lower_arguments(Lowering *lowering, const Expr *call)
{
    Terms operands = {0};
    for (size_t i = 0; i < call->items.count; i++) {
        const Expr *argument = call->items.items[i];
        char wanted = builtin_param(call->builtin, i);
        const Term *operand = wanted == 'B'           ? lower_truth(lowering, argument)
                              : !is_integer(argument) ? list_argument(lowering, argument)
                              : wanted == 'E' ? with_item(lowering, no_list(lowering), argument)
                                              : integer_argument(lowering, argument);
        PUSH(lowering->arena, operands, operand);
    }
    if (builtin_param(call->builtin, call->items.count) == '1')
        PUSH(lowering->arena, operands, term_number(lowering->arena, 1));
    return operands;
}

static const Operation OPERATION_OF[] = {
    [BUILTIN_PERMUTE] = OPERATION_PERMUTE, [BUILTIN_REDUCE] = OPERATION_REDUCE,
    [BUILTIN_REPLACE] = OPERATION_REPLACE, [BUILTIN_WINDOW] = OPERATION_WINDOW,
    [BUILTIN_PRODUCT] = OPERATION_PRODUCT, [BUILTIN_SUM] = OPERATION_SUM,
    [BUILTIN_MIN] = OPERATION_LEAST,       [BUILTIN_MAX] = OPERATION_GREATEST};

List lower_list_function(Lowering *lowering, const Expr *call)
{
    const Term *list = call->kind == EXPR_LIST                  ? lower_literal(lowering, call)
                       : call->builtin->id == BUILTIN_BROADCAST ? lower_broadcast(lowering, call)
                       : call->builtin->id == BUILTIN_CONCAT
                           ? lower_concat(lowering, call)
                           : result_of(lowering, SLOT_LIST, OPERATION_OF[call->builtin->id],
                                       lower_arguments(lowering, call));
    return list_in_slot(lowering, list->slot);
}

/* Each side stands twice in a choice, so one that is no name is worked out first. */
static Number as_name(Lowering *lowering, Number number)
{
    enum { HEAVIEST_NAME = 4 };
    number = fitted(lowering, number);
    return number.term->weight <= HEAVIEST_NAME
               ? number
               : number_in_slot(stored(lowering, as_signed(lowering, number)), number.low,
                                number.high);
}

static Number lower_extreme(Lowering *lowering, const Expr *call)
{
    Operator wins = call->builtin->id == BUILTIN_MIN ? OPERATOR_LESS : OPERATOR_GREATER;
    Number best = lower_integer(lowering, call->items.items[0]);
    for (size_t i = 1; i < call->items.count; i++) {
        best = as_name(lowering, best);
        Number next = as_name(lowering, lower_integer(lowering, call->items.items[i]));
        best = chosen_number(lowering, relation_of(lowering, next, wins, best), next, best);
    }
    return best;
}

Number lower_number_function(Lowering *lowering, const Expr *call)
{
    BuiltinId id = call->builtin->id;
    if ((id == BUILTIN_MIN || id == BUILTIN_MAX) && call->items.count > 1)
        return lower_extreme(lowering, call);
    return number_in_slot(
        result_of(lowering, SLOT_NUMBER, OPERATION_OF[id], lower_arguments(lowering, call)),
        id == BUILTIN_WINDOW ? 1 : INT64_MIN, INT64_MAX);
}

Number product_of(Lowering *lowering, List list)
{
    return number_in_slot(result_of(lowering, SLOT_NUMBER, OPERATION_PRODUCT,
                                    terms_of(lowering->arena, as_made(lowering, list), NULL)),
                          0, INT64_MAX);
}
