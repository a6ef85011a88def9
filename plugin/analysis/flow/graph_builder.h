/* What the two halves of graph_of share: graph.c has statements, and graph_expressions.c the rest.
 */
#ifndef ANALYSIS_GRAPH_BUILDER_H
#define ANALYSIS_GRAPH_BUILDER_H

#include "analysis/flow/graph.h"

typedef struct {
    Unit *unit;
    Arena *arena;
    Graph *graph;
    Block *current;
    Block *after_break, *after_continue; /* NULL outside a loop or a switch */
    Block *selector;                     /* the block that ends in the innermost switch */
    Block *fallback;                     /* that switch's default, or NULL */
    Block *after_return;                 /* within an unknown node, which may be a lambda */
    unsigned unknown_depth;
    size_t block_count, temporary_count;
    Map blocks_by_label;
    VEC(Block *) labelled;
    VEC(Block *) computed_gotos;
} GraphBuilder;

Block *new_block(GraphBuilder *builder);
void add_step(GraphBuilder *builder, Step step);
void add_edge(GraphBuilder *builder, Block *from, Block *to);

/* Ends the current block, and returns it. What follows is unreachable until a block is entered. */
Block *end_block(GraphBuilder *builder, ExitKind exit, Node *node);
void jump_to(GraphBuilder *builder, Block *target);

void lower_statement(GraphBuilder *builder, Node *statement);
void lower_unknown(GraphBuilder *builder, Node *node);

/* Adds the steps for the control flow in an expression, after which it can be evaluated as one. */
void lower_operands(GraphBuilder *builder, Node *node);

/* The same for an expression whose value is not used, and then evaluates it. */
void lower_effects(GraphBuilder *builder, Node *node);

void lower_condition(GraphBuilder *builder, Node *condition, Block *if_true, Block *if_false);

#endif
