/* Precompiles the costly standard headers that the files under one set of flags include, wherever
 * and in whatever order they do. A file that loads such a bundle then finds each of them guarded.
 *
 * So the file sees those headers sooner than it asks for them, and may see some that it never asks
 * for. The languages let standard headers come in any order, but a file can still tell. Each parse
 * is therefore audited, and is done again without the bundle if the file:
 *
 * - mentions a macro, or refers to or declares again anything else, before it has included a header
 *   that has it;
 * - defines or undefines a word of the bundle, or packs structs, before it includes more of it;
 * - has an annotation that looks up a name of the bundle (see `parsed_is_in_doubt`).
 *
 * The system headers that are not in the bundle are too long to read for each file. They are only
 * audited for the macros that they use, and for those they define that the bundle tests.
 *
 * What gets past is a file that does not compile, since it lacks a header that it needs without
 * naming anything in it. That file is checked, where a plain parse would refuse it. */
#ifndef LIBCLANG_BUNDLE_H
#define LIBCLANG_BUNDLE_H

#include <clang-c/Index.h>

#include "libclang/parse.h"
#include "model/globals.h"

typedef struct BundledFile {
    size_t number;
    VEC(const struct BundledFile *) includes;
} BundledFile;

typedef VEC(const BundledFile *) BundledFiles;

/* An identifier that occurs in the bundle's text. */
typedef struct {
    BundledFiles definers;  /* of a macro with this name */
    BundledFiles importers; /* that bring it into `std`, as <cstring> does for memcpy */
    bool is_global;         /* it is declared outside any namespace */
    bool is_tested;         /* by an #if or its like */
} BundledWord;

typedef struct Bundle {
    Map files; /* of BundledFile */
    Map words; /* of BundledWord */
} Bundle;

/* Whether the header of this name is one to bundle. */
bool is_bundled(const Language *language, const char *name);

/* What to parse for a bundle of these headers. */
const char *bundle_text(Arena *arena, const Strings *names);

/* From the parse of that text. */
const Bundle *bundle_read(Arena *arena, CXTranslationUnit tu);

/* NULL if the file, which may be NULL, is not in the bundle. */
const BundledFile *bundled_file(const Bundle *bundle, CXFile file);

bool bundle_may_declare(const Bundle *bundle, NameSearch search);

bool is_test_directive(Token name);

/* bundle_audit.c: whether a unit that has loaded the bundle is as it would be without. */
bool bundle_changes_nothing(const Bundle *bundle, struct Reading *reading);

#endif
