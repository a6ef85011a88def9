/* Keeps a guard from taking the place of an exit that does more, aborts, or returns something else.
 */
#include "analysis/flow/effects.h"
#include "analysis/flow/graph.h"
#include "analysis/infer/draft.h"
#include "analysis/symbolic/condition.h"

typedef struct {
    const Evidence *evidence;
    int64_t failure;
    bool has_cleanup;       /* a jump may lead to an effect */
    bool has_acted;         /* on the way here */
    const Condition *comes; /* to a test after which it may fail with an effect */
} Search;

/* The jump or the return with which the branch ends, or NULL. */
static Node *exit_of(Node *branch)
{
    if (branch->kind == NODE_DO || (branch->kind == NODE_BLOCK && branch->children.count > 0))
        return exit_of(branch->kind == NODE_DO ? branch->body : LAST(branch->children));
    return branch->kind == NODE_GOTO || branch->kind == NODE_RETURN ? branch : NULL;
}

static bool has_effect_after_label(Unit *unit, const Node *body)
{
    bool is_past = false;
    EACH (statement, body->children) {
        is_past = is_past || (*statement)->kind == NODE_LABEL;
        if (is_past && has_effect(unit, *statement))
            return true;
    }
    return false;
}

static bool may_fail_with_effect(const Search *search, Node *branch)
{
    Unit *unit = search->evidence->unit;
    Node *exit = branch ? exit_of(branch) : NULL;
    if (!exit || (exit->value && node_typed(unit, exit->value)->is_constant &&
                  (int64_t)exit->value->integer != search->failure))
        return false;
    return (exit->kind == NODE_GOTO && search->has_cleanup) || has_effect(unit, branch);
}

static void note_test(Search *search, Node *condition)
{
    const Evidence *evidence = search->evidence;
    Span test = node_details(evidence->unit, condition)->span;
    EACH (branch, evidence->own->branches) {
        if (test.begin <= branch->site.begin && branch->site.begin <= test.end)
            search->comes = either(evidence->algebra, search->comes, branch->reached);
    }
}

static void search_statement(Search *search, Node *node)
{
    if (node->kind == NODE_IF && (search->has_acted || may_fail_with_effect(search, node->then) ||
                                  may_fail_with_effect(search, node->otherwise)))
        note_test(search, node->condition);
    if (node->kind > NODE_RETURN) {
        search->has_acted = search->has_acted || has_effect(search->evidence->unit, node);
        return;
    }
    EACH (child, node->children) {
        bool had_acted = search->has_acted;
        search_statement(search, *child);
        const Node *exit = node->kind == NODE_IF ? exit_of(*child) : NULL;
        search->has_acted = exit && exit->kind == NODE_RETURN ? had_acted : search->has_acted;
    }
}

static const Condition *comes_to_effect(const Evidence *evidence, int64_t failure)
{
    Node *body = body_of(evidence->unit, evidence->definition);
    Search search = {evidence, failure, has_effect_after_label(evidence->unit, body), false, NEVER};
    search_statement(&search, body);
    return search.comes;
}

static bool may_stop(Unit *unit, const Node *node)
{
    EACH (child, node->children) {
        if (may_stop(unit, *child))
            return true;
    }
    const Function *callee = node->kind == NODE_CALL ? unit_function(unit, node->name) : NULL;
    return callee && never_returns(unit, callee);
}

/* When it comes to a test after which it may abort. An abort with no test of its own follows from
 * those before it. */
static const Condition *comes_to_abort(const Evidence *evidence)
{
    Search search = {.evidence = evidence, .comes = NEVER};
    Node *body = body_of(evidence->unit, evidence->definition);
    EACH (statement, body->children) {
        if (may_stop(evidence->unit, *statement))
            note_test(&search,
                      node_without_casts(*statement)->kind == NODE_CALL ? body : *statement);
    }
    return search.comes;
}

void keep_exits(Draft *draft, const int64_t *failure)
{
    const Evidence *evidence = &draft->evidence;
    Algebra *algebra = evidence->algebra;
    const Summary *own = evidence->own;
    if (!own->is_known)
        return;
    const Condition *differs = ALWAYS;
    if (failure && own->result)
        differs = either(algebra, comes_to_effect(evidence, *failure),
                         symbolic_compare(algebra, own->result, OPERATOR_NOT_EQUAL,
                                          symbolic_constant(algebra, *failure),
                                          scalar_of_param(evidence->signature->result)));
    differs = both(algebra, own->returns, differs);
    if (!equal(draft->on_failure, "abort"))
        differs = either(algebra, differs, comes_to_abort(evidence));
    EACH (entry, draft->entries) {
        const Kind *kind = entry->kind;
        if (kind->presence != PRESENCE_REQUIRED || entry->type->category != TYPE_POINTER ||
            has_key(entry, "length") || kind->family == FAMILY_KERNEL_NAME ||
            implies(algebra, differs, symbolic_truth(algebra, entry->value)) ||
            (entry->value->kind == SYMBOLIC_PARAM &&
             is_declared_nonnull(draft->unit, evidence->definition, (size_t)entry->value->number)))
            continue;
        entry->kind = kind_of(kind->family, PRESENCE_OPTION);
    }
}
