/* A local is certain while it is only initialised, assigned to, and shown to ops. Any other use,
 * also a test, ends that: for the local, and for those that were made from it or that it was made
 * from. */
#include "analysis/calls/calls.h"

#include "analysis/flow/graph.h"
#include "contract/meaning/contract.h"

enum { MOST_LOCALS = 64, DEEPEST_LOOP = 8 };

typedef struct Kin {
    struct Kin *joined;
    bool is_lent; /* another local may point into it */
} Kin;

typedef struct {
    Unit *unit;
    Map kin; /* by variable */
    LocalValues locals;
    OpCalls calls;
    bool only_forgets;
} Search;

/* What becomes of the locals that an expression names. */
typedef struct {
    bool is_harmless;
    const Variable *sink; /* that is made from them, or NULL */
} Use;

static const Use ESCAPES = {0}, HARMLESS = {.is_harmless = true};

static Kin *kin_of(Search *search, const Variable *variable)
{
    return MAP_SLOT(search->unit->arena, &search->kin, variable, Kin);
}

static Kin *family_of(Search *search, const Variable *variable)
{
    Kin *kin = kin_of(search, variable);
    for (; kin->joined; kin = kin->joined)
        kin->joined = kin->joined->joined ? kin->joined->joined : kin->joined;
    return kin;
}

static void forget(Search *search, const Variable *variable)
{
    const Kin *family = family_of(search, variable);
    size_t kept = 0;
    EACH (local, search->locals) {
        if (family_of(search, local->variable) != family)
            search->locals.items[kept++] = *local;
    }
    search->locals.count = kept;
}

static void forget_named(Search *search, const Node *node)
{
    if (node->variable)
        forget(search, node->variable);
    EACH (child, node->children)
        forget_named(search, *child);
}

static LocalValue *local_of(const LocalValues *locals, const Variable *variable)
{
    EACH (local, *locals) {
        if (local->variable == variable)
            return local;
    }
    return NULL;
}

static Op *op_called(const Unit *unit, const Node *node)
{
    const Function *callee = node->kind == NODE_CALL ? unit_function(unit, node->name) : NULL;
    return callee ? callee->op : NULL;
}

static void scan(Search *search, Node *node, Use use);

static void scan_op_call(Search *search, Node *call, Op *op)
{
    Unit *unit = search->unit;
    const Contract *contract = resolution_of(unit, op)->contract;
    EACH (argument, call->arguments)
        scan(search, *argument, HARMLESS);
    OpCall found = {
        call, search->only_forgets ? NULL : NEW_ARRAY(unit->arena, Value, call->arguments.count)};
    for (size_t i = 0; !search->only_forgets && i < call->arguments.count; i++)
        found.arguments[i] = value_with(unit, &search->locals, NULL, call->arguments.items[i]);
    if (!search->only_forgets)
        PUSH(unit->arena, search->calls, found);
    for (size_t i = 0; i < call->arguments.count; i++) {
        const ParamContract *param =
            contract && i < contract->params.count ? &contract->params.items[i] : NULL;
        bool is_read =
            param && (param->kind->family == FAMILY_INPUT || kind_is_attribute(param->kind) ||
                      param->kind->family == FAMILY_KERNEL_NAME);
        bool is_copied = param && !unit->is_cxx && param->type->category != TYPE_POINTER;
        if (!is_read ||
            !(is_copied || (param->type->target ? param->type->target : param->type)->is_const))
            forget_named(search, call->arguments.items[i]);
    }
}

static void scan(Search *search, Node *node, Use use)
{
    Op *op = op_called(search->unit, node);
    if (node->result)
        return;
    if (op) {
        scan_op_call(search, node, op);
    } else if (node->variable && use.sink) {
        Kin *own = family_of(search, node->variable), *other = family_of(search, use.sink);
        own->joined = own == other ? NULL : other;
        kin_of(search, node->variable)->is_lent = true;
    } else if (node->variable && !use.is_harmless) {
        forget(search, node->variable);
    }
    bool has_effect = (node->kind == NODE_CALL && !is_made_tensor(node)) || node_assigns(node);
    for (size_t i = 0; !op && i < node->children.count; i++)
        scan(search, node->children.items[i], has_effect ? ESCAPES : use);
}

static const Value *kept(Search *search, Value value)
{
    Value *copy = NEW(search->unit->arena, Value);
    *copy = value;
    return copy;
}

static void declare(Search *search, const Step *step)
{
    const Variable *variable = step->variable;
    TypeClass type_class = class_of(search->unit, variable->type);
    bool has_hidden_initializers = search->unit->is_cxx &&
                                   variable->type->category == TYPE_STRUCT &&
                                   (type_class == CLASS_OTHER || type_class == CLASS_OWN_TENSOR);
    bool is_followed = variable->is_automatic && *variable->name != '%' &&
                       search->locals.count < MOST_LOCALS && !has_hidden_initializers;
    if (local_of(&search->locals, variable))
        forget(search, variable);
    if (step->node)
        scan(search, step->node, is_followed ? (Use){.sink = variable} : ESCAPES);
    Value value = is_followed && step->node
                      ? value_with(search->unit, &search->locals, variable->type, step->node)
                      : (Value){.kind = VALUE_UNKNOWN};
    if (is_followed)
        PUSH(search->unit->arena, search->locals, (LocalValue){variable, kept(search, value)});
}

/* The local of which `target` is a part, with no pointer between; else NULL. */
static const Variable *owner_of(Search *search, Node *target)
{
    for (target = node_without_casts(target);
         !target->result && (target->kind == NODE_MEMBER || target->kind == NODE_INDEX);) {
        Node *owner =
            node_bare(search->unit, target->kind == NODE_INDEX ? target->lhs : target->operand);
        if (target->kind == NODE_INDEX
                ? !owner->type->is_array ||
                      !types_are_alike(owner->type->target, node_typed(search->unit, target)->type)
                : owner->type->category != TYPE_STRUCT)
            return NULL;
        if (target->kind == NODE_INDEX)
            scan(search, target->rhs, HARMLESS);
        target = owner;
    }
    return target->kind == NODE_NAME ? target->variable : NULL;
}

static void evaluate(Search *search, Node *node)
{
    Unit *unit = search->unit;
    const Variable *owner =
        node->kind == NODE_ASSIGN && node->op == OPERATOR_ASSIGN && search->locals.count > 0
            ? owner_of(search, node->lhs)
            : NULL;
    if (!owner || !local_of(&search->locals, owner) || kin_of(search, owner)->is_lent) {
        scan(search, node, ESCAPES);
        return;
    }
    scan(search, node->rhs, (Use){.sink = owner});
    LocalValue *local = local_of(&search->locals, owner);
    if (!local) {
        forget(search, owner);
        return;
    }
    Value part = value_as(value_with(unit, &search->locals, NULL, node->rhs),
                          node_details(unit, node->lhs)->type);
    local->value = kept(search, value_assigned(unit, &search->locals, node->lhs, part));
}

static bool tests_known_local(const Search *search, const Node *node)
{
    const LocalValue *local = node->variable ? local_of(&search->locals, node->variable) : NULL;
    for (size_t i = 0; !op_called(search->unit, node) && i < node->children.count; i++) {
        if (tests_known_local(search, node->children.items[i]))
            return true;
    }
    return local && local->value->kind != VALUE_UNKNOWN;
}

static void follow_block(Search *search, const Block *block)
{
    bool follows = !search->only_forgets && !block->is_uncertain;
    EACH (step, block->steps) {
        if (step->kind == STEP_UNKNOWN)
            forget_named(search, step->node);
        else if (!follows && step->node)
            scan(search, step->node, ESCAPES);
        else if (step->kind == STEP_EVALUATE && step->node)
            evaluate(search, step->node);
        else if (follows)
            declare(search, step);
    }
    /* A test of a known number or pointer may make a branch dead, and with it the calls there. */
    bool is_decided =
        follows && block->edges.count > 1 && block->node && tests_known_local(search, block->node);
    if (block->node)
        scan(search, block->node, ESCAPES);
    search->locals.count = is_decided ? 0 : search->locals.count;
}

/* Keeps what both say. With no items, `into` has not been reached before. */
static void meet(Arena *arena, LocalValues *into, const LocalValues *locals)
{
    LocalValues common = {NEW_ARRAY(arena, LocalValue, locals->count + 1), 0, locals->count + 1};
    EACH (local, *locals) {
        const LocalValue *other = into->items ? local_of(into, local->variable) : local;
        if (other && other->value == local->value)
            common.items[common.count++] = *local;
    }
    *into = common;
}

bool has_op_call(const Unit *unit, const Node *node)
{
    EACH (child, node->children) {
        if (has_op_call(unit, *child))
            return true;
    }
    return op_called(unit, node) != NULL;
}

OpCalls reachable_op_calls(Unit *unit, Function *definition)
{
    Search search = {.unit = unit};
    if (!may_have_stub_or_op_call(unit, definition) ||
        !has_op_call(unit, body_of(unit, definition)))
        return search.calls;
    const Graph *graph = graph_of(unit, definition);
    LocalValues *entries = NEW_ARRAY(unit->arena, LocalValues, graph->blocks.count);
    size_t *loop_ends = NEW_ARRAY(unit->arena, size_t, graph->blocks.count);
    EACH (block, graph->blocks) {
        EACH (edge, (*block)->edges)
            loop_ends[edge->to->number] = (*block)->number + 1;
    }
    size_t rescans = 0;
    EACH (each, graph->blocks) {
        size_t number = (*each)->number;
        search.locals = entries[number];
        search.only_forgets = true;
        for (size_t i = number; i < loop_ends[number] && search.locals.count > 0; i++) {
            follow_block(&search, graph->blocks.items[i]);
            search.locals.count =
                ++rescans > DEEPEST_LOOP * graph->blocks.count ? 0 : search.locals.count;
        }
        search.only_forgets = false;
        follow_block(&search, *each);
        EACH (edge, (*each)->edges)
            meet(unit->arena, &entries[edge->to->number], &search.locals);
    }
    return search.calls;
}
