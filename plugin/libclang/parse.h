/* Parses one file with libclang, and reads it into the model. */
#ifndef LIBCLANG_PARSE_H
#define LIBCLANG_PARSE_H

#include "commands/flags.h"
#include "model/unit.h"

typedef struct {
    const char *path; /* absolute */
    const char *text;
    size_t size;
} Buffer;

typedef VEC(Buffer) Buffers;

typedef struct {
    const Flags *flags;
    Buffer main;
    Buffers unsaved;                 /* other files whose text is not that on the disk */
    const struct Preamble *preamble; /* or NULL */
    bool is_preprocessed;            /* places are then those that its line markers give */
    bool is_for_preamble;
    bool is_strict;    /* an error in a system header counts, and so does an undeclared function */
    bool lacks_record; /* of macros, includes and the text that #if skips */
    bool is_guest;     /* of its preamble: see shared_ops.h */
    Strings imports;   /* what a guest needs of it all the same */
    bool skips_bodies; /* of all functions; for a preamble of system headers */
    bool skips_templates; /* their bodies are then neither parsed nor instantiated: no rule reads
                             them */
} ParseRequest;

typedef struct {
    Unit *unit;          /* NULL if Clang gave nothing */
    const char *problem; /* the first error that counts, else NULL */
    bool is_fatal;       /* Clang stopped there, as it does at a missing header */
    struct Reading *reading;
} Parsed;

/* The result lives in the arena, and needs the request's texts and preamble until it is closed. */
Parsed parse(Arena *arena, const ParseRequest *request);
void parsed_close(Parsed *parsed);

/* Whether the rules have asked the unit for a declaration that its shortcut may hide. What came of
 * that does not count: parse again, with no preamble. Call it once, when they are done. */
bool parsed_is_in_doubt(const Parsed *parsed);

/* For preprocessed text: the offset of a body's {, or 0 if Clang could not read the
 * definition. */
size_t parsed_body_offset(const Function *definition);

#endif
