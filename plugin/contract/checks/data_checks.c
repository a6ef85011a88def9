/* Lowers `align`, and the loop in which a bound reads a tensor's data. */
#include "contract/checks/lowering.h"
#include "contract/meaning/data.h"

void for_each_datum(Lowering *lowering, Expr *tensor, void (*add)(Lowering *, Expr *datum))
{
    Arena *arena = lowering->arena;
    size_t depth = tensor->kind == EXPR_ELEMENT;
    Branch *scope = open_scope(lowering);
    Number size = lower_integer(lowering, member_expr(lowering, tensor, MEMBER_SIZE));
    const Term *is_empty = term_binary(arena, size.term, OPERATOR_EQUAL, term_number(arena, 0));
    need(
        lowering,
        term_binary(arena, is_empty, OPERATOR_OR, term_is_set(arena, lower_data(lowering, tensor))),
        COP_FOLLOWS_NULL_);
    Branch *loop = open_loop(lowering, depth);
    add(lowering, new_expr(lowering, (Expr){.kind = EXPR_DATUM,
                                            .text = tensor->text,
                                            .lhs = tensor,
                                            .index = depth,
                                            .type = &INT_TYPE}));
    close_loop(lowering, loop, depth, size);
    const Message message = {.code = COP_ERROR_OUT_OF_RANGE,
                             .words = "expected data that can be read"};
    close_scope(lowering, scope, refusal_with(lowering, &message));
}

Number lower_datum(Lowering *lowering, const Expr *datum)
{
    Arena *arena = lowering->arena;
    uint64_t dtypes = possible_dtypes(lowering->unit, lowering->contract,
                                      subject_at(lowering->contract, lowering->subject));
    const Term *dtype =
        lower_integer(lowering, member_expr(lowering, datum->lhs, MEMBER_DTYPE)).term;
    Terms operands = terms_of(arena, lower_data(lowering, datum->lhs), dtype,
                              term_slot(arena, lowering->positions[datum->index]), NULL);
    Number number = number_in_slot(term_from(arena, (Term){.kind = TERM_HELPER,
                                                           .helper = HELPER_DATUM,
                                                           .type = &INT_TYPE,
                                                           .integer = (int64_t)dtypes,
                                                           .operands = operands}),
                                   INT64_MIN, INT64_MAX);
    if (dtypes & COP_BIT(COP_DTYPE_UINT64))
        number.is_huge =
            term_both(arena,
                      term_binary(arena, dtype, OPERATOR_EQUAL,
                                  term_word(arena, "COP_DTYPE_UINT64", COP_DTYPE_UINT64)),
                      term_binary(arena, number.term, OPERATOR_LESS, term_number(arena, 0)));
    return number;
}

void add_alignment(Lowering *lowering, Expr *owner)
{
    Arena *arena = lowering->arena;
    bool is_tensor = holds_tensors(subject_at(lowering->contract, lowering->subject));
    Expr *bytes = lowering->clause->value;
    Branch *scope = open_scope(lowering);
    const Term *pointer = (is_tensor ? lower_data : lower_followed)(lowering, owner);
    const Term *multiple = as_signed(lowering, fitted(lowering, lower_integer(lowering, bytes)));
    Message message = {.code = COP_ERROR_CONDITION,
                       .words = format_string(arena, "expected %s aligned to %s bytes",
                                              is_tensor ? "data that is" : "a pointer that is",
                                              shown_value(lowering, bytes, 'v')),
                       .values = {&bytes, 1, 1}};
    finish_clause(lowering, scope, term_helper(arena, HELPER_ALIGNED, pointer, multiple, NULL),
                  &message);
}
