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
    Strings variables;     /* "NAME=value" sets one, and "NAME" removes it */
    bool leads_group;      /* so that it can be killed with all that it starts */
} ProcessOptions;

/* Children get the environment as it is at this call, whatever we later change for ourselves. */
void process_keep_environment(void);

/* Adds the variables for a compiler that is only asked something: it then answers in English, and
 * writes no depfile. */
void add_question_variables(Arena *arena, Strings *variables);

/* The program is looked for in PATH. Returns the child, or -1 with errno set. */
pid_t process_start(Arena *arena, const Strings *arguments, ProcessOptions options);

/* Returns the status as waitpid gives it. */
int process_wait(pid_t child);

/* Replaces this process. Returns, with errno set, only if that fails. */
void process_become(Arena *arena, const Strings *arguments);

/* A file in memory, which has no name and vanishes when it is closed; -1 on failure. */
int memory_file(void);

/* All that a memory file holds. */
Text memory_file_text(Arena *arena, int file);

/* The absolute folders of PATH. */
Strings path_folders(Arena *arena);

/* The absolute path of a program in one of those, or NULL. */
const char *find_in_path(Arena *arena, const char *name);

/* `relative` as seen from the folder of this program. */
const char *path_beside_program(Arena *arena, const char *relative);

#endif
