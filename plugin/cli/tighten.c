#include "cli/tighten.h"

/* An op that is built in several ways must get the same amendments from each. */
static Map *agreed_by_op(Arena *arena, const Tightenings *tightenings, Strings *cautions)
{
    Map *by_op = NEW(arena, Map);
    EACH (each, *tightenings) {
        Tightening *known = map_get(by_op, each->op);
        if (!known) {
            known = NEW(arena, Tightening);
            *known = tightening_copy(arena, each);
            map_put(arena, by_op, each->op, known);
        } else if (known->amendments.count > 0 && !tightenings_are_equal(known, each)) {
            known->amendments.count = 0;
            Strings parts = split_at(arena, each->op, '\n');
            PUSH(arena, *cautions,
                 format_string(arena, "'%s' was not tightened: its remedies depend on the flags",
                               LAST(parts)));
        }
    }
    return by_op;
}

bool tighten(Arena *arena, Session *session, const Tightenings *tightenings, Tightened *tightened)
{
    Run *run = session->run;
    if (tightenings->count == 0)
        return false;
    EACH (caution, run->project.findings.cautions)
        PUSH(arena, tightened->cautions, copy_string(arena, *caution));
    run->options.tightenings = agreed_by_op(arena, tightenings, &tightened->cautions);
    run_pass(run);
    run->options.tightenings = NULL;
    Diagnostics edits = {0};
    EACH (diagnostic, run->project.findings.diagnostics) {
        if (equal((*diagnostic)->rule, RULE_BODY_PREFIX))
            PUSH(arena, edits, *diagnostic);
    }
    tightened->last = rewrite(arena, run, &edits, session->options.diff ? stdout : NULL);
    add_all(arena, &tightened->failures, &tightened->last.failures);
    EACH (fixed, tightened->last.fixed)
        map_add(arena, &tightened->ops, (*fixed)->op);
    run->project.findings.diagnostics.count = 0;
    return tightened->last.files > 0;
}

const char *finish_tightening(Arena *arena, Session *session, const Tightened *tightened)
{
    EACH (caution, tightened->cautions)
        project_add_caution(&session->run->project, *caution);
    EACH (failure, tightened->failures)
        project_add_failure(&session->run->project, *failure);
    return format_string(arena, "%zu op%s %s", tightened->ops.count, plural(tightened->ops.count),
                         session->options.diff ? "to tighten" : "tightened");
}

/* The patch is the output, so nothing else goes there. */
int print_tightening(Arena *arena, Session *session)
{
    Findings *findings = &session->run->project.findings;
    Tightened tightened = {0};
    tighten(arena, session, &findings->tightenings, &tightened);
    findings->diagnostics.count = 0;
    return session_close_rewritten(arena, session, &tightened.last,
                                   finish_tightening(arena, session, &tightened));
}
