/* What the bodies of a function prove about its calls. They prove nothing if one of them is not
 * compiled, or cannot be followed. */
#ifndef ANALYSIS_EVIDENCE_H
#define ANALYSIS_EVIDENCE_H

#include "analysis/contracts/layout.h"
#include "analysis/summaries/summary.h"

typedef struct {
    Unit *unit;
    Algebra *algebra;
    Function *definition;
    const Signature *signature;
    const Summary *own;          /* of this unit's body */
    VEC(const Summary *) bodies; /* all of them, or none */
    VEC(const Event *) events;   /* of those, or else of this unit's */
} Evidence;

/* `skipped_bodies` is how many more stand in #if branches that this unit skips. */
Evidence evidence_of(Unit *unit, Function *definition, size_t skipped_bodies);

const Symbolic *param_value(const Evidence *evidence, size_t index);

/* Whether some call succeeds, and each that does meets the condition. */
bool success_implies(const Evidence *evidence, const Condition *condition);

/* Whether no call succeeds with this pointer NULL, at least where `when` holds. */
bool needs_pointer(const Evidence *evidence, const Symbolic *pointer, const Condition *when);

/* Whether some call succeeds because the function has tested the pointer. */
bool tests_pointer(const Evidence *evidence, const Symbolic *pointer);

/* What may happen to the memory that a pointer leads to. */
typedef struct {
    bool is_read, is_indexed, is_written, has_elements_written, is_freed;
    bool has_data_written;           /* through a pointer that it holds, or by an op */
    bool has_data_written_as_output; /* the same, and not by a helper of a maker of tensors */
    bool escapes;
} Handling;

Handling handling_of(const Evidence *evidence, const Symbolic *pointer);

/* The type of what is at the address, if only fields and constant indexes lead there; else NULL. */
const Type *type_at(const Evidence *evidence, const Symbolic *address);

/* A tensor that the function takes out of a struct. */
typedef struct {
    const Symbolic *pointer;
    const Type *type; /* of that pointer */
} HeldTensor;

typedef VEC(HeldTensor) HeldTensors;

/* Those that it follows, and finds by fields and constant indexes alone. */
HeldTensors held_tensors(const Evidence *evidence);

#endif
