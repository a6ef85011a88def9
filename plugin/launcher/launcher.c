#include "launcher/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands/command.h"
#include "launcher/blind.h"
#include "launcher/proof.h"
#include "launcher/splice.h"
#include "model/markers.h"
#include "rules/rules.h"
#include "support/file.h"
#include "support/path.h"

typedef struct {
    Arena *arena;
    const Strings *command;
    Strings direct; /* the same, past any server */
    void (*show)(const Findings *findings);
    CompilePlan plan;
    Overlay overlay;
    Reviews reviews;
    Findings findings; /* that are still to be shown */
    Strings unread;    /* why a source could not be preprocessed */
} Launcher;

static int show_findings(Launcher *launcher)
{
    int status = findings_status(&launcher->findings);
    launcher->show(&launcher->findings);
    launcher->findings = (Findings){0};
    return status;
}

static int cannot_run(Launcher *launcher)
{
    PUSH(launcher->arena, launcher->findings.failures,
         format_string(launcher->arena, "cannot run '%s': %s", launcher->command->items[0],
                       strerror(errno)));
    show_findings(launcher);
    return STATUS_NOT_FOUND;
}

static int run_command(Launcher *launcher, const Strings *command)
{
    int status = overlay_run(&launcher->overlay, command);
    return status < 0 ? cannot_run(launcher) : status;
}

static int become(Launcher *launcher, const Strings *command)
{
    remove_temporary_folder();
    process_become(launcher->arena, command);
    return cannot_run(launcher);
}

/* An old or unguarded result must not pass for that of a compile that failed. */
static void remove_results(const Launcher *launcher)
{
    EACH (path, launcher->plan.results) {
        struct stat status;
        if (!language_of_file(*path) && lstat(*path, &status) == 0 && S_ISREG(status.st_mode))
            unlink(*path);
    }
}

/* Under COP_AUTO_INJECT, our header fails a compile unless this says that something injects. */
static Strings as_injecting(Launcher *launcher, const Strings *command, bool is_promised)
{
    Strings words = {0};
    size_t compiler = count_launchers(command);
    for (size_t i = 0; i < command->count; i++)
        add_words(launcher->arena, &words, command->items[i],
                  is_promised && i == compiler ? "-DCOP_INJECTS_" : NULL, NULL);
    return words;
}

/* A command that the compiler refuses ends here too, so the compiler's own errors come first. */
static int launch_blindly(Launcher *launcher)
{
    Arena *arena = launcher->arena;
    Strings words = *launcher->command;
    bool may_compile = expand_response_files(arena, path_absolute(arena, "."), &words) != NULL;
    bool is_promised = false;
    EACH (word, words) {
        may_compile = may_compile || language_of_file(*word) || starts_with(*word, "-x");
        is_promised = is_promised || strstr(*word, "COP_AUTO_INJECT");
    }
    if (!may_compile)
        return become(launcher, launcher->command);
    Strings command = as_injecting(launcher, launcher->command, is_promised);
    int status = run_command(launcher, &command);
    bool has_ops = status == STATUS_CLEAN && defines_op_without_stub(arena, &words);
    if (status != STATUS_CLEAN)
        return status;

    PUSH(arena, *(has_ops ? &launcher->findings.failures : &launcher->findings.cautions),
         format_string(arena,
                       "'%s' does not say what it compiles, as GCC and Clang do under -###, so an "
                       "op with no stub is not guarded; 'check-op-params inject' writes guards "
                       "into the source",
                       LAST(launcher->plan.compiler)));
    launcher->plan.results = likely_results(arena, &words);
    if (has_ops)
        remove_results(launcher);
    return show_findings(launcher);
}

static bool is_run_by_ccache(Arena *arena)
{
    return equal(path_name(path_real(arena, format_string(arena, "/proc/%d/exe", getppid()))),
                 "ccache");
}

/* It names the compiler, and its line number changes when that file does. */
static const char *line_marker_for(Arena *arena, const char *compiler)
{
    const char *path = strchr(compiler, '/') ? compiler : find_in_path(arena, compiler);
    if (!path)
        return "";
    Contents program = file_read(arena, path, MAX_SOURCE_SIZE);
    return format_string(arena, "# %u \"%s\"\n",
                         (unsigned)(hash_bytes(program.data, program.size) % 1000000 + 1), path);
}

/* A cache around us takes us for the compiler, and knows a compile by what we preprocess. So that
 * text has the annotations, and under ccache also the real compiler, as if it were a header. */
static int preprocess_with_markers(Launcher *launcher)
{
    Arena *arena = launcher->arena;
    Strings command = {0};
    add_all(arena, &command, launcher->command);
    PUSH(arena, command, "-DCOP_READER_=");
    if (!is_run_by_ccache(arena))
        return become(launcher, &command);

    int status = run_command(launcher, &command);
    const char *marker = line_marker_for(arena, LAST(launcher->plan.compiler));
    int output = launcher->plan.results.count > 0
                     ? open(LAST(launcher->plan.results), O_WRONLY | O_APPEND | O_CLOEXEC)
                     : dup(STDOUT_FILENO);
    if (output >= 0) {
        write_all(output, marker, strlen(marker));
        close(output);
    }
    return status;
}

static bool is_pipe(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

/* A source or a forced include may be a pipe, which the compiler is to read more than once. */
static void keep_pipes(Launcher *launcher, const CompileJob *job)
{
    Overlay *overlay = &launcher->overlay;
    EACH (word, job->command) {
        if (is_pipe(*word) && overlay_read(overlay, *word) &&
            !overlay_connect(overlay, &launcher->plan.compiler) && !overlay->problem)
            overlay->problem =
                format_string(launcher->arena,
                              "%s is a pipe, and the compiler takes no preloaded library", *word);
    }
}

static void review_source(Launcher *launcher, const CompileJob *job)
{
    Arena *arena = launcher->arena;
    Review review = {.job = job, .source = overlay_read(&launcher->overlay, job->source)};
    const char *problem = review.source ? NULL : strerror(errno);
    if (review.source && job->is_preprocessed) {
        review.text = review.source->original;
    } else if (review.source) {
        Strings command = job_command(arena, job, "-E");
        Captured result = overlay_ask(&launcher->overlay, &command);
        review.text = result.output;
        problem = result.has_succeeded ? NULL : result.errors.data;
    }
    if (problem) {
        PUSH(arena, launcher->unread,
             format_string(arena, "%s: cannot be preprocessed, so its ops cannot be guarded: %s",
                           job->source, problem));
        return;
    }
    review_job(arena, &review, launcher->command, launcher->plan.target);
    PUSH(arena, launcher->reviews, review);
}

/* Where the compiler refuses a source anyway, our findings would be noise; but a stale stub may be
 * the cause. Returns the compiler's status. */
static int defer_to_compiler(Launcher *launcher, Review *review)
{
    Findings *findings = &review->findings;
    if (!review->is_doubtful || findings_status(findings) == STATUS_CLEAN)
        return STATUS_CLEAN;
    Strings command = job_command(launcher->arena, review->job, "-fsyntax-only");
    if (review->job->is_preprocessed)
        PUSH(launcher->arena, command, "-Wno-attributes");
    int status = run_command(launcher, &command);
    if (status == STATUS_CLEAN)
        return status;
    size_t kept = 0;
    EACH (diagnostic, findings->diagnostics) {
        if (equal((*diagnostic)->rule, RULE_STALE_STUB))
            findings->diagnostics.items[kept++] = *diagnostic;
    }
    findings->diagnostics.count = kept;
    findings->failures.count = 0;
    return status;
}

/* Shows what the reviews have found since the last call. Returns the exit status so far. */
static int show_reviews(Launcher *launcher)
{
    Arena *arena = launcher->arena;
    Findings *all = &launcher->findings;
    EACH (review, launcher->reviews) {
        if (getenv(GUARD_WHAT_CAN_BE))
            review->findings.diagnostics.count = 0;
        EACH (diagnostic, review->findings.diagnostics)
            PUSH(arena, all->diagnostics, *diagnostic);
        add_all(arena, &all->failures, &review->findings.failures);
        add_all(arena, &all->cautions, &review->findings.cautions);
        review->findings = (Findings){0};
    }
    if (launcher->overlay.problem) {
        all->failures.count = 0;
        PUSH(arena, all->failures,
             format_string(arena, "no op can be guarded: %s", launcher->overlay.problem));
    }
    return show_findings(launcher);
}

static void add_stubs(Launcher *launcher)
{
    Review *first = NULL;
    EACH (review, launcher->reviews) {
        bool has_markers = review->job->is_preprocessed &&
                           markers_in(launcher->arena, review->text.data, review->text.size).count;
        first = !first && (review->bodies.count > 0 || has_markers) ? review : first;
    }
    if (!first)
        return;
    if (overlay_connect(&launcher->overlay, &launcher->plan.compiler))
        splice_stubs(&launcher->overlay, &launcher->reviews, &launcher->plan.compiler);
    else
        review_fail(launcher->arena, first,
                    "the compiler takes no preloaded library, and the system allows no private "
                    "mount, so it cannot be shown their stubs");
}

static bool has_stub_in_header(const Launcher *launcher)
{
    EACH (file, launcher->overlay.files) {
        bool is_source = false;
        EACH (review, launcher->reviews)
            is_source = is_source || review->source == *file;
        if ((*file)->is_replaced && !is_source)
            return true;
    }
    return false;
}

/* One of Clang's is validated against the overlay, so that an unguarded one fails the compile. */
static void bypass_precompiled_headers(Launcher *launcher)
{
    overlay_hide_precompiled_headers(&launcher->overlay);
    EACH (review, launcher->reviews) {
        if (review->job->loads_precompiled_header && review->job->trusts_precompiled_header)
            review_fail(launcher->arena, review,
                        "under -fno-validate-pch, a precompiled header may hold them unguarded");
    }
}

static int compile(Launcher *launcher)
{
    bool is_replaced = false, changes_headers = has_stub_in_header(launcher);
    EACH (file, launcher->overlay.files)
        is_replaced = is_replaced || (*file)->is_replaced;
    bool is_promised = false;
    EACH (review, launcher->reviews)
        is_promised = is_promised || strstr(review->text.data, "cop_auto_inject_");
    Strings command =
        as_injecting(launcher, is_replaced ? &launcher->direct : launcher->command, is_promised);
    if (!is_replaced && launcher->unread.count == 0)
        return become(launcher, &command);

    EACH (job, launcher->plan.jobs)
        launcher->overlay.bars_ccache |= job->has_wrapper;
    overlay_note_readers(&launcher->overlay);
    int status = run_command(launcher, &command);
    EACH (review, launcher->reviews) {
        if (status == STATUS_CLEAN && !has_read_stubs(&launcher->overlay, review))
            PUSH(
                launcher->arena, launcher->unread,
                format_string(
                    launcher->arena,
                    "%s: its ops are not guarded: the compiler did not read their stubs, as when a "
                    "wrapper drops LD_PRELOAD; leave that out, or run 'check-op-params inject'",
                    review->job->source));
    }
    EACH (job, launcher->plan.jobs) {
        if (status != STATUS_CLEAN && changes_headers && job->loads_precompiled_header)
            PUSH(launcher->arena, launcher->findings.cautions,
                 format_string(launcher->arena,
                               "%s: a precompiled header that defines ops must be built through "
                               "the launcher too; if a macro in it defines them, use the plugin",
                               job->source));
    }
    if (launcher->unread.count > 0)
        remove_results(launcher);
    if (status == STATUS_CLEAN)
        launcher->findings.failures = launcher->unread;
    int own = show_findings(launcher);
    return status ? status : own;
}

static int guard_and_compile(Launcher *launcher)
{
    int status = STATUS_CLEAN;
    EACH (job, launcher->plan.jobs)
        keep_pipes(launcher, job);
    EACH (job, launcher->plan.jobs) {
        if (!launcher->overlay.problem)
            review_source(launcher, job);
    }
    EACH (review, launcher->reviews)
        status = status ? status : defer_to_compiler(launcher, review);
    int own = show_reviews(launcher);
    status = status ? status : own;
    if (status == STATUS_CLEAN) {
        add_stubs(launcher);
        if (has_stub_in_header(launcher))
            bypass_precompiled_headers(launcher);
        status = show_reviews(launcher);
    }
    if (status == STATUS_CLEAN)
        return compile(launcher);
    remove_results(launcher);
    return status;
}

int launch(Arena *arena, const Strings *command, void (*show)(const Findings *findings))
{
    Launcher launcher = {.arena = arena, .command = command, .show = show, .overlay.arena = arena};
    EACH (word, *command) {
        if (**word == '@' && is_pipe(*word + 1))
            PUSH(arena, launcher.findings.failures,
                 format_string(arena, "response file %s: it is a pipe, and must be read twice",
                               *word + 1));
    }
    if (launcher.findings.failures.count > 0)
        return show_findings(&launcher);

    launcher.direct = without_servers(arena, command);
    launcher.plan = ask_for_jobs(arena, &launcher.direct);
    int status = !launcher.plan.is_understood      ? launch_blindly(&launcher)
                 : launcher.plan.only_preprocesses ? preprocess_with_markers(&launcher)
                                                   : guard_and_compile(&launcher);
    remove_temporary_folder();
    return status;
}
