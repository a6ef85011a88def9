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
    if (arguments->count == 0)
        return complain("cc needs a compiler, as in '" PROGRAM " cc gcc -c op.c'");
    return launch(arena, arguments, show);
}
