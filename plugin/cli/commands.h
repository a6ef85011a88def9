/* The commands of check-op-params. Each returns the exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "findings/diagnostic.h"

#define PROGRAM "check-op-params"

/* `arguments` are those after the command's name. */
int command_check(Arena *arena, const Strings *arguments);
int command_fuzz(Arena *arena, const Strings *arguments);
int command_infer(Arena *arena, const Strings *arguments);
int command_inject(Arena *arena, const Strings *arguments);
int command_list(Arena *arena, const Strings *arguments);
int command_explain(Arena *arena, const Strings *arguments);
int command_dump(Arena *arena, const Strings *arguments);
int command_cc(Arena *arena, const Strings *arguments);

#endif
