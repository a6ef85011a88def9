/* check-op-params infer */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/session.h"

/* An earlier run may have been cut short between an annotation and its stub. */
static bool is_unfinished(const Strings *globs, const Diagnostic *diagnostic)
{
    return equal(diagnostic->rule, RULE_MISSING_STUB) &&
           (globs->count == 0 || (diagnostic->op && matches_any_glob(globs, diagnostic->op)));
}

int command_infer(Arena *arena, const Strings *arguments)
{
    Session session = session_open(arena, "infer", arguments, ROUTE_LINT);
    if (!session.run)
        return STATUS_FAILED;
    Findings *findings = &session.run->project.findings;
    Diagnostics inferred = {0}, rest = {0};

    EACH (each, findings->diagnostics) {
        bool is_ours = equal((*each)->rule, RULE_MISSING_ANNOTATION);
        if ((is_ours || is_unfinished(&session.options.run.inference.ops, *each)) &&
            (*each)->edits.count > 0)
            PUSH(arena, inferred, *each);
        else if (is_ours || (*each)->level == LEVEL_ERROR)
            PUSH(arena, rest, *each);
    }
    findings->diagnostics = rest;
    size_t passed = findings->passed_over.count;
    for (size_t i = 0; session.options.is_verbose && i < passed; i++)
        fprintf(stderr, "%s\n",
                printable(arena, shown_message(arena, findings->passed_over.items[i])));
    Rewrite done = session_rewrite(arena, &session, &inferred);
    EACH (fixed, done.fixed)
        session.new_ops += equal((*fixed)->rule, RULE_MISSING_ANNOTATION);
    const char *extra = format_string(arena, "%zu function%s %s, %zu passed over%s",
                                      session.new_ops, plural(session.new_ops),
                                      session.options.diff ? "to annotate" : "annotated", passed,
                                      passed > 0 && !session.options.is_verbose
                                          ? " (--verbose says why, and --ops chooses by name)"
                                          : "");
    size_t stubs = done.fixed.count - session.new_ops;
    if (stubs > 0)
        extra = format_string(arena, "%s; %zu stub%s for earlier annotations", extra, stubs,
                              plural(stubs));
    return session_close_rewritten(arena, &session, &done, extra);
}
