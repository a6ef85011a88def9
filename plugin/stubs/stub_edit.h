/* Lays a stub out in its source, in the style of the code around it. */
#ifndef STUBS_STUB_EDIT_H
#define STUBS_STUB_EDIT_H

#include "stubs/state.h"

typedef struct {
    Span span;
    const char *text;
} Replacement;

typedef VEC(Replacement) Replacements;

/* What leaves `definition` with this guard as its one stub, or with no stub if `guard` is NULL.
 * Empty if there is no place for it, as in a macro. */
Replacements stub_edit(Unit *unit, Function *definition, const Guard *guard);

/* Given a lexer just after a body's {, skips what a stub must follow: declarations of labels, and
 * pragmas that are valid only at the start of a block. Returns false if one shares an #if branch
 * with code, so that no place suits every branch. `unit` gives the user's macros, and may be NULL.
 */
bool skip_body_opening(Unit *unit, Lexer *lexer);

#endif
