/* check-op-params list */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/session.h"

static const char *const STATES[] = {
    [OP_DECLARED] = "declared only",
    [OP_STUBBED] = "stub",
    [OP_AUTO_INJECTED] = "guarded in the compile",
    [OP_UNGUARDED] = "no stub",
    [OP_STALE] = "stale stub",
    [OP_FAULTY] = "has an error",
};

int command_list(Arena *arena, const Strings *arguments)
{
    Session session = session_open(arena, "list", arguments, ROUTE_LINT);
    Run *run = session.run;
    if (!run)
        return STATUS_FAILED;
    EACH (each, run->project.ops.all) {
        const ListedOp *op = *each;
        puts(printable(arena, format_string(arena, "%s:%u: %s(%s) [%s]", shown_path(op->place.path),
                                            op->place.begin.line, op->name, op->kinds,
                                            STATES[op->state])));
    }
    run->project.findings.diagnostics.count = 0;
    return session_close(&session, NULL);
}
