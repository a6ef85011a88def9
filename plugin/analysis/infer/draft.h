/* An annotation that is being inferred. infer.c chooses its kinds, infer_parts.c its parts,
 * infer_lists.c its lengths, leading_checks.c its clauses, exits.c which pointers the body must
 * still see as NULL, infer_unset.c what callers need not fill in, and infer_buffers.c what its
 * plain pointers are. */
#ifndef ANALYSIS_DRAFT_H
#define ANALYSIS_DRAFT_H

#include "analysis/infer/infer.h"
#include "contract/meaning/contract.h"

/* A parameter or a part. */
typedef struct {
    const char *name;
    const Type *type;
    const Symbolic *value;
    const Kind *kind;
    const Symbolic *tensor; /* its value, or an element that stands for all; NULL if it has none */
    bool is_first_element;  /* `tensor` is only that, and says nothing of the others */
    Strings arguments;      /* each `key = value` */
    int64_t rank;           /* that a check asks for; else -1 */
    const char *dims[MOST_AXES];
    int output_score; /* how much speaks for its being an output */
} DraftEntry;

typedef struct {
    Unit *unit;
    Arena *arena;
    Evidence evidence;
    Function *target; /* the declaration that the annotation is to stand on */
    VEC(DraftEntry) entries;
    Strings wheres;
    Strings limits; /* more of them, which refuse negative dims on purpose */
    const Condition
        *works; /* when a call returns, and not with a failure; NULL if that is not known */
    const char *on_failure;
    VEC(Source *) visible; /* the target's file and what that includes */
    Strings unmeasured;    /* the buffers for which no length was found */
    bool writes_buffer;
    size_t symbol_count;
} Draft;

/* A text may hold a macro as MACRO_START, its name, MACRO_VALUE, its value and MACRO_END. */
#define MACRO_START "\001"
#define MACRO_VALUE "\002"
#define MACRO_END "\003"

/* Whether every file that sees the target also sees this name. It is judged by the text. */
bool is_visible(Draft *draft, const char *name, bool is_macro);

/* A parameter, a part, or what fields and constant indexes lead to from one; else NULL. */
const char *spelt_in_draft(Draft *draft, const Symbolic *value);

bool has_key(const DraftEntry *entry, const char *key);
Layout layout_of_entry(const Draft *draft, const DraftEntry *entry);

/* Makes the entry a list of this family, if something tells its length. */
bool infer_list(Draft *draft, DraftEntry *entry, Family family);

/* Adds as a part each tensor that every successful call takes out, unless it is barred. */
void infer_parts(Draft *draft, const Symbolics *barred);

/* Bars each element of an array that some call never reads, though the contract lets it in: the
 * body may test a count that no clause does. Returns whether there is one. */
bool bar_early_parts(Draft *draft, const Contract *contract, Symbolics *barred);

/* Whether some loop goes through the elements of this array. */
bool has_loop_over(const Evidence *evidence, const Symbolic *array);

/* One whose entries and clauses can change by themselves. */
Draft copy_of_draft(const Draft *draft);

/* The annotation as the draft now has it. */
Inference try_draft(Draft *draft);

/* Whether the contract may accept a call that takes the path, and in which `wanted` is false. */
bool may_accept(const Draft *draft, const Contract *contract, const Condition *path,
                const Condition *wanted);

/* Leaves out any clause that the checker would not accept, or that refuses a call which works. */
void prune_draft(Draft *draft);

/* Whether a call may work though the tensor's pointer to its dims is NULL. */
bool may_lack_dims(const Draft *draft, const DraftEntry *entry);

/* Makes each pointer optional without which the body has an exit that a refusal would not equal.
 * `failure` is what that returns, or NULL if no exit does as it does. */
void keep_exits(Draft *draft, const int64_t *failure);

void infer_checks(Draft *draft);
void infer_unset(Draft *draft, DraftEntry *entry);
void infer_buffers(Draft *draft, const Config *config);

#endif
