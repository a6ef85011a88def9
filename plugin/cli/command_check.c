/* check-op-params check */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/tighten.h"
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

/* What an op now requires may be a fault in another that calls it. Leaves the run with what
 * remains, and returns what the summary says of it. */
static const char *write_tightening(Arena *arena, Session *session)
{
    Run *run = session->run;
    Tightened tightened = {0};
    for (int pass = 1; run->project.findings.tightenings.count > 0; pass++) {
        run->options.tightens =
            tighten(arena, session, &run->project.findings.tightenings, &tightened) &&
            pass < MOST_PASSES;
        run_pass(run);
    }
    return finish_tightening(arena, session, &tightened);
}

int command_check(Arena *arena, const Strings *arguments)
{
    Session session = session_open(arena, "check", arguments, ROUTE_LINT);
    Run *run = session.run;
    if (!run)
        return STATUS_FAILED;
    if (session.options.diff)
        return print_tightening(arena, &session);
    Strings extras = {0};
    if (session.options.fix)
        PUSH(arena, extras, format_string(arena, "%zu fixed", fix(arena, run)));
    if (run->options.tightens)
        PUSH(arena, extras, write_tightening(arena, &session));
    return session_close_reporting(arena, &session, extras);
}
