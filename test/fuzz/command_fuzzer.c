/* A compile command, a response file, a compiler's list of jobs, and our own command line. */
#include <string.h>

#include "cli/options.h"
#include "commands/command.h"
#include "commands/options.h"
#include "fuzz.h"
#include "launcher/jobs.h"

static void fuzz(Arena *arena, Source *source)
{
    Strings words = split_response_file(arena, source->text, source->size);
    Options options = options_parse(arena, "check", &words);
    REQUIRE(options.problem || options.run.paths.count + options.run.flags.count <= words.count);

    CompilePlan plan = {0};
    read_jobs(arena, copy_bytes(arena, source->text, source->size), &(Strings){0}, &plan);
    EACH (job, plan.jobs)
        REQUIRE(has_string(&job->command, job->source));

    words = split_command(arena, source->text, source->size);
    REQUIRE(words.count == 0 || count_launchers(&words) < words.count);
    CompilerOptions read = read_compiler_options(arena, words.items, words.count, &(Strings){0});
    EACH (option, read)
        REQUIRE(option->name || option->value);
}
