/* check-op-params infer */
#include <string.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "cli/session.h"

/* An earlier run may have been cut short between an annotation and its stub. */
static bool is_unfinished(const Strings *globs, const Diagnostic *diagnostic)
{
    return equal(diagnostic->rule, RULE_MISSING_STUB) &&
           (globs->count == 0 || (diagnostic->op && matches_any_glob(globs, diagnostic->op)));
}

static void print_lines(Arena *arena, Strings *lines)
{
    sort_strings(lines);
    EACH (line, *lines)
        fprintf(stderr, "%s\n", printable(arena, shown_message(arena, *line)));
}

/* A command for the same files and flags. */
static const char *command_line(Arena *arena, const RunOptions *run, const char *start)
{
    Strings words = {0};
    add_all(arena, &words, &run->paths);
    add_words(arena, &words, run->build_folder ? "-p" : NULL, run->build_folder, NULL);
    EACH (glob, run->query_globs)
        add_words(arena, &words, "--query-driver", *glob, NULL);
    add_words(arena, &words, run->has_flags ? "--" : NULL, NULL);
    add_all(arena, &words, &run->flags);
    Text line = {.arena = arena};
    text_format(&line, PROGRAM " %s", start);
    EACH (word, words)
        text_format(&line, " %s", shell_word(arena, *word));
    return text_string(&line);
}

/* NULL if there is nothing to go on with. */
static const char *next_step(Arena *arena, const Session *session)
{
    const RunOptions *run = &session->options.run;
    const Project *project = &session->run->project;
    EACH (caution, project->findings.cautions) {
        if (strstr(*caution, LAYOUT_ADVICE))
            return format_string(arena, "add the layout above, and run %s",
                                 command_line(arena, run, "infer"));
    }
    if (session->options.diff && session->new_ops > 0)
        return "run this without --diff";
    return session->new_ops + project->ops.all.count > 0
               ? command_line(arena, run, "check --analyze --tighten")
               : NULL;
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
    if (session.options.is_verbose) {
        print_lines(arena, &findings->passed_over);
        print_lines(arena, &findings->remarks);
    }
    Rewrite done = session_rewrite(arena, &session, &inferred);
    EACH (fixed, done.fixed)
        session.new_ops += equal((*fixed)->rule, RULE_MISSING_ANNOTATION);
    const char *extra = format_string(arena, "%zu function%s %s, %zu passed over%s",
                                      session.new_ops, plural(session.new_ops),
                                      session.options.diff ? "to annotate" : "annotated", passed,
                                      passed > 0 && !session.options.is_verbose
                                          ? " (--verbose says why, and --ops chooses by name)"
                                          : "");
    size_t plain = findings->remarks.count;
    if (plain > 0 && session.new_ops > 0)
        extra = format_string(arena, "%s; %zu buffer%s got no length, and will not be checked%s",
                              extra, plain, plural(plain),
                              session.options.is_verbose ? "" : " (--verbose names them)");
    size_t stubs = done.fixed.count - session.new_ops;
    if (stubs > 0)
        extra = format_string(arena, "%s; %zu stub%s for earlier annotations", extra, stubs,
                              plural(stubs));
    session.next = next_step(arena, &session);
    return session_close_rewritten(arena, &session, &done, extra);
}
