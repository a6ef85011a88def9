/* Splits the arguments of CHECK_OP_PARAMS into entries. */
#ifndef CONTRACT_ANNOTATION_H
#define CONTRACT_ANNOTATION_H

#include "contract/syntax/vocabulary.h"
#include "model/unit.h"

#define ANNOTATION_MACRO "CHECK_OP_PARAMS"
#define ATTRIBUTE_ORDER_ADVICE "write an [[attribute]] before " ANNOTATION_MACRO ", not after it"

#define MAX_CLAUSES 1024

/* A `key = value`. */
typedef struct {
    KeyId key;
    const char *written, *expanded; /* the value, before and after macros are expanded */
    Span key_span, span; /* of the key and the value; the entry's, if a macro gave them */
} Argument;

/* One item of an annotation. */
typedef struct {
    const Kind *kind; /* NULL if `word` names none */
    const char *word;
    const char *name; /* of a part, else NULL */
    bool is_trailing; /* it is a part, or has one argument and no kind */
    VEC(Argument) arguments;
    const char *length, *expanded_length; /* of those; NULL without `length =` */

    const char *problem; /* what is wrong with the rest of the item */
    Span span;           /* the word, or the macro that gave it */
    Span misspelt_key;   /* a near miss of `meant_key` */
    KeyId meant_key;
} Entry;

typedef VEC(Entry) Entries;

typedef struct {
    Function *function;
    Span span;        /* CHECK_OP_PARAMS, or the macro that gave it */
    Entries entries;  /* the kinds */
    Entries trailing; /* what follows them */

    /* There are no entries if either is set. */
    bool has_too_many_kinds, has_too_many_clauses;
} ParsedAnnotation;

ParsedAnnotation annotation_parse(Arena *arena, const Annotation *annotation);

/* The entry as it would be written, and all of them with commas between. */
const char *entry_text(Arena *arena, const Entry *entry);
const char *annotation_text(Arena *arena, const ParsedAnnotation *annotation);

/* The first with this key, or NULL. */
const Argument *entry_argument(const Entry *entry, KeyId key);

/* Where the source shows `part` of the argument's written text; else all of the value. */
Span argument_span(const Argument *argument, Token part);

/* Whether the entry's word stands at its span, so that a fix can replace it. */
bool entry_is_verbatim(const Entry *entry);

#endif
