/* Takes a compiler's command line apart, and builds the launcher's commands from it. */
#ifndef LAUNCHER_ARGUMENTS_H
#define LAUNCHER_ARGUMENTS_H

#include "support/text.h"

typedef enum {
    STAGE_LINK,
    STAGE_OBJECT,
    STAGE_ASSEMBLY,
    STAGE_SYNTAX,
    STAGE_PREPROCESS,
    STAGE_NONE
} Stage;

/* What an argument is for. A set of them says which to keep. */
enum {
    FOR_COMPILER = 1, /* or the linker */
    FOR_PREPROCESSOR = 2,
    FOR_DEPFILE = 4,
    FOR_TEXT = 8,   /* it changes what -E prints, or keeps intermediate files */
    FOR_DRIVER = 16 /* the stage, the output, the inputs and their languages */
};

typedef struct {
    size_t index; /* in `flags` */
    const char *path;
    const char *language;       /* "c" or "c++"; NULL if the launcher leaves it alone */
    const char *named_language; /* the -x in force, or "none" */
    bool is_preprocessed;
} Input;

typedef struct {
    const char *problem;
    Strings launchers; /* such as ccache */
    const char *compiler;
    Strings flags; /* with response files opened */
    VEC(unsigned) purposes;
    VEC(Input) inputs;
    Stage stage;
    const char *output;
    bool writes_depfile, names_depfile, names_target, warnings_are_errors, hides_warnings;
} Invocation;

Invocation invocation_parse(Arena *arena, const Strings *arguments);

/* The launchers and the compiler, with the flags that are for any of these purposes. */
Strings invocation_command(Arena *arena, const Invocation *invocation, unsigned purposes);

/* Where the compiler would put its result for this input under -c or -S. */
const char *invocation_output(Arena *arena, const Invocation *invocation, const Input *input);

/* Adds what keeps the depfile's name and target when the output goes elsewhere. */
void add_depfile_names(Arena *arena, const Invocation *invocation, const Input *input,
                       bool is_clang, Strings *command);

const char *with_extension(Arena *arena, const char *path, const char *extension);

/* Adds words up to a NULL. */
__attribute__((sentinel)) void add_words(Arena *arena, Strings *command, ...);

#endif
