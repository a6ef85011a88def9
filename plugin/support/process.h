/* Runs other programs. */
#ifndef SUPPORT_PROCESS_H
#define SUPPORT_PROCESS_H

#include <sys/types.h>

#include "support/text.h"

/* Where a child's standard streams go: a descriptor of ours, or one of these. */
enum { STREAM_INHERITED = -1, STREAM_NULL = -2 };

typedef struct {
    int input, output, errors;
    const char *directory; /* NULL: ours */
    bool in_c_locale;      /* so that its messages can be parsed */
} ProcessOptions;

/* The strings as exec takes them. */
char *const *argument_vector(Arena *arena, const Strings *strings);

/* The program is looked for in PATH. Returns the child, or -1 with errno set. */
pid_t process_start(Arena *arena, const Strings *arguments, ProcessOptions options);

/* Returns the status as waitpid gives it. */
int process_wait(pid_t child);

/* A file in memory, which has no name and vanishes when it is closed; -1 on failure. */
int memory_file(void);

/* All that a memory file holds. */
Text memory_file_text(Arena *arena, int file);

/* Returns false, with errno set, if not all could be written. */
bool write_all(int file, const char *bytes, size_t size);

/* The absolute path of a program in an absolute PATH folder, or NULL. */
const char *find_in_path(Arena *arena, const char *name);

#endif
