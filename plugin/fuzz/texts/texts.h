/* What is written of an op's calls: its driver, a program that repeats one call, and words. */
#ifndef FUZZ_TEXTS_H
#define FUZZ_TEXTS_H

#include "fuzz/calls/board.h"
#include "fuzz/plan/blueprint.h"

typedef VEC(Blueprint *) Blueprints;

/* How a file of ours reaches the op's source, and how to build it. */
typedef struct {
    const char *include; /* with its quotes */
    const char *name;    /* the file's own */
    const Strings *flags;
    Strings other_files;
} Setting;

/* driver.c. The first is for the harness, and the second a libFuzzer target by itself. */
const char *harness_driver(Arena *arena, const Blueprints *blueprints, const char *include);
const char *saved_driver(Arena *arena, Blueprint *blueprint, const Setting *setting);

/* reproducer.c. `finding` is the fault in words. */
const char *reproducer_text(Arena *arena, Blueprint *blueprint, const int64_t *values, CallEnd end,
                            const char *finding, const Setting *setting);

/* ---- words.c -------------------------------------------------------------------------------- */

/* As a clause would spell it; or else a message, with the definition's names. */
const char *piece_name(Blueprint *blueprint, const Piece *piece, bool for_clause);

/* The pointer or the list that a clause calls a tensor or some elements by. */
const Piece *named_owner(Blueprint *blueprint, const Piece *piece);

bool has_relevant_variable(const Blueprint *blueprint, const Piece *piece, const bool *is_relevant);

/* Such as "a = float32[2, 3], axis = -1". Of a struct, it has the fields that are relevant. */
const char *call_in_words(Blueprint *blueprint, const int64_t *values, const bool *is_relevant);

/* ---- c_text.c ------------------------------------------------------------------------------- */

/* What follows #include, or NULL if C cannot spell the path. */
const char *include_of(Arena *arena, const char *path);

const char *string_literal(Arena *arena, const char *string);
const char *integer_literal(Arena *arena, int64_t number);

/* The name of an enum's value, or NULL. */
const char *enumerator_name(Unit *unit, const Type *type, int64_t value);

/* A comment with the words, and the command that builds the file. `options` are that command's. */
const char *opening_comment(Arena *arena, const char *words, const Setting *setting,
                            const char *options, const char *library);

/* The #include of the source, whose own `main` is put out of the way. */
const char *source_inclusion(Arena *arena, const char *include);

/* A type without its own qualifiers, such that a name may follow. `example` is an expression of the
 * type, for one that has no name; it may be NULL. */
const char *type_text(const Blueprint *blueprint, const Type *type, const char *example);

/* The way to a piece from the element of its block, such as ".dim[2]"; or from its parameter. */
const char *path_text(const Blueprint *blueprint, const Piece *piece);

/* The element, or the parameter, from which that way starts. */
const Piece *outermost_of(const Piece *piece);

/* What gives a function that follows it the linkage of C. */
const char *linkage_for(const Blueprint *blueprint);

const char *op_text(const Blueprint *blueprint);

/* Declares `name` as the piece's maker. `example` is an expression of its type. */
const char *maker_declaration(Arena *arena, const Piece *piece, const char *name,
                              const char *example);

#endif
