/* Runs libclang so that a crash in it is survived. */
#ifndef LIBCLANG_ENGINE_H
#define LIBCLANG_ENGINE_H

#include <pthread.h>

#include "support/text.h"

/* Call it before any other thread starts. */
void engine_start(void);

/* Starts a thread with the stack that parsing needs. Returns false if it could not. */
bool engine_thread(pthread_t *thread, void (*work)(void *data), void *data);

/* Runs `work` on such a thread, and waits. */
void engine_run(void (*work)(void *data), void *data);

/* Asks for huge pages for what this thread parses next, which saves a tenth of a long parse. */
void engine_expect_large_unit(void);

/* Whether Clang takes these flags without an error. */
bool engine_accepts(const Strings *flags);

/* "clang version 19.1.7", or the like. */
const char *engine_version(Arena *arena);

#endif
