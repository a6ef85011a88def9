/* Keeps a guard from taking the place of an exit that does more, aborts, or returns something else.
 */
#include "analysis/flow/effects.h"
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
    if (!exit)
        return branch && has_effect(unit, branch);
    if (exit->value && node_typed(unit, exit->value)->is_constant &&
        (int64_t)exit->value->integer != search->failure)
        return false;
    return (exit->kind == NODE_GOTO && search->has_cleanup) || has_effect(unit, branch);
}

static void note_test(Search *search, Node *condition)
{
    const Evidence *evidence = search->evidence;
    Span test = node_details(evidence->unit, condition)->span;
    EACH (branch, evidence->own->branches) {
        if (test.begin <= branch->site.begin && branch->site.begin <= test.end)
            search->comes = bdd_or(evidence->algebra, search->comes, branch->reached);
    }
}

/* Whether a callee may leave early, during or after an effect. */
static bool has_late_exit(const Search *search, const Node *body)
{
    bool has_acted = false;
    EACH (each, body->children) {
        Node *statement = *each;
        bool is_test = statement->kind == NODE_IF, leaves = is_test && exit_of(statement->then);
        has_acted = has_acted ||
                    has_effect(search->evidence->unit, leaves ? statement->condition : statement);
        if (is_test && (has_acted || may_fail_with_effect(search, statement->then)))
            return true;
    }
    return false;
}

static bool calls_late_exit(const Search *search, const Node *node, size_t depth)
{
    enum { DEEPEST_CALL = 2 };
    Unit *unit = search->evidence->unit;
    EACH (child, node->children) {
        if (calls_late_exit(search, *child, depth))
            return true;
    }
    Function *callee =
        node->kind == NODE_CALL ? definition_of(unit_function(unit, node->name)) : NULL;
    const Node *body =
        callee && !callee->is_broken && depth < DEEPEST_CALL ? body_of(unit, callee) : NULL;
    return body && (has_late_exit(search, body) || calls_late_exit(search, body, depth + 1));
}

/* Of a statement with no test of its own: it is reached no more often than the test before it. */
static void note_statement(Search *search, Node *statement)
{
    const Evidence *evidence = search->evidence;
    Span span = node_details(evidence->unit, statement)->span;
    const Condition *before = NEVER;
    EACH (branch, evidence->own->branches) {
        if (branch->site.begin <= span.end)
            before = bdd_or(evidence->algebra, before, branch->reached);
    }
    search->comes = bdd_or(evidence->algebra, search->comes, before == NEVER ? ALWAYS : before);
}

static void search_statement(Search *search, Node *node)
{
    Unit *unit = search->evidence->unit;
    if (node->kind > NODE_RETURN || node->kind == NODE_DECLARATION) {
        bool acts = has_effect(unit, node);
        search->has_acted = search->has_acted || acts;
        if (acts)
            note_test(search, node);
        if (acts && calls_late_exit(search, node, 0))
            note_statement(search, node);
        return;
    }
    if (node->kind == NODE_IF && (search->has_acted || may_fail_with_effect(search, node->then) ||
                                  may_fail_with_effect(search, node->otherwise)))
        note_test(search, node->condition);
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

/* When it comes to a statement that may end the program otherwise than a refusal would. */
static const Condition *comes_to_stop(const Evidence *evidence, bool refusal_aborts)
{
    Unit *unit = evidence->unit;
    Search search = {.evidence = evidence, .comes = NEVER};
    EACH (each, body_of(unit, evidence->definition)->children) {
        Node *statement = *each;
        unsigned stops = stops_in(unit, statement);
        bool is_test = statement->kind == NODE_IF;
        if (!stops || (refusal_aborts && stops == STOPS_BY_ABORT &&
                       !(is_test && has_effect(unit, statement->then))))
            continue;
        (is_test ? note_test : note_statement)(&search, statement);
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
    draft->works = own->succeeds;
    if (failure && own->result) {
        differs = symbolic_compare(algebra, own->result, OPERATOR_NOT_EQUAL,
                                   symbolic_constant(algebra, *failure),
                                   scalar_of_param(evidence->signature->result));
        draft->works = bdd_and(algebra, own->succeeds, differs);
        differs = bdd_or(algebra, comes_to_effect(evidence, *failure), differs);
    }
    differs = bdd_and(algebra, own->returns, differs);
    differs = bdd_or(algebra, differs, comes_to_stop(evidence, equal(draft->on_failure, "abort")));
    EACH (entry, draft->entries) {
        const Kind *kind = entry->kind;
        if (kind->presence != PRESENCE_REQUIRED || entry->type->category != TYPE_POINTER ||
            has_key(entry, "length") || kind->family == FAMILY_KERNEL_NAME ||
            bdd_implies(algebra, differs, symbolic_truth(algebra, entry->value)) ||
            (entry->value->kind == SYMBOLIC_PARAM &&
             is_declared_nonnull(draft->unit, evidence->definition, (size_t)entry->value->number)))
            continue;
        entry->kind = kind_of(kind->family, PRESENCE_OPTION);
    }
}
