/* What the code says that the types do not: what is behind a pointer to void, and which strings
 * and reals mean something to the op. */
#include <string.h>

#include "fuzz/plan/blueprint.h"

enum { MOST_FUNCTIONS = 32, MOST_LITERALS = 16 };

typedef struct {
    Blueprint *blueprint;
    VEC(Function *) functions; /* the op, and then what it calls */
    size_t current;
} Gatherer;

static void add_literal(Blueprint *blueprint, const char *text)
{
    if (blueprint->literals.count < MOST_LITERALS && !has_string(&blueprint->literals, text))
        PUSH(blueprint->arena, blueprint->literals, text);
}

/* The first that is met counts, but a struct says more than a number. */
static void note_cast(Blueprint *blueprint, const char *name, const Type *from, const Type *to)
{
    if (!name || !from || !to || from->category != TYPE_POINTER || to->category != TYPE_POINTER ||
        from->target->category != TYPE_VOID || to->target->category == TYPE_VOID)
        return;
    const Type **known =
        map_slot(blueprint->arena, &blueprint->casts, name, strlen(name), sizeof to);
    if (!*known || (type_is_arithmetic(*known) && !type_is_arithmetic(to->target)))
        *known = to->target;
}

const Type *cast_of(const Blueprint *blueprint, const char *name)
{
    const Type **known = map_get(&blueprint->casts, name);
    return known ? *known : NULL;
}

static void read_expression(Blueprint *blueprint, const Expr *expr)
{
    if (!expr)
        return;
    const Expr *operand = expr->operand;
    while (operand && operand->kind == EXPR_GROUP)
        operand = operand->operand;
    if (expr->kind == EXPR_CAST && operand && operand->kind == EXPR_FIELD)
        note_cast(blueprint, operand->name, operand->type, expr->type);
    if (expr->kind == EXPR_CAST && operand && operand->kind == EXPR_PARAM)
        note_cast(blueprint, subject_name(blueprint->contract, operand->index), operand->type,
                  expr->type);
    const Expr *parts[] = {expr->operand, expr->condition, expr->lhs, expr->rhs, expr->expansion};
    for (size_t i = 0; i < COUNT(parts); i++)
        read_expression(blueprint, parts[i]);
    EACH (item, expr->items)
        read_expression(blueprint, *item);
}

static void read_clauses(Blueprint *blueprint, const Clauses *clauses, bool has_reals)
{
    EACH (clause, *clauses) {
        read_expression(blueprint, clause->value);
        Lexer lexer = lexer_of(clause->argument->expanded);
        for (Token token = lexer_next(&lexer); token.kind != TOKEN_END;
             token = lexer_next(&lexer)) {
            const char *text = token_string(blueprint->arena, token);
            if (*text == '"' || (token.kind == TOKEN_NUMBER && (has_reals || strpbrk(text, ".eE"))))
                add_literal(blueprint, text);
        }
    }
}

static void note_callee(Gatherer *gatherer, const char *key)
{
    Function *callee = definition_of(unit_function(gatherer->blueprint->unit, key));
    bool is_new = callee && !callee->is_broken && callee->span.source &&
                  !callee->span.source->is_system && gatherer->functions.count < MOST_FUNCTIONS;
    EACH (known, gatherer->functions)
        is_new = is_new && *known != callee;
    if (is_new)
        PUSH(gatherer->blueprint->arena, gatherer->functions, callee);
}

static void read_node(Gatherer *gatherer, Node *node)
{
    Blueprint *blueprint = gatherer->blueprint;
    Unit *unit = blueprint->unit;
    Node *bare = node->kind == NODE_CAST ? node_without_casts(node) : NULL;
    bool is_own_param =
        bare && gatherer->current == 0 && bare->variable && bare->variable->param > 0;
    if (node->kind == NODE_STUB)
        return;
    if (is_own_param || (bare && bare->kind == NODE_MEMBER))
        note_cast(blueprint,
                  is_own_param ? subject_name(blueprint->contract, bare->variable->param - 1)
                               : bare->name,
                  node_typed(unit, bare)->type, node_typed(unit, node)->type);
    if (node->kind == NODE_CALL)
        note_callee(gatherer, node->name);
    const char *text = node->kind == NODE_STRING ? node_details(unit, node)->name : NULL;
    if (text && *text && !strpbrk(text, " \"\\%\n/"))
        add_literal(blueprint, format_string(blueprint->arena, "\"%s\"", text));
    EACH (child, node->children)
        read_node(gatherer, *child);
}

void gather_clues(Blueprint *blueprint)
{
    const Contract *contract = blueprint->contract;
    for (size_t i = 0; i < subject_count(contract); i++) {
        const ParamContract *subject = subject_at(contract, i);
        read_expression(blueprint, subject->at);
        read_expression(blueprint, subject->length);
        read_clauses(blueprint, &subject->clauses,
                     subject->fit.type_class == CLASS_REAL ||
                         subject->fit.type_class == CLASS_FLOAT_LIST);
    }
    read_clauses(blueprint, &contract->wheres, false);
    Gatherer gatherer = {blueprint, {0}, 0};
    PUSH(blueprint->arena, gatherer.functions, contract->op->definition);
    for (; gatherer.current < gatherer.functions.count; gatherer.current++) {
        Node *body = body_of(blueprint->unit, gatherer.functions.items[gatherer.current]);
        if (body)
            read_node(&gatherer, body);
    }
}
