#include "cli/session.h"

#include "cli/commands.h"
#include "cli/output.h"

static const char *const SKIP_WORDS[SKIP_REASONS] = {
    [SKIP_EXCLUDED] = "excluded by the config",
    [SKIP_OTHER_LANGUAGE] = "in assembly or another language",
    [SKIP_DIALECT] = "in a dialect such as CUDA, with no op",
};

Session session_open(Arena *arena, const char *command, const Strings *arguments, Route route)
{
    Session session = {.options = options_parse(arena, command, arguments)};
    if (session.options.problem) {
        complain("%s", session.options.problem);
        return session;
    }
    session.options.run.route = route;
    session.options.run.shows_progress = is_terminal(stderr);
    session.run = run_open(arena, &session.options.run);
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

int session_close(Session *session, const char *extra)
{
    Run *run = session->run;
    const Findings *findings = &run->project.findings;
    size_t ops = run->project.ops.all.count, files = run->files - run->failed.count;
    complain_of(findings);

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
    else if (ops == 0)
        text_add(&summary, files
                               ? "; no op was found: nothing that was checked has CHECK_OP_PARAMS"
                               : "; no op was found: every file is excluded, or none is C or C++");
    size_t bodies = run->project.skipped_bodies.count;
    if (bodies > 0)
        text_format(&summary, "; %zu %s too large or too tangled to follow", bodies,
                    bodies == 1 ? "body is" : "bodies are");
    add_skipped(&summary, run);
    fprintf(stderr, PROGRAM ": %s\n", summary.data);

    int status = findings_status(findings);
    run_close(run);
    return status;
}
