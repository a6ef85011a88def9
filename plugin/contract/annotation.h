/* Splits the arguments of CHECK_OP_PARAMS into entries. */
#ifndef CONTRACT_ANNOTATION_H
#define CONTRACT_ANNOTATION_H

#include "contract/kinds.h"
#include "model/unit.h"

#define ANNOTATION_MACRO "CHECK_OP_PARAMS"
#define ATTRIBUTE_ORDER_ADVICE "write an [[attribute]] before " ANNOTATION_MACRO ", not after it"

/* One item of an annotation. */
typedef struct {
    const Kind *kind; /* NULL if `word` names none */
    const char *word;
    const char *length, *expanded_length; /* NULL without `length =` */
    const char *problem;                  /* what is wrong with the rest of the item */
    Span span;                            /* the word, or the macro that gave it */
    Span misspelt_key;                    /* a near miss of `length` */
} Entry;

typedef VEC(Entry) Entries;

typedef struct {
    Function *function;
    Span span; /* CHECK_OP_PARAMS, or the macro that gave it */
    Entries entries;
    bool is_over_limit; /* there are no entries then */
} ParsedAnnotation;

ParsedAnnotation annotation_parse(Arena *arena, const Annotation *annotation);

/* The entry as it would be written, and all of them with commas between. */
const char *entry_text(Arena *arena, const Entry *entry);
const char *annotation_text(Arena *arena, const ParsedAnnotation *annotation);

/* Whether the entry's word stands at its span, so that a fix can replace it. */
bool entry_is_verbatim(const Entry *entry);

#endif
