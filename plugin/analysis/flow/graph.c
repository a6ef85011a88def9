#include "analysis/flow/graph.h"

#include "analysis/flow/graph_builder.h"

Block *new_block(GraphBuilder *builder)
{
    Block *block = NEW(builder->arena, Block);
    block->is_uncertain = builder->unknown_depth > 0;
    builder->block_count++;
    return block;
}

void add_step(GraphBuilder *builder, Step step)
{
    PUSH(builder->arena, builder->current->steps, step);
}

void add_edge(GraphBuilder *builder, Block *from, Block *to)
{
    if (to)
        PUSH(builder->arena, from->edges, (Edge){to, NULL});
}

Block *end_block(GraphBuilder *builder, ExitKind exit, Node *node)
{
    Block *ended = builder->current;
    ended->exit = exit;
    ended->node = node;
    builder->current = new_block(builder);
    return ended;
}

void jump_to(GraphBuilder *builder, Block *target)
{
    add_edge(builder, end_block(builder, target ? EXIT_JUMP : EXIT_ANY, NULL), target);
}

static void fall_into(GraphBuilder *builder, Block *block)
{
    jump_to(builder, block);
    builder->current = block;
}

static Block *block_of_label(GraphBuilder *builder, const Label *label)
{
    Block **block = MAP_SLOT(builder->arena, &builder->blocks_by_label, label, Block *);
    if (!*block) {
        *block = new_block(builder);
        (*block)->is_uncertain = false;
        PUSH(builder->arena, builder->labelled, *block);
    }
    return *block;
}

static void lower_if(GraphBuilder *builder, const Node *statement)
{
    Block *then = new_block(builder), *after = new_block(builder);
    Block *otherwise = statement->otherwise ? new_block(builder) : after;
    lower_condition(builder, statement->condition, then, otherwise);
    builder->current = then;
    lower_statement(builder, statement->then);
    if (statement->otherwise) {
        jump_to(builder, after);
        builder->current = otherwise;
        lower_statement(builder, statement->otherwise);
    }
    fall_into(builder, after);
}

/* Any of the three loops. */
static void lower_loop(GraphBuilder *builder, const Node *loop)
{
    Block *test = new_block(builder), *body = new_block(builder), *after = new_block(builder);
    Block *step = loop->step ? new_block(builder) : test;
    if (loop->init)
        lower_statement(builder, loop->init);
    jump_to(builder, loop->kind == NODE_DO ? body : test);
    builder->current = test;
    if (loop->condition)
        lower_condition(builder, loop->condition, body, after);
    else
        jump_to(builder, body);

    Block *outer_break = builder->after_break, *outer_continue = builder->after_continue;
    builder->after_break = after;
    builder->after_continue = step;
    builder->current = body;
    lower_statement(builder, loop->body);
    builder->after_break = outer_break;
    builder->after_continue = outer_continue;
    if (loop->step) {
        fall_into(builder, step);
        lower_effects(builder, loop->step);
    }
    jump_to(builder, test);
    builder->current = after;
}

/* With a constant value, only the case that it selects is reached. */
static void decide_switch(GraphBuilder *builder, Block *selector)
{
    const Node *value = node_typed(builder->unit, selector->node);
    Block *chosen = LAST(selector->edges).to;
    for (size_t i = 0; i + 1 < selector->edges.count; i++) {
        const Node *label = selector->edges.items[i].label;
        if (!value->is_constant || label->rhs ||
            !node_typed(builder->unit, label->lhs)->is_constant)
            return;
        chosen = label->lhs->integer == value->integer ? selector->edges.items[i].to : chosen;
    }
    if (!value->is_constant)
        return;
    *selector->edges.items = (Edge){chosen, NULL};
    selector->edges.count = 1;
    selector->exit = EXIT_JUMP;
    selector->node = NULL;
}

static void lower_switch(GraphBuilder *builder, const Node *statement)
{
    lower_operands(builder, statement->value);
    Block *outer_selector = builder->selector, *outer_fallback = builder->fallback;
    Block *outer_break = builder->after_break, *after = new_block(builder);
    builder->selector = end_block(builder, EXIT_SWITCH, statement->value);
    builder->fallback = NULL;
    builder->after_break = after;
    lower_statement(builder, statement->body);
    add_edge(builder, builder->selector, builder->fallback ? builder->fallback : after);
    decide_switch(builder, builder->selector);
    fall_into(builder, after);
    builder->selector = outer_selector;
    builder->fallback = outer_fallback;
    builder->after_break = outer_break;
}

static void lower_case(GraphBuilder *builder, Node *statement)
{
    fall_into(builder, new_block(builder));
    if (builder->selector && builder->selector->exit == EXIT_ANY)
        add_edge(builder, builder->selector, builder->current);
    else if (statement->kind == NODE_DEFAULT)
        builder->fallback = builder->current;
    else if (builder->selector)
        PUSH(builder->arena, builder->selector->edges, (Edge){builder->current, statement});
    lower_statement(builder, statement->body);
}

/* A block of its own, which may go on to either. */
static Block *either(GraphBuilder *builder, Block *one, Block *other)
{
    Block *block = new_block(builder);
    block->exit = EXIT_ANY;
    add_edge(builder, block, one);
    add_edge(builder, block, other);
    return block;
}

/* Its children may run in any order, any number of times. It may be a loop, a switch or a function
 * of its own, so a jump within it may also end at its end. */
void lower_unknown(GraphBuilder *builder, Node *node)
{
    builder->graph->is_incomplete |= node->is_cut_short;
    if (node->kind == NODE_SELECTION || node->children.count == 0) {
        add_step(builder, (Step){.kind = STEP_UNKNOWN, .node = node});
        return;
    }
    GraphBuilder outer = *builder;
    Block *hub = new_block(builder), *after = new_block(builder);
    fall_into(builder, hub);
    if (builder->unknown_depth++ == 0)
        add_step(builder, (Step){.kind = STEP_UNKNOWN, .node = node});
    add_edge(builder, end_block(builder, EXIT_ANY, NULL), after);
    builder->after_break = either(builder, hub, outer.after_break);
    builder->after_continue = either(builder, hub, outer.after_continue);
    builder->after_return = hub;
    builder->selector = hub;
    EACH (child, node->children) {
        builder->current = new_block(builder);
        add_edge(builder, hub, builder->current);
        lower_statement(builder, *child);
        jump_to(builder, hub);
    }
    builder->unknown_depth--;
    builder->after_break = outer.after_break;
    builder->after_continue = outer.after_continue;
    builder->after_return = outer.after_return;
    builder->selector = outer.selector;
    builder->current = after;
}

static void lower_variable(GraphBuilder *builder, const Node *node)
{
    if (node->value)
        lower_operands(builder, node->value);
    add_step(builder,
             (Step){node->value ? STEP_SET : STEP_DECLARE, node->value, node->variable, 0});
}

static void lower_goto(GraphBuilder *builder, const Node *statement)
{
    if (statement->label) {
        jump_to(builder, block_of_label(builder, statement->label));
        return;
    }
    if (statement->value)
        lower_effects(builder, statement->value);
    Block *block = end_block(builder, EXIT_ANY, NULL);
    PUSH(builder->arena, builder->computed_gotos, block);
}

static void lower_return(GraphBuilder *builder, const Node *statement)
{
    if (statement->value)
        lower_operands(builder, statement->value);
    if (builder->after_return) {
        Block *returning = new_block(builder);
        jump_to(builder, either(builder, builder->after_return, returning));
        builder->current = returning;
    }
    end_block(builder, EXIT_RETURN, statement->value);
}

void lower_statement(GraphBuilder *builder, Node *statement)
{
    switch (statement->kind) {
    case NODE_EMPTY:
    case NODE_STUB: break;
    case NODE_BLOCK:
    case NODE_DECLARATION:
        EACH (child, statement->children)
            lower_statement(builder, *child);
        break;
    case NODE_VARIABLE: lower_variable(builder, statement); break;
    case NODE_IF: lower_if(builder, statement); break;
    case NODE_WHILE:
    case NODE_DO:
    case NODE_FOR: lower_loop(builder, statement); break;
    case NODE_SWITCH: lower_switch(builder, statement); break;
    case NODE_CASE:
    case NODE_DEFAULT: lower_case(builder, statement); break;
    case NODE_LABEL:
        fall_into(builder, block_of_label(builder, statement->label));
        builder->current->is_uncertain = builder->unknown_depth > 0;
        lower_statement(builder, statement->body);
        break;
    case NODE_GOTO: lower_goto(builder, statement); break;
    case NODE_BREAK: jump_to(builder, builder->after_break); break;
    case NODE_CONTINUE: jump_to(builder, builder->after_continue); break;
    case NODE_RETURN: lower_return(builder, statement); break;
    case NODE_UNKNOWN: lower_unknown(builder, statement); break;
    default: lower_effects(builder, statement); break;
    }
}

/* Skips the blocks that do nothing but jump. */
static Block *real_target(Block *block)
{
    enum { FURTHEST = 16 };
    for (int i = 0;
         i < FURTHEST && block->steps.count == 0 && block->exit == EXIT_JUMP && block->edges.count;
         i++)
        block = block->edges.items->to;
    return block;
}

/* Puts the reachable blocks in reverse postorder. A body may have more than the stack has room for.
 */
static void order_blocks(GraphBuilder *builder, Block *entry)
{
    typedef struct {
        Block *block;
        size_t edges_left;
    } Visit;
    Graph *graph = builder->graph;
    Block **order = NEW_ARRAY(builder->arena, Block *, builder->block_count);
    size_t first = builder->block_count;
    VEC(Visit) stack = {0};
    entry->is_reachable = true;
    PUSH(builder->arena, stack, (Visit){entry, entry->edges.count});
    while (stack.count > 0) {
        Visit *top = &LAST(stack);
        if (top->edges_left == 0) {
            order[--first] = stack.items[--stack.count].block;
            continue;
        }
        Edge *edge = &top->block->edges.items[--top->edges_left];
        edge->to = real_target(edge->to);
        if (!edge->to->is_reachable) {
            edge->to->is_reachable = true;
            PUSH(builder->arena, stack, (Visit){edge->to, edge->to->edges.count});
        }
    }
    graph->blocks.items = order + first;
    graph->blocks.count = builder->block_count - first;
    for (size_t i = 0; i < graph->blocks.count; i++)
        graph->blocks.items[i]->number = i;
}

const Graph *graph_of(Unit *unit, Function *definition)
{
    if (definition->graph)
        return definition->graph;
    Arena *arena = body_arena_of(unit, definition);
    GraphBuilder builder = {.unit = unit, .arena = arena, .graph = NEW(arena, Graph)};
    Block *entry = builder.current = new_block(&builder);
    lower_statement(&builder, body_of(unit, definition));
    end_block(&builder, EXIT_RETURN, NULL);

    Block *any_label = either(&builder, NULL, NULL);
    EACH (label, builder.labelled)
        add_edge(&builder, any_label, *label);
    EACH (jump, builder.computed_gotos)
        add_edge(&builder, *jump, any_label);
    order_blocks(&builder, entry);
    return definition->graph = builder.graph;
}

void each_evaluated(Node *node, void (*visit)(Node *node, void *data), void *data)
{
    if (node->result)
        return;
    EACH (child, node->children)
        each_evaluated(*child, visit, data);
    visit(node, data);
}

void each_evaluated_in(const Block *block, void (*visit)(Node *node, void *data), void *data)
{
    EACH (step, block->steps) {
        if (step->node && step->kind != STEP_UNKNOWN)
            each_evaluated(step->node, visit, data);
    }
    if (block->node)
        each_evaluated(block->node, visit, data);
}
