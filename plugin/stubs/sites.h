/* Finds annotations in the text itself. The compiler drops a misplaced one, and never sees one in
 * an #if branch that it skips. */
#ifndef STUBS_SITES_H
#define STUBS_SITES_H

#include "model/unit.h"

/* A function's name, and what follows its parameters. */
typedef struct {
    Span name; /* nowhere if no function follows */
    bool has_body, has_stub;
} Declarator;

typedef struct {
    Span span; /* CHECK_OP_PARAMS, or a macro that uses it */
    bool is_active;
    bool wraps_body; /* the macro gives a whole definition, without a stub */
    Declarator declarator;
} Site;

typedef struct Sites {
    VEC(Site) all;
    Strings macros; /* CHECK_OP_PARAMS, and those that use it */
} Sites;

const Sites *sites_of(Unit *unit);

/* The function that is declared from `lexer` on. */
Declarator next_declarator(Source *source, Lexer lexer);

typedef VEC(Declarator) Declarators;

/* A file that no compiler has read, so that all of it is inactive. It is empty if it is unreadable.
 */
Source *source_of_text(Arena *arena, const char *path);

/* The definitions in the inactive text of a source whose names are in the set. */
Declarators inactive_definitions(Arena *arena, Source *source, const Map *names);

/* The bodies of a definition, each named by its brace, that are in inactive branches after `name`.
 */
Declarators inactive_bodies(Arena *arena, Span name);

/* Whether the inactive text around `offset` is under `#if 0`, which no flags compile. */
bool is_commented_out(Arena *arena, Source *source, size_t offset);

#endif
