/* The keys, the members and the functions of clauses. Each is listed once, here. */
#ifndef CONTRACT_VOCABULARY_H
#define CONTRACT_VOCABULARY_H

#include "contract/syntax/kinds.h"
#include "model/operator.h"

typedef enum {
    KEY_DTYPE,
    KEY_FORMAT,
    KEY_RANK,
    KEY_SHAPE,
    KEY_LENGTH,
    KEY_VALUE,
    KEY_MIN,
    KEY_MAX,
    KEY_ABOVE,
    KEY_BELOW,
    KEY_ALIGN,
    KEY_WHERE,
    KEY_NULLABLE,
    KEY_AT,
    KEY_ON_FAILURE,
    KEY_COUNT
} KeyId;

typedef struct {
    const char *name;
    unsigned families; /* a bit for each that it suits */
    int32_t code;
    Operator relation;  /* of what is found to what is wanted; unknown if it compares nothing */
    const char *demand; /* in words, to stand before what is wanted */
    const char *meaning;
} Key;

extern const Key KEYS[KEY_COUNT];

/* These give KEY_COUNT if there is none. */
KeyId key_named(const char *name);
KeyId key_nearest(const char *name);

/* Whether some parameter of this kind can have it. */
bool key_suits(KeyId key, const Kind *kind);

/* Whether it is `min`, `max`, `above` or `below`. */
bool key_is_bound(KeyId key);

typedef enum {
    MEMBER_DTYPE,
    MEMBER_FORMAT,
    MEMBER_ORI_FORMAT,
    MEMBER_RANK,
    MEMBER_SIZE,
    MEMBER_SHAPE,
    MEMBER_ORI_SHAPE,
    MEMBER_COUNT
} MemberId;

typedef struct {
    const char *name;
    uint32_t field; /* the COP_FIELD_ bit that it reads */
    const char *meaning;
} Member;

extern const Member MEMBERS[MEMBER_COUNT];

MemberId member_named(const char *name);

typedef enum {
    BUILTIN_BROADCAST,
    BUILTIN_PERMUTE,
    BUILTIN_REDUCE,
    BUILTIN_REPLACE,
    BUILTIN_CONCAT,
    BUILTIN_WINDOW,
    BUILTIN_PRODUCT,
    BUILTIN_SUM,
    BUILTIN_MIN,
    BUILTIN_MAX
} BuiltinId;

typedef struct {
    const char *name;

    /* A letter each: L a list of integers, I an integer, E either, B a condition, T tensors. A last
     * + takes more of the last, and a last 1 is an integer that is 1 if it is left out. M is a list
     * if it is the only argument, and else an integer. */
    const char *params;
    BuiltinId id;
    bool gives_list;
    const char *usage, *meaning;
} Builtin;

extern const Builtin BUILTINS[];
extern const size_t BUILTIN_COUNT;

/* Also takes the name with cop_ before it. NULL if there is none. */
const Builtin *builtin_named(const char *name);

/* The letter for an argument, or '\0' if there can be none at this place. */
char builtin_param(const Builtin *builtin, size_t index);

/* The names of the dtypes, or else of the formats. */
Strings table_names(Arena *arena, bool of_dtypes);

/* Whether a bare name in a pattern can be a symbol: it has no capital letter and no scope. */
bool is_spelt_as_symbol(const char *name);

/* The candidate that a misspelling most likely means, or NULL. */
const char *nearest_name(const char *name, const Strings *candidates);

#endif
