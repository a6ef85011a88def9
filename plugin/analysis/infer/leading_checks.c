/* Finds the checks at the start of a body: assertions, and tests that may log and then abort or
 * return a constant. The start lasts until the body may return for a reason that has no spelling.
 *
 * The body is walked twice: first to learn which error its checks return most, and then for
 * clauses. */
#include "analysis/flow/convention.h"
#include "analysis/flow/effects.h"
#include "analysis/flow/graph.h"
#include "analysis/flow/results.h"
#include "analysis/flow/switch_test.h"
#include "analysis/flow/variables.h"
#include "analysis/infer/requirement.h"
#include "contract/meaning/types.h"

typedef struct {
    int64_t value;
    const char *text;
    size_t count;
} Error;

typedef struct {
    Phrases phrases;
    Unit *unit;
    Function *function;  /* the op, or a helper */
    bool returns_for_op; /* what the function returns, the op returns */
    bool only_counts;
    VEC(Error) errors;
    const Error *failure;
    bool has_check, ends_by_abort; /* the first check does, and so a refusal is to */
    bool has_acted;                /* a caller would miss something if a guard returned here */
    Phrase excuse;                 /* when this point is not reached */
    Map escaping;
    size_t statements;
    size_t end; /* of the start, in the function's file: other flags may compile other code from
                   there on */
} Walk;

enum { MOST_STATEMENTS = 2000 };

static bool walk_statement(Walk *walk, Node *statement);

static bool has_jump(const Node *node)
{
    EACH (child, node->children) {
        if (has_jump(*child))
            return true;
    }
    return node->kind == NODE_RETURN || node->kind == NODE_GOTO || node->kind == NODE_LABEL ||
           node->kind == NODE_UNKNOWN;
}

static bool has_loose_break(const Node *node)
{
    if (node->kind == NODE_FOR || node->kind == NODE_WHILE || node->kind == NODE_DO)
        return false;
    EACH (child, node->children) {
        if (has_loose_break(*child))
            return true;
    }
    return node->kind == NODE_BREAK || node->kind == NODE_CONTINUE;
}

/* Forgets the variables that it assigns. */
static void forget_assigned(Walk *walk, Node *node)
{
    bool assigns = node_assigns(node);
    Node *target = assigns ? node_without_casts(node->children.items[0]) : NULL;
    walk->phrases.has_stored |= target && target->kind != NODE_NAME;
    walk->phrases.is_late |= node->kind == NODE_CALL || walk->phrases.has_stored;
    if (target && target->variable)
        bind_variable(&walk->phrases, target->variable, (Phrase){0});
    EACH (child, node->children)
        forget_assigned(walk, *child);
}

static void pass_over(Walk *walk, Node *node)
{
    walk->has_acted = walk->has_acted || has_effect(walk->unit, node);
    forget_assigned(walk, node);
}

static bool stops(const Walk *walk, Node *node)
{
    node = node_without_casts(node);
    const Function *callee = node->kind == NODE_CALL ? unit_function(walk->unit, node->name) : NULL;
    if (node->kind == NODE_BINARY && node->op == OPERATOR_COMMA)
        return stops(walk, node->lhs) || stops(walk, node->rhs);
    return callee && never_returns(walk->unit, callee) &&
           !starts_with(callee->name, "__builtin_unreachable");
}

/* The call that stops the program, or the `return` with which the statement surely ends; else NULL.
 */
static Node *ending_of_branch(const Walk *walk, Node *statement)
{
    if (!statement || statement->kind == NODE_RETURN || stops(walk, statement))
        return statement;
    if (statement->kind == NODE_DO)
        return has_loose_break(statement->body) ? NULL : ending_of_branch(walk, statement->body);
    for (size_t i = 0; statement->kind == NODE_BLOCK && i < statement->children.count; i++) {
        Node *ending = ending_of_branch(walk, statement->children.items[i]);
        if (ending || has_jump(statement->children.items[i]) ||
            has_loose_break(statement->children.items[i]))
            return ending;
    }
    return NULL;
}

static bool is_failure_value(Walk *walk, Phrase value)
{
    const FailureValue *declared =
        failure_value_of(walk->unit, walk->phrases.draft->evidence.definition);
    return declared &&
           (equal(declared->value, value.text) || equal(declared->expanded_value, value.text));
}

static bool is_error_exit(Walk *walk, Node *exit)
{
    Phrase value =
        exit->value && walk->returns_for_op ? phrase_of(&walk->phrases, exit->value) : (Phrase){0};
    return value.value && is_constant_phrase(value) &&
           (is_failure_value(walk, value) ||
            returns_error(walk->unit, walk->function, &(Block){.node = exit->value},
                          value.value->number));
}

static bool refuses(Walk *walk, Node *branch, Node *ending)
{
    bool is_plain = !has_effect(walk->unit, branch);
    if (ending->kind != NODE_RETURN) {
        if (stops_in(walk->unit, ending) & STOPS_OTHERWISE)
            return false;
        walk->ends_by_abort |= !walk->has_check;
        walk->has_check = true;
        return walk->ends_by_abort && is_plain;
    }
    if (!is_error_exit(walk, ending))
        return false;
    Phrase value = phrase_of(&walk->phrases, ending->value);

    /* Such an exit is no clause, though a negative result still says how the op fails. */
    is_plain = is_plain && !walk->has_acted;
    walk->has_check = true;
    if (!is_plain && value.value->number > 0)
        return false;
    if (!walk->only_counts)
        return is_plain && walk->failure && walk->failure->value == value.value->number;
    Error *error = walk->errors.items;
    while (error && error < walk->errors.items + walk->errors.count &&
           error->value != value.value->number)
        error++;
    if (!error || error == walk->errors.items + walk->errors.count)
        PUSH(walk->unit->arena, walk->errors,
             (Error){value.value->number, is_failure_value(walk, value) ? NULL : value.text, 1});
    else
        error->count++;
    return true;
}

static bool add_excuse(Walk *walk, Node *condition, bool holds)
{
    Phrase more = phrase_of_truth(&walk->phrases, condition, holds);
    if (more.text && !(is_constant_phrase(more) && more.value->number == 0))
        walk->excuse =
            walk->excuse.text ? joined(&walk->phrases, walk->excuse, OPERATOR_OR, more) : more;
    return more.text && (walk->excuse.text || is_constant_phrase(more));
}

/* Walks a branch that is taken when the condition is `holds`. It may be NULL. */
static bool walk_branch(Walk *walk, Node *condition, bool holds, Node *branch)
{
    Phrase outer = walk->excuse;
    if (branch && add_excuse(walk, condition, !holds))
        walk_statement(walk, branch);
    walk->excuse = outer;
    if (branch)
        pass_over(walk, branch);
    return !branch || !(has_jump(branch) || has_loose_break(branch));
}

static bool walk_choice(Walk *walk, Node *condition, Node *if_true, Node *if_false)
{
    Node *branches[] = {if_false, if_true};
    for (int taken = 1; taken >= 0; taken--) {
        Node *ending = ending_of_branch(walk, branches[taken]);
        if (!ending)
            continue;
        bool is_check = refuses(walk, branches[taken], ending);
        if (is_check && !walk->only_counts)
            require(&walk->phrases, walk->excuse, condition, !taken);
        bool goes_on = is_check || add_excuse(walk, condition, taken);
        if (!phrase_of(&walk->phrases, condition).text)
            pass_over(walk, condition);
        return goes_on && (!branches[!taken] || walk_statement(walk, branches[!taken]));
    }
    bool goes_on = walk_branch(walk, condition, true, if_true);
    goes_on = walk_branch(walk, condition, false, if_false) && goes_on;
    pass_over(walk, condition);
    return goes_on;
}

/* A switch whose default refuses is a check that the value is one of its cases. */
static void walk_switch(Walk *walk, Node *statement)
{
    SwitchTest test = switch_as_test(walk->unit, statement);
    Phrase outer = walk->excuse;
    if (test.condition && ending_of_branch(walk, test.otherwise))
        walk_choice(walk, test.condition, NULL, test.otherwise);
    walk->excuse = outer;
}

static size_t first_conditional(Unit *unit, Function *function)
{
    Span body = node_details(unit, body_of(unit, function))->span;
    Lexer lexer = body.source ? lexer_over(body.source->text + body.begin, body.end - body.begin)
                              : lexer_of("");
    for (Token token = lexer_next(&lexer); token.kind != TOKEN_END; token = lexer_next(&lexer)) {
        Lexer words = lexer_in_directive(token);
        if (token.kind == TOKEN_DIRECTIVE &&
            starts_with(token_string(unit->arena, lexer_next(&words)), "if"))
            return span_of_token(body.source, token).begin;
    }
    return SIZE_MAX;
}

static void walk_body(Walk *walk, Function *function, bool returns_for_op)
{
    Walk outer = *walk;
    walk->function = function;
    walk->returns_for_op = returns_for_op;
    walk->escaping = locals_of(walk->unit, function).escaping;
    walk->end = first_conditional(walk->unit, function);
    walk->phrases.depth++;
    walk_statement(walk, body_of(walk->unit, function));
    walk->phrases.depth--;
    walk->function = outer.function;
    walk->returns_for_op = outer.returns_for_op;
    walk->escaping = outer.escaping;
    walk->excuse = outer.excuse;
    walk->end = outer.end;
}

static void walk_call(Walk *walk, Node *call, bool is_returned)
{
    Function *helper = call->kind == NODE_CALL ? enter_call(&walk->phrases, call) : NULL;
    EACH (argument, call->arguments)
        walk->has_acted = walk->has_acted || has_effect(walk->unit, *argument);
    if (helper && !helper->op)
        walk_body(walk, helper, is_returned && walk->returns_for_op);
    pass_over(walk, call);
}

static void walk_variable(Walk *walk, Node *node)
{
    bool is_plain = node->value && is_plain_local(node->variable, &walk->escaping);
    walk->phrases.is_unconditional = !walk->excuse.text;
    Phrase value = is_plain ? phrase_of(&walk->phrases, node->value) : (Phrase){0};
    walk->phrases.is_unconditional = false;
    bind_variable(&walk->phrases, node->variable, value);
    if (!value.text)
        pass_over(walk, node);
}

/* In `if (ok) return 1; return 0;`, the check is what follows the `if`. */
static bool walk_sequence(Walk *walk, const Nodes *statements)
{
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < statements->count; i++) {
        Node *node = statements->items[i],
             *next = i + 2 == statements->count ? LAST(*statements) : NULL;
        if (node->kind == NODE_IF && !node->otherwise && next &&
            node_details(walk->unit, next)->span.end <= walk->end &&
            (next->kind == NODE_RETURN ? is_error_exit(walk, next) : stops(walk, next))) {
            walk_choice(walk, node->condition, NULL, next);
            return false;
        }
        goes_on = walk_statement(walk, node);
    }
    return goes_on;
}

/* Returns whether the start goes on after it. */
static bool walk_statement(Walk *walk, Node *statement)
{
    Node *node = node_without_casts(statement);
    bool goes_on = walk->statements++ < MOST_STATEMENTS;
    if (walk->end != SIZE_MAX && node->kind != NODE_BLOCK &&
        node_details(walk->unit, node)->span.end > walk->end)
        return false;
    const Node *test = node->kind == NODE_DO ? node_typed(walk->unit, node->condition) : NULL;
    if (node->kind == NODE_STATEMENTS || (test && test->is_constant && test->integer == 0))
        return walk_statement(walk, node->body);
    if (node->kind == NODE_IF || node->kind == NODE_CONDITIONAL)
        return goes_on && walk_choice(walk, node->condition, node->then, node->otherwise);
    if (node->kind == NODE_BINARY && (node->op == OPERATOR_AND || node->op == OPERATOR_OR))
        return goes_on && walk_choice(walk, node->lhs, node->op == OPERATOR_AND ? node->rhs : NULL,
                                      node->op == OPERATOR_OR ? node->rhs : NULL);
    walk->has_acted |= node->kind == NODE_DECLARATION && has_effect(walk->unit, node);
    if (node->kind == NODE_BLOCK || node->kind == NODE_DECLARATION || node->op == OPERATOR_COMMA)
        return goes_on && walk_sequence(walk, &node->children);
    if (node->kind == NODE_SWITCH)
        walk_switch(walk, node);
    if (node->kind == NODE_VARIABLE)
        walk_variable(walk, node);
    else if (node->kind == NODE_RETURN && node->value)
        walk_call(walk, node_without_casts(node->value), true);
    else
        walk_call(walk, node, false);
    return goes_on && !has_jump(node) && !stops(walk, node) &&
           (node->kind == NODE_SWITCH || !has_loose_break(node));
}

static void walk_op(Walk *walk, Draft *draft)
{
    size_t count = draft->evidence.signature->params.count;
    Phrase *params = NEW_ARRAY(draft->arena, Phrase, count);
    for (size_t i = 0; i < count; i++)
        params[i] = phrase_of_entry(&draft->entries.items[i]);
    walk->phrases = (Phrases){.draft = draft};
    walk->statements = 0;
    walk->has_acted = false;
    bind_params(&walk->phrases, draft->evidence.definition, params, count);
    walk_body(walk, draft->evidence.definition, true);
}

/* Beside negative codes, a positive one often means "nothing to do". */
static bool is_likelier_failure(const Error *one, const Error *other)
{
    return (one->value < 0) != (other->value < 0) ? one->value < 0 : one->count > other->count;
}

/* Sets `on_failure`, and returns whether a refusal then returns a number that is known. */
static bool choose_failure(Walk *walk, Draft *draft, int64_t *value)
{
    Function *definition = draft->evidence.definition;
    if (walk->ends_by_abort) {
        draft->on_failure = "abort";
        return false;
    }
    EACH (error, walk->errors)
        walk->failure =
            !walk->failure || is_likelier_failure(error, walk->failure) ? error : walk->failure;
    Ending usual = ending_of(draft->unit, definition);
    bool is_zero = usual == ENDING_NULL || usual == ENDING_FALSE;
    *value = walk->failure ? walk->failure->value : 0;
    if (walk->failure && !(is_zero && *value == 0))
        draft->on_failure = walk->failure->text;
    else if (usual == ENDING_CODE && convention_of(draft->unit, definition) == FAILS_WITH_ZERO)
        draft->on_failure = "0";
    return walk->failure || draft->on_failure || is_zero ||
           declared_failure(draft->unit, definition, value);
}

void infer_checks(Draft *draft)
{
    Walk walk = {.unit = draft->unit, .only_counts = true};
    int64_t failure = 0;
    walk_op(&walk, draft);
    keep_exits(draft, choose_failure(&walk, draft, &failure) ? &failure : NULL);
    walk.only_counts = false;
    if (draft->evidence.bodies.count == 1)
        walk_op(&walk, draft);
}
