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

Tightened tighten(Arena *arena, Session *session, const Tightenings *tightenings)
{
    Run *run = session->run;
    Tightened tightened = {0};
    Map ops = {0};
    EACH (caution, run->project.findings.cautions)
        PUSH(arena, tightened.cautions, copy_string(arena, *caution));
    run->options.tightens = false;
    if (tightenings->count > 0) {
        run->options.tightenings = agreed_by_op(arena, tightenings, &tightened.cautions);
        run_pass(run);
        run->options.tightenings = NULL;
        Diagnostics edits = {0};
        EACH (diagnostic, run->project.findings.diagnostics) {
            if (equal((*diagnostic)->rule, RULE_BODY_PREFIX))
                PUSH(arena, edits, *diagnostic);
        }
        tightened.done = rewrite(arena, run, &edits, session->options.diff ? stdout : NULL);
    }
    EACH (fixed, tightened.done.fixed)
        map_add(arena, &ops, (*fixed)->op);
    tightened.summary = format_string(arena, "%zu op%s %s", ops.count, plural(ops.count),
                                      session->options.diff ? "to tighten" : "tightened");
    return tightened;
}

void restore_messages(Session *session, const Tightened *tightened)
{
    EACH (caution, tightened->cautions)
        project_add_caution(&session->run->project, *caution);
    EACH (failure, tightened->done.failures)
        project_add_failure(&session->run->project, *failure);
}
