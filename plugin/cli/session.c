#include "cli/session.h"

#include "cli/commands.h"
#include "cli/output.h"
#include "project/fingerprint.h"
#include "support/path.h"

static const char *const SKIP_WORDS[SKIP_REASONS] = {
    [SKIP_EXCLUDED] = "excluded by the config",
    [SKIP_OTHER_LANGUAGE] = "in assembly or another language",
    [SKIP_DIALECT] = "in a dialect such as CUDA, with no op",
};

/* A baseline that cannot be used is told of before the run, which may be long. */
static bool open_baselines(Arena *arena, Session *session)
{
    const Options *options = &session->options;
    if (options->baseline)
        session->baseline = baseline_read(arena, options->baseline);
    const char *problem =
        options->new_baseline ? why_not_replaceable(arena, options->new_baseline) : NULL;
    if (session->baseline.problem)
        problem = format_string(arena, "%s: cannot use the baseline: %s", options->baseline,
                                session->baseline.problem);
    else if (problem)
        problem = format_string(arena, "%s: not written: %s", options->new_baseline, problem);
    else
        return true;
    Findings findings = {0};
    PUSH(arena, findings.failures, problem);
    options->write_report(stdout, &findings);
    complain("%s", problem);
    return false;
}

Session session_plan(Arena *arena, const char *command, const Strings *arguments, Route route)
{
    Session session = {.options = options_parse(arena, command, arguments)};
    if (session.options.problem) {
        complain("%s", session.options.problem);
        return session;
    }
    if (!open_baselines(arena, &session))
        return session;
    session.options.run.route = route;
    session.options.run.shows_progress = is_terminal(stderr);
    session.run = run_open(arena, &session.options.run);
    return session;
}

Session session_open(Arena *arena, const char *command, const Strings *arguments, Route route)
{
    Session session = session_plan(arena, command, arguments, route);
    if (session.run)
        run_pass(session.run);
    return session;
}

static void add_count(Text *text, size_t count, const char *noun)
{
    if (count > 0)
        text_format(text, ", %zu %s%s", count, noun, plural(count));
}

static void add_skipped(Text *text, const Run *run)
{
    const char *separator = "; skipped: ";
    for (size_t i = 0; i < SKIP_REASONS; i++) {
        if (run->skipped[i] > 0) {
            text_format(text, "%s%zu %s", separator, run->skipped[i], SKIP_WORDS[i]);
            separator = ", ";
        }
    }
}

static void print_call_counts(const CallCounts *calls)
{
    Arena arena = {0};
    fflush(stdout);
    EACH (count, *calls)
        fprintf(stderr, "%s: %s call%s accepted%s, %s refused\n", printable(&arena, count->op),
                grouped_number(&arena, count->accepted), plural((size_t)count->accepted),
                count->cut_short ? format_string(&arena, " (%s cut short)",
                                                 grouped_number(&arena, count->cut_short))
                                 : "",
                grouped_number(&arena, count->refused));
    arena_free(&arena);
}

int session_close(Session *session, const char *extra)
{
    Run *run = session->run;
    const Findings *findings = &run->project.findings;
    size_t ops = run->project.ops.all.count + session->new_ops,
           files = run->files - run->failed.count;
    complain_of(findings);
    if (findings->calls)
        print_call_counts(findings->calls);

    Text summary = {.arena = &run->project.arena};
    text_format(&summary, "%zu file%s, %zu op%s", files, plural(files), ops, plural(ops));
    add_count(&summary, findings_count(findings, LEVEL_ERROR), "error");
    add_count(&summary, findings_count(findings, LEVEL_WARNING), "warning");
    if (extra)
        text_format(&summary, "; %s", extra);
    if (run->failed.count > 0)
        text_format(&summary, "; %zu file%s could not be checked", run->failed.count,
                    plural(run->failed.count));
    else if (findings->failures.count > 0)
        text_add(&summary, "; the job is not complete");
    else if (ops == 0 && findings->diagnostics.count == 0)
        text_add(&summary, files
                               ? "; no op was found: nothing that was checked has CHECK_OP_PARAMS"
                               : "; no op was found: every file is excluded, or none is C or C++");
    add_skipped(&summary, run);
    if (session->next)
        text_format(&summary, "; next: %s", printable(summary.arena, session->next));
    fprintf(stderr, PROGRAM ": %s\n", summary.data);

    int status = findings_status(findings);
    run_close(run);
    return status;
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

int session_close_reporting(Arena *arena, Session *session, Strings extras)
{
    Findings *findings = &session->run->project.findings;
    add_fingerprints(arena, &findings->diagnostics);
    add_words(arena, &extras, apply_baseline(arena, session), NULL);
    session->options.write_report(stdout, findings);
    return session_close(session, extras.count > 0 ? join_strings(arena, &extras, "; ") : NULL);
}

Rewrite session_rewrite(Arena *arena, Session *session, const Diagnostics *fixes)
{
    Project *project = &session->run->project;
    Rewrite done = rewrite(arena, session->run, fixes, session->options.diff ? stdout : NULL);
    EACH (failure, done.failures)
        project_add_failure(project, *failure);
    write_text(session->options.diff ? stderr : stdout, &project->findings);
    return done;
}

int session_close_rewritten(Arena *arena, Session *session, const Rewrite *done, const char *extra)
{
    bool diff = session->options.diff;
    if (diff && done->files > 0 && !equal(done->patch_folder, path_real(arena, ".")))
        extra = format_string(arena, "%s; the patch applies in %s", extra,
                              printable(arena, done->patch_folder));
    int status = session_close(session, extra);
    return status == STATUS_CLEAN && diff && done->files > 0 ? STATUS_ERRORS : status;
}
