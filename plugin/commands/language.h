/* C, C++ and their dialects, by the names that compilers know them under. */
#ifndef COMMANDS_LANGUAGE_H
#define COMMANDS_LANGUAGE_H

#include "support/text.h"

typedef struct {
    const char *title;     /* for people */
    const char *parsed_as; /* the -x that libclang is given */
    bool is_cxx;
    bool is_dialect; /* so Clang may be unable to read a valid file */
    const char *names, *extensions;
} Language;

extern const Language *const LANGUAGE_C, *const LANGUAGE_CXX;

/* By a name that -x takes, also for a header or for preprocessed text. NULL for other languages. */
const Language *language_named(const char *name);

/* By a source file's suffix. NULL for other languages, and for headers. */
const Language *language_of_file(const char *path);

bool is_header(const char *path);

bool is_assembly(const char *path);

#endif
