/* A compile command, a response file, and our own command line. */
#include <string.h>

#include "cli/options.h"
#include "commands/command.h"
#include "fuzz.h"
#include "launcher/arguments.h"

static void fuzz(Arena *arena, Source *source)
{
    Strings words = split_response_file(arena, source->text, source->size);
    Options options = options_parse(arena, "check", &words);
    REQUIRE(options.problem || options.paths.count + options.flags.count <= words.count);

    /* An @ would have it read a file of the fuzzer's choice. */
    words = split_command(arena, source->text, source->size);
    if (words.count == 0 || memchr(source->text, '@', source->size))
        return;
    REQUIRE(count_launchers(&words) < words.count);
    Invocation invocation = invocation_parse(arena, &words);
    REQUIRE(invocation.purposes.count == invocation.flags.count);
    Strings all = invocation_command(arena, &invocation, ~0U);
    REQUIRE(equal(join_strings(arena, &all, " "), join_strings(arena, &words, " ")));
    EACH (input, invocation.inputs)
        add_depfile_names(arena, &invocation, input, true, &all);
}
