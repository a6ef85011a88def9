/* The ways in which a file is to be parsed. */
#ifndef LIBCLANG_REQUESTS_H
#define LIBCLANG_REQUESTS_H

#include "commands/database.h"
#include "libclang/parse.h"

typedef VEC(ParseRequest) Requests;

/* Adds one for each command that parses differently. Returns why that failed, or NULL. */
const char *requests_for_file(Arena *arena, Toolchain *toolchain, const Config *config,
                              const Commands *commands, Buffer file, Requests *requests);

#endif
