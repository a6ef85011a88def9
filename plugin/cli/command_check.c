/* check-op-params check */
#include "cli/commands.h"
#include "cli/session.h"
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
        last = rewrite(arena, run, &run->project.findings.diagnostics, NULL);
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
    Session session = session_open(arena, "check", arguments, ROUTE_LINT);
    Run *run = session.run;
    if (!run)
        return STATUS_FAILED;
    const char *extra =
        session.options.fix ? format_string(arena, "%zu fixed", fix(arena, run)) : NULL;
    session.options.write_report(stdout, &run->project.findings);
    return session_close(&session, extra);
}
