/* check-op-params fuzz */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/tighten.h"

int command_fuzz(Arena *arena, const Strings *arguments)
{
    Session session = session_plan(arena, "fuzz", arguments, ROUTE_COMPILE);
    Run *run = session.run;
    if (!run)
        return STATUS_FAILED;
    fuzz_pass(run, &session.options.fuzz);
    if (session.options.diff)
        return print_tightening(arena, &session);
    Strings extras = {0};
    if (run->options.tightens) {
        Tightened tightened = {0};
        if (run->project.findings.tightenings.count > 0) {
            tighten(arena, &session, &run->project.findings.tightenings, &tightened);
            run->options.tightens = false;
            fuzz_pass(run, &session.options.fuzz);
        }
        PUSH(arena, extras, finish_tightening(arena, &session, &tightened));
    }
    return session_close_reporting(arena, &session, extras);
}
