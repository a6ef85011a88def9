#include "analysis/flow/results.h"

#include "analysis/flow/constant.h"
#include "analysis/flow/convention.h"
#include "analysis/flow/names.h"

#define ERROR_WORDS "err error errors fail failed failure invalid bad einval efault"

/* From a function with such a name, false or NULL is an answer. */
#define QUERY_WORDS "is has can get find lookup null supports supported valid equal"

static bool is_named_with(Unit *unit, Node *constant, const char *words)
{
    Span span = node_bare(unit, constant)->span;
    return name_has(unit->arena, span_string(unit->arena, span_at(span.source, span.begin)), words);
}

bool is_written_like_error(Unit *unit, Node *constant)
{
    return is_named_with(unit, constant, ERROR_WORDS) &&
           !is_named_with(unit, constant, "no none ok success");
}

bool is_named_like_error(Unit *unit, Node *constant)
{
    return node_without_casts(constant)->kind == NODE_NAME && is_written_like_error(unit, constant);
}

static bool assigns(const Block *block)
{
    EACH (step, block->steps) {
        if (step->kind == STEP_EVALUATE && step->node->kind == NODE_ASSIGN)
            return true;
    }
    return false;
}

bool returns_error(Unit *unit, Function *definition, const Block *block, int64_t value)
{
    TypeCategory result = signature_of(unit, definition)->result->category;

    /* The last statement of a function usually returns its success. */
    const Node *last = LAST(body_of(unit, definition)->children);
    Value usual = last->kind == NODE_RETURN && last->value ? value_of(unit, last->value)
                                                           : (Value){.kind = VALUE_UNKNOWN};
    int64_t declared;
    bool is_declared = declared_failure(unit, definition, &declared);
    if (is_named_like_error(unit, block->node) || (is_declared && value == declared))
        return true;
    Convention convention =
        is_declared && declared == 0 ? FAILS_WITH_ZERO : convention_of(unit, definition);
    if (convention == FAILS_WITH_ZERO && result == TYPE_INTEGER)
        return value < 0 || (value == 0 && (!is_declared || declared == 0));
    if (value_is_number(usual) && (int64_t)usual.integer == value)
        return false;
    if (value_is_number(usual) && usual.integer == 0 && convention == FAILS_POSITIVE &&
        node_without_casts(block->node)->kind != NODE_NAME && !assigns(block))
        return true;
    if (result == TYPE_POINTER || result == TYPE_BOOL)
        return value == 0 && !name_has(unit->arena, definition->name, QUERY_WORDS);
    return value < 0 || is_named_with(unit, block->node, ERROR_WORDS " nullptr null false");
}
