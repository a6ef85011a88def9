/* check-op-params inject */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/session.h"
#include "project/rewrite.h"
#include "support/path.h"

int command_inject(Arena *arena, const Strings *arguments)
{
    Session session = session_open(arena, "inject", arguments, ROUTE_INJECT);
    Run *run = session.run;
    if (!run)
        return STATUS_FAILED;

    Findings *findings = &run->project.findings;
    Diagnostics stubs = {0}, rest = {0};
    EACH (each, findings->diagnostics) {
        Diagnostic *diagnostic = *each;
        if (diagnostic->edits.count > 0 && rule_named(diagnostic->rule)->concerns_stubs)
            PUSH(arena, stubs, diagnostic);
        else
            PUSH(arena, rest, diagnostic);
    }
    findings->diagnostics = rest;
    Rewrite done = session_rewrite(arena, &session, &stubs);
    const char *extra = done.files == 0
                            ? "no stub changed"
                            : format_string(arena, "%zu stub%s %s in %zu file%s", done.fixed.count,
                                            plural(done.fixed.count),
                                            session.options.diff ? "to change" : "changed",
                                            done.files, plural(done.files));
    return session_close_rewritten(arena, &session, &done, extra);
}
