/* The kinds, as the checker sees them. */
#ifndef CONTRACT_KINDS_H
#define CONTRACT_KINDS_H

#include "check_op_params.h"
#include "support/text.h"

#define MAX_KINDS 256

typedef enum {
    FAMILY_INPUT,
    FAMILY_OUTPUT,
    FAMILY_INT,
    FAMILY_FLOAT,
    FAMILY_BOOL,
    FAMILY_STR,
    FAMILY_TYPE,
    FAMILY_LIST_INT,
    FAMILY_LIST_FLOAT,
    FAMILY_LIST_BOOL,
    FAMILY_LIST_LIST_INT,
    FAMILY_KERNEL_NAME,
    FAMILY_POINTER,
    FAMILY_UNCHECKED
} Family;

typedef enum { PRESENCE_REQUIRED, PRESENCE_OPTION, PRESENCE_DYNAMIC } Presence;

typedef struct {
    const char *name;
    Family family;
    Presence presence;
} Kind;

extern const Kind KINDS[];
extern const size_t KIND_COUNT;

/* Also takes the name with COP_ before it. Returns NULL if there is no such kind. */
const Kind *kind_named(const char *name);

/* The family's kind with this presence, or else its first. */
const Kind *kind_of(Family family, Presence presence);

/* The kind that a misspelling most likely means, or NULL. It is certain if no other comes close. */
const Kind *kind_nearest(Arena *arena, const char *name, bool *is_certain);

/* An input or an output. Such a parameter may still be a buffer: see `holds_tensors`. */
bool kind_is_tensor(const Kind *kind);

bool kind_is_attribute(const Kind *kind);
bool kind_is_list(const Kind *kind);

/* The letter by which the runtime knows what to call a parameter in a message. */
char kind_role(const Kind *kind);

/* The C types that the kind accepts, in words. */
const char *kind_accepted_types(const Kind *kind);

#endif
