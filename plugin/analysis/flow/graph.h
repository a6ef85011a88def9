/* The flow graph of a body: blocks of steps, each with one way out.
 *
 * The expression of a step has no control flow left. An &&, a ?:, a comma or a statement expression
 * in it has run in earlier steps, which left its value in the node's `result`; so whoever evaluates
 * a node looks at that first. Constant conditions are already decided. */
#ifndef ANALYSIS_GRAPH_H
#define ANALYSIS_GRAPH_H

#include "model/unit.h"

typedef enum {
    STEP_EVALUATE, /* node */
    STEP_SET,      /* variable takes the value of node; with no node, that of `constant` */
    STEP_DECLARE,  /* variable has no value yet */
    STEP_UNKNOWN   /* node may have done anything, to whatever it names */
} StepKind;

typedef struct {
    StepKind kind;
    Node *node;
    const Variable *variable;
    int constant;
} Step;

typedef enum {
    EXIT_JUMP,   /* to the one edge */
    EXIT_BRANCH, /* on node: to the first edge if it is true, else to the second */
    EXIT_SWITCH, /* on node: to the edge whose case matches, else to the last */
    EXIT_ANY,    /* to any edge, for reasons that are not known */
    EXIT_RETURN, /* node, which may be NULL */
    EXIT_STOP    /* a call that never returns */
} ExitKind;

typedef struct {
    struct Block *to;
    Node *label; /* the NODE_CASE, for an edge of a switch but its last */
} Edge;

typedef struct Block {
    size_t number;
    VEC(Step) steps;
    ExitKind exit;
    Node *node;
    VEC(Edge) edges;
    bool is_uncertain; /* it is part of an unknown node, so it may not run as it seems to */
    bool is_reachable;
} Block;

typedef struct Graph {
    VEC(Block *) blocks; /* the reachable ones, each before those that it leads to but by a loop */
    bool is_incomplete;  /* some code was too deep to read */
} Graph;

const Graph *graph_of(Unit *unit, Function *definition);

/* Strips what cannot change whether a value is 0: most casts, and __builtin_expect. */
Node *tested_part(Unit *unit, Node *node);

/* Calls `visit` for each node that evaluating this one evaluates in the same step, operands first.
 */
void each_evaluated(Node *node, void (*visit)(Node *node, void *data), void *data);

/* The same for every step of a block that evaluates something, and for its exit. */
void each_evaluated_in(const Block *block, void (*visit)(Node *node, void *data), void *data);

#endif
