/* check-op-params check */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/tighten.h"
#include "project/fingerprint.h"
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

static const char *summary_of_hiding(Arena *arena, Hiding hiding)
{
    const char *hidden = format_string(arena, "%zu hidden by the baseline", hiding.hidden);
    return hiding.unmatched == 0
               ? hidden
               : format_string(arena, "%s, and %zu of its entries matched nothing", hidden,
                               hiding.unmatched);
}

/* Returns what the summary says of it, or NULL. */
static const char *apply_baseline(Arena *arena, Session *session)
{
    Project *project = &session->run->project;
    Diagnostics *diagnostics = &project->findings.diagnostics;
    const char *path = session->options.new_baseline;
    if (!path)
        return session->options.baseline
                   ? summary_of_hiding(arena, baseline_hide(&session->baseline, diagnostics))
                   : NULL;
    Baseline written = project->findings.failures.count > 0
                           ? (Baseline){.problem = "it would lack what could not be checked"}
                           : baseline_write(arena, path, diagnostics);
    if (!written.problem)
        return format_string(arena, "%zu written to %s",
                             baseline_hide(&written, diagnostics).hidden, printable(arena, path));
    project_add_failure(project,
                        format_string(arena, "%s: not written: %s", path, written.problem));
    return NULL;
}

/* The patch is the output, so nothing else goes there. */
static int print_tightening(Arena *arena, Session *session)
{
    Findings *findings = &session->run->project.findings;
    Tightened tightened = {0};
    tighten(arena, session, &findings->tightenings, &tightened);
    findings->diagnostics.count = 0;
    return session_close_rewritten(arena, session, &tightened.last,
                                   finish_tightening(arena, session, &tightened));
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
    add_fingerprints(arena, &run->project.findings.diagnostics);
    add_words(arena, &extras, apply_baseline(arena, &session), NULL);
    session.options.write_report(stdout, &run->project.findings);
    return session_close(&session, extras.count > 0 ? join_strings(arena, &extras, "; ") : NULL);
}
