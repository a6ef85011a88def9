/* check-op-params cc */
#include "cli/commands.h"
#include "cli/output.h"
#include "launcher/launcher.h"

static void show(const Findings *findings)
{
    write_text(stderr, findings);
    complain_of(findings);
}

int command_cc(Arena *arena, const Strings *arguments)
{
    /* CMake passes an empty word for a launcher that a generator expression has turned off. */
    Strings command = *arguments;
    while (command.count > 0 && !**command.items)
        command = (Strings){command.items + 1, command.count - 1, 0};
    if (command.count == 0)
        return complain("cc needs a compiler, as in '" PROGRAM " cc gcc -c op.c'");
    return launch(arena, &command, show);
}
