#include "cli/commands.h"
#include "project/rewrite.h"

/* One fix leads to the next: a kind is corrected or an annotation inferred, then a stub is added.
 */
enum { MOST_PASSES = 8 };

/* Leaves the run with what remains, and returns how many diagnostics it fixed. */
static size_t fix(Arena *arena, Run *run)
{
    size_t fixed = 0;
    Rewrite last = {0};
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        last = rewrite(arena, run, &run->project.findings.diagnostics);
        if (last.files == 0)
            break;
        fixed += last.fixed.count;
        run_pass(run);
    }
    EACH (failure, last.failures)
        project_add_failure(&run->project, *failure);
    return fixed;
}

int command_check(Arena *arena, const Strings *arguments)
{
    Run *run = run_open(arena, "check", arguments, ROUTE_LINT);
    if (!run)
        return STATUS_FAILED;
    run_pass(run);
    const char *extra =
        run->options.fix ? format_string(arena, "%zu fixed", fix(arena, run)) : NULL;
    run->options.write_report(stdout, &run->project.findings);
    return run_close(run, extra);
}
