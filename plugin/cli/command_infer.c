/* check-op-params infer */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/session.h"

int command_infer(Arena *arena, const Strings *arguments)
{
    Session session = session_open(arena, "infer", arguments, ROUTE_LINT);
    if (!session.run)
        return STATUS_FAILED;
    Findings *findings = &session.run->project.findings;
    Diagnostics inferred = {0}, rest = {0};
    EACH (each, findings->diagnostics) {
        bool is_ours = equal((*each)->rule, RULE_MISSING_ANNOTATION);
        if (is_ours && (*each)->edits.count > 0)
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
    session.new_ops = done.fixed.count;
    const char *extra = format_string(arena, "%zu function%s %s, %zu passed over%s",
                                      done.fixed.count, plural(done.fixed.count),
                                      session.options.diff ? "to annotate" : "annotated", passed,
                                      passed > 0 && !session.options.is_verbose
                                          ? " (--verbose says why, and --ops chooses by name)"
                                          : "");
    return session_close_rewritten(arena, &session, &done, extra);
}
