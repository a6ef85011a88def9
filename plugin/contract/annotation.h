/* Parses the arguments of CHECK_OP_PARAMS. */
#ifndef CONTRACT_ANNOTATION_H
#define CONTRACT_ANNOTATION_H

#include "model/unit.h"

#define ANNOTATION_MACRO "CHECK_OP_PARAMS"

#define ATTRIBUTE_ORDER_ADVICE "write an [[attribute]] before " ANNOTATION_MACRO ", not after it"

/* Takes the arguments as written and after macro expansion. `span` is the macro's name. */
Annotation *annotation_parse(Arena *arena, const char *written, const char *expanded, Span span);

/* The entry as it would be written, and all of them with commas between. */
const char *entry_text(Arena *arena, const Entry *entry);
const char *annotation_text(Arena *arena, const Annotation *annotation);

/* Whether the entry's word stands at its span, so that a fix can replace it. */
bool entry_is_verbatim(const Entry *entry);

#endif
