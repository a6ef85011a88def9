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
    Rewrite done = rewrite(arena, run, &stubs, session.options.diff ? stdout : NULL);
    EACH (failure, done.failures)
        project_add_failure(&run->project, *failure);

    bool diff = session.options.diff;
    findings->diagnostics = rest;
    write_text(diff ? stderr : stdout, findings);
    const char *extra =
        done.files == 0 ? "no stub changed"
                        : format_string(arena, "%zu stub%s %s in %zu file%s", done.fixed.count,
                                        plural(done.fixed.count), diff ? "to change" : "changed",
                                        done.files, plural(done.files));
    if (diff && !equal(done.patch_folder, path_real(arena, ".")))
        extra = format_string(arena, "%s; the patch applies in %s", extra,
                              printable(arena, done.patch_folder));
    int status = session_close(&session, extra);
    return status == STATUS_CLEAN && diff && done.files > 0 ? STATUS_ERRORS : status;
}
