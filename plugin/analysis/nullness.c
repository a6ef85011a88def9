/* Walks the body on the assumption that the parameter is NULL. Whatever is not understood counts as
 * a way to succeed. */
#include "analysis/nullness.h"

#include "analysis/constant.h"
#include "analysis/names.h"

enum { DEEPEST_CALL = 3 };

/* The ways out of a statement. With none, it crashes. */
enum { GOES_ON = 1, BREAKS = 2, SUCCEEDS = 4, FAILS = 8 };

/* The results of an expression. With none, it crashes. */
enum { IS_FALSE = 1, IS_TRUE = 2, IS_EITHER = 3 };

#define ERROR_WORDS                                                                                \
    "err error errors fail failed failure invalid bad einval efault nullptr null false"

/* From a function with such a name, false or NULL is an answer. */
#define QUERY_WORDS "is has can get find lookup null supports supported valid equal"

typedef struct {
    Unit *unit;
    Function *function;
    size_t param; /* from 1 */
    unsigned depth;
    bool is_tested, escapes;
    bool has_worked;      /* the block has assigned something */
    unsigned inner_exits; /* of statements within expressions */
} Walk;

static unsigned run(Walk *walk, Node *statement);
static unsigned test(Walk *walk, Node *node);

static bool is_param(const Walk *walk, Node *node)
{
    while (node->kind == NODE_CAST && node->children.count == 1)
        node = node->children.items[0];
    return node->kind == NODE_NAME && node_details(walk->unit, node)->param == walk->param;
}

static unsigned exits_of(Walk *walk)
{
    const Signature *signature = signature_of(walk->unit, walk->function);
    if (walk->param > signature->params.count)
        return SUCCEEDS;
    unsigned exits = run(walk, body_of(walk->unit, walk->function)) | walk->inner_exits;
    return (exits & FAILS) | (walk->escapes || (exits & ~(unsigned)FAILS) ? SUCCEEDS : 0);
}

/* The ways in which a call returns, as far as passing it the parameter decides that. */
static unsigned exits_of_call(Walk *walk, const Node *call)
{
    Function *first = unit_function(walk->unit, call->name), *definition = definition_of(first);
    if (!first)
        return SUCCEEDS;
    const Signature *signature = signature_of(walk->unit, first->last);
    if (signature->is_noreturn)
        return 0;

    unsigned exits = SUCCEEDS | FAILS;
    for (size_t i = 1; i < call->children.count && i <= signature->params.count; i++) {
        if (!is_param(walk, call->children.items[i]))
            continue;
        /* memcpy and its like say nonnull, but programs pass them NULL with a size of 0. */
        if (signature->params.items[i - 1].is_nonnull &&
            !name_has(walk->unit->arena, first->name, "memcpy memmove memset memcmp"))
            return 0;
        if (definition && walk->depth < DEEPEST_CALL) {
            Walk inner = {
                .unit = walk->unit, .function = definition, .param = i, .depth = walk->depth + 1};
            unsigned own = exits_of(&inner);
            exits &= own | (own ? FAILS : 0);
        }
    }
    return exits;
}

static unsigned test_operands(Walk *walk, const Node *node)
{
    EACH (child, node->children) {
        if (!test(walk, *child))
            return 0;
    }
    return IS_EITHER;
}

static unsigned negated(unsigned result)
{
    return (result & IS_TRUE ? IS_FALSE : 0) | (result & IS_FALSE ? IS_TRUE : 0);
}

static unsigned test_condition(Walk *walk, Node *node)
{
    walk->is_tested = walk->is_tested || is_param(walk, node);
    int truth = constant_truth(walk->unit, node);
    return truth < 0 ? test(walk, node) : truth ? IS_TRUE : IS_FALSE;
}

static unsigned test_unary(Walk *walk, Node *node)
{
    Node *operand = node->children.items[0];
    const char *sign = node_details(walk->unit, node)->name;
    if (equal(sign, "!"))
        return negated(test_condition(walk, operand));
    if (equal(sign, "*") && is_param(walk, operand))
        return 0;
    walk->escapes = walk->escapes || is_param(walk, operand);

    /* Taking the address of a field reads nothing, and the first field's may be tested later. */
    return equal(sign, "&") ? IS_EITHER : test_operands(walk, node);
}

static unsigned test_binary(Walk *walk, Node *node)
{
    Node *left = node->children.items[0], *right = LAST(node->children);
    const char *sign = node_details(walk->unit, node)->name;
    if (equal(sign, "&&") || equal(sign, "||")) {
        unsigned decides = equal(sign, "&&") ? IS_FALSE : IS_TRUE,
                 first = test_condition(walk, left);
        return (first & decides) | (first & ~decides ? test_condition(walk, right) : 0);
    }
    if (is_param(walk, left) || is_param(walk, right)) {
        Value other = value_of(walk->unit, is_param(walk, left) ? right : left, NULL);
        if ((equal(sign, "==") || equal(sign, "!=")) && value_is_number(other) && !other.integer) {
            walk->is_tested = true;
            return equal(sign, "==") ? IS_TRUE : IS_FALSE;
        }
        walk->escapes = walk->escapes || !sign || (equal(sign, "=") && is_param(walk, left));
    }
    /* An operator that the front end cannot name may be && or ||. */
    if (!sign && node->type->category != TYPE_POINTER && node->type->category != TYPE_REAL &&
        node_details(walk->unit, left)->type->category != TYPE_STRUCT) {
        unsigned first = test(walk, left);
        if (first)
            test(walk, right);
        return first ? IS_EITHER : 0;
    }
    return test_operands(walk, node);
}

static unsigned test_call(Walk *walk, Node *node)
{
    if (node->children.count == 3 && node->name && ends_with(node->name, "__builtin_expect"))
        return test_condition(walk, node->children.items[1]);
    return test_operands(walk, node) && exits_of_call(walk, node) ? IS_EITHER : 0;
}

static unsigned test(Walk *walk, Node *node)
{
    Node **children = node->children.items;
    size_t count = node->children.count;
    if (is_param(walk, node))
        return IS_FALSE;
    if (count == 0)
        return IS_EITHER;
    switch (node->kind) {
    case NODE_UNEVALUATED: return IS_EITHER;
    case NODE_CAST: return test(walk, children[0]);
    case NODE_UNARY: return test_unary(walk, node);
    case NODE_BINARY: return test_binary(walk, node);
    case NODE_CALL: return test_call(walk, node);
    case NODE_MEMBER:
    case NODE_INDEX: return is_param(walk, children[0]) ? 0 : test_operands(walk, node);
    case NODE_CONDITIONAL: {
        unsigned condition = test_condition(walk, children[0]);
        return (condition & IS_TRUE ? test(walk, children[count > 2]) : 0) |
               (condition & IS_FALSE ? test(walk, children[count - 1]) : 0);
    }
    case NODE_BLOCK: {
        unsigned exits = run(walk, node);
        walk->inner_exits |= exits & ~(unsigned)GOES_ON;
        return exits & GOES_ON ? IS_EITHER : 0;
    }
    default: return test_operands(walk, node);
    }
}

/* Whether a returned value says that the call failed. */
static bool is_error(Walk *walk, Node *returned)
{
    Unit *unit = walk->unit;
    Node *bare = node_bare(unit, returned);
    Value value = value_of(unit, returned, NULL);
    TypeCategory result = signature_of(unit, walk->function)->result->category;
    if (!value_is_number(value) || result == TYPE_REAL)
        return false;

    /* The last statement of a function usually returns its success. */
    const Node *body = body_of(unit, walk->function), *last = LAST(body->children);
    if (last->kind == NODE_RETURN && last->children.count == 1) {
        Value usual = value_of(unit, last->children.items[0], NULL);
        if (value_is_number(usual) && usual.integer == value.integer)
            return false;
        if (value_is_number(usual) && usual.integer == 0 && result == TYPE_INTEGER &&
            bare->kind != NODE_NAME && !walk->has_worked)
            return true;
    }
    if (result == TYPE_POINTER || result == TYPE_BOOL)
        return value.integer == 0 && !name_has(unit->arena, walk->function->name, QUERY_WORDS);
    const char *word = span_string(unit->arena, span_at(bare->span.source, bare->span.begin));
    return (int64_t)value.integer < 0 || name_has(unit->arena, word, ERROR_WORDS);
}

static unsigned run_return(Walk *walk, Node *statement)
{
    if (statement->children.count == 0)
        return SUCCEEDS;
    Node *returned = statement->children.items[0], *bare = node_bare(walk->unit, returned);
    if (!test(walk, returned))
        return 0;
    if (bare->kind == NODE_CALL)
        return exits_of_call(walk, bare);
    return is_error(walk, returned) ? FAILS : SUCCEEDS;
}

static unsigned run_block(Walk *walk, const Node *block)
{
    unsigned exits = GOES_ON;
    bool has_worked = false;
    EACH (child, block->children) {
        walk->has_worked = has_worked && (*child)->kind == NODE_RETURN;
        has_worked = has_worked || (*child)->kind == NODE_BINARY;
        bool is_case = (*child)->kind == NODE_LABEL && equal((*child)->name, "case");
        if (is_case || (exits & GOES_ON))
            exits = (exits & ~(unsigned)GOES_ON) | run(walk, *child);
    }
    return exits;
}

static unsigned run_if(Walk *walk, const Node *statement)
{
    Node **parts = statement->children.items;
    unsigned condition = test_condition(walk, parts[0]), exits = 0;
    if (condition & IS_TRUE)
        exits |= run(walk, parts[1]);
    if (condition & IS_FALSE)
        exits |= statement->children.count > 2 ? run(walk, parts[2]) : GOES_ON;
    return exits;
}

static unsigned run_loop(Walk *walk, const Node *loop)
{
    if (loop->kind == NODE_DO) {
        unsigned exits = run(walk, loop->children.items[0]);
        return (exits & ~(unsigned)BREAKS) | (exits & BREAKS ? GOES_ON : 0);
    }
    /* Of a full `for`, two parts run before the body; of any other loop, at least the first. */
    size_t parts = loop->children.count - 1, before = parts == 3 ? 2 : parts > 0;
    for (size_t i = 0; i < before; i++) {
        if (!test(walk, loop->children.items[i]))
            return 0;
    }
    return (run(walk, LAST(loop->children)) & ~(unsigned)BREAKS) | GOES_ON;
}

static unsigned run(Walk *walk, Node *statement)
{
    size_t count = statement->children.count;
    switch (statement->kind) {
    case NODE_BLOCK: return run_block(walk, statement);
    case NODE_LABEL: return count > 0 ? run(walk, LAST(statement->children)) : GOES_ON;
    case NODE_IF: return count == 2 || count == 3 ? run_if(walk, statement) : SUCCEEDS;
    case NODE_DO:
    case NODE_LOOP: return count > 0 ? run_loop(walk, statement) : SUCCEEDS;
    case NODE_RETURN: return run_return(walk, statement);
    case NODE_JUMP:
        if (is_one_of(statement->name, "break continue"))
            return BREAKS;
        return name_has(walk->unit->arena, statement->name, ERROR_WORDS) ? FAILS : SUCCEEDS;
    default: return test(walk, statement) ? GOES_ON : 0;
    }
}

Nullness nullness_of(Unit *unit, Function *definition, size_t param)
{
    for (Function *function = unit_function(unit, definition->key); function;
         function = function->next) {
        const Signature *signature = signature_of(unit, function);
        if (param < signature->params.count && signature->params.items[param].is_nonnull)
            return NULL_IS_REFUSED;
    }
    Walk walk = {.unit = unit, .function = definition, .param = param + 1};
    if (exits_of(&walk) & SUCCEEDS)
        return walk.is_tested ? NULL_IS_TOLERATED : NULL_IS_UNDECIDED;

    /* A body that fails whatever it is given, such as an unsupported op, says nothing. */
    Walk unrelated = {.unit = unit, .function = definition, .param = SIZE_MAX};
    bool can_succeed =
        (run(&unrelated, body_of(unit, definition)) | unrelated.inner_exits) & ~(unsigned)FAILS;
    return can_succeed ? NULL_IS_REFUSED : NULL_IS_UNDECIDED;
}

static void find_uses(const Walk *pointer, const Walk *other, Node *node, Uses *uses)
{
    Unit *unit = pointer->unit;
    EACH (child, node->children)
        find_uses(pointer, other, *child, uses);
    if (node->children.count < 2)
        return;
    Node *first = node->children.items[0], *second = node->children.items[1];
    const char *sign = node->kind == NODE_BINARY ? node_details(unit, node)->name : NULL;
    if ((node->kind == NODE_INDEX || equal(sign, "+")) && is_param(pointer, first)) {
        uses->is_indexed = true;
        uses->is_indexed_by_other |= node->kind == NODE_INDEX && is_param(other, second);
    }
    Node *target = equal(sign, "=") ? node_bare(unit, first) : NULL;
    uses->is_overwritten |=
        (target && target->kind == NODE_UNARY && is_param(pointer, target->children.items[0])) ||
        (node->kind == NODE_CALL && equal(node->name, "memset") && is_param(pointer, second));
}

Uses uses_of(Unit *unit, Function *definition, size_t param, size_t other)
{
    Uses uses = {0};
    find_uses(&(Walk){.unit = unit, .param = param + 1}, &(Walk){.unit = unit, .param = other + 1},
              body_of(unit, definition), &uses);
    return uses;
}
