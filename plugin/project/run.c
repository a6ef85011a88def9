#include "project/run.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>

#include "analysis/summaries/summary.h"
#include "contract/syntax/annotation.h"
#include "libclang/engine.h"
#include "libclang/preamble_pool.h"
#include "libclang/shared_ops.h"
#include "project/pipeline.h"
#include "rules/tightening.h"
#include "support/file.h"
#include "support/path.h"

#define NOT_BUILT                                                                                  \
    "; the compile database lacks it, so its flags are a neighbour's: build it, or exclude it "    \
    "in " CONFIG_NAME

typedef struct {
    Run *run;
    const Jobs *jobs;
    PreamblePool preambles;
    bool shows_progress;
    bool is_postponed; /* its jobs have been tried once, and counted */

    pthread_mutex_t lock; /* over the rest, and the run's result */
    size_t next, done;
} Batch;

/* A file in another language gets no request, and is not read: the build may not have made it. */
static const char *requests_for(Arena *arena, Run *run, const Job *job, Requests *requests)
{
    Commands commands = job_commands(arena, job, &run->options);
    const char *problem =
        requests_for_file(arena, &run->toolchain, config_for(&run->configs, job->real_path),
                          &commands, (Buffer){job->path, "", 0}, requests);
    if (problem || requests->count == 0)
        return problem;
    Contents contents = file_read_text(arena, job->path, MAX_SOURCE_SIZE);
    const Buffer *new_text = map_get(&run->new_texts, job->real_path);
    EACH (request, *requests) {
        request->main.text = new_text ? new_text->text : contents.data;
        request->main.size = new_text ? new_text->size : contents.size;
        request->unsaved = run->new_includes;
        request->is_strict = run->is_strict;
        request->skips_templates =
            request->flags->language->is_cxx && !request->flags->language->is_dialect;
    }
    return contents.problem;
}

static void add_failure(Batch *batch, Arena *arena, const Job *job, const char *problem)
{
    Project *project = &batch->run->project;
    pthread_mutex_lock(&batch->lock);
    if (!job->is_for_fragments) {
        project_add_failure(project,
                            format_string(arena, "%s: not checked: %s", job->path, problem));
        map_put(&project->arena, &batch->run->failed, job->real_path,
                copy_string(&project->arena, problem));
    } else if (!map_get(&batch->run->schedule.fragment_paths, job->real_path)) {
        project_add_caution(
            project, format_string(arena, "%s: what it includes was not checked through it: %s",
                                   job->path, problem));
    }
    pthread_mutex_unlock(&batch->lock);
}

/* Whether its findings on the headers stand for those of every file that opens with them. */
static bool judges_opening(Unit *unit, const Settings *settings)
{
    for (size_t i = 1; settings->only_files && i < unit->sources.count; i++) {
        const Source *source = unit->sources.items[i];
        if (!source->is_system && !is_our_header(source) &&
            !map_get(settings->only_files, source->path))
            return false;
    }
    return true;
}

static Findings findings_of(const RunOptions *options, Unit *unit, const Settings *settings,
                            const ParseRequest *request)
{
    if (options->tightenings)
        return tightening_edits(unit, options->tightenings);
    return options->visitor.visit
               ? options->visitor.visit(options->visitor.context, unit, settings, request)
               : check_unit(unit, settings);
}

/* Returns false, and adds nothing, if the parse turns out to be in doubt. */
static bool add_unit(Batch *batch, const Job *job, const Parsed *parsed,
                     const ParseRequest *request, size_t requests)
{
    Unit *unit = parsed->unit;
    Run *run = batch->run;
    const Map *fragments = &run->schedule.fragment_paths;
    Settings settings = {.route = run->options.route,
                         .warnings_as_errors = run->options.warnings_as_errors,
                         .tightens = run->options.tightens,
                         .levels = run->options.levels,
                         .default_levels = run->options.default_levels,
                         .inference = run->options.inference,
                         .configs = &run->configs,
                         .only_files =
                             job->is_for_fragments ? judged_through(&run->schedule, unit) : NULL};
    settings = settings_for(settings, request);
    bool follows =
        !run->options.tightenings && !run->options.visitor.visit && follows_calls(unit, &settings);
    if (follows && request->is_guest) {
        preamble_note_outcome(request->preamble, false);
        return false;
    }
    bool shares = follows && !batch->is_postponed &&
                  run->schedule.first.count + run->schedule.fragments.count + requests > 2;
    unit->library = batch->is_postponed ? &run->library : NULL;
    Exports exports = shares && !unit->has_errors ? exports_of(unit) : (Exports){0};
    const Preamble *preamble = judges_opening(unit, &settings) ? request->preamble : NULL;
    pass_over_judged_ops(preamble, unit);
    if (shares)
        analysis_of(unit)->is_provisional = true;
    Findings findings = findings_of(&run->options, unit, &settings, request);
    if (parsed_is_in_doubt(parsed))
        return false;
    pthread_mutex_lock(&batch->lock);
    if (shares)
        library_add(&run->library, &exports);
    if (!shares || !unit->analysis || !unit->analysis->misses_function) {
        project_add_unit(&run->project, unit, &settings, &findings);
        mark_ops_as_judged(preamble, unit);
    } else if (map_add(&run->project.arena, &run->postponed_paths, job->path)) {
        PUSH(&run->project.arena, run->postponed, *job);
    }
    EACH (source, unit->sources) {
        if (!(*source)->is_system && map_get(fragments, (*source)->path))
            map_add(&run->project.arena, &run->included, (*source)->path);
    }
    pthread_mutex_unlock(&batch->lock);
    if (!follows)
        mark_opening_as_judged(preamble, unit);
    return true;
}

/* Clang cannot read all of a dialect such as CUDA. That loses nothing where there is no op. */
static bool is_dialect_without_ops(const ParseRequest *request, const Unit *unit)
{
    Source main = {.text = request->main.text, .size = request->main.size};
    if (!request->flags->language->is_dialect || !unit || source_contains(&main, ANNOTATION_MACRO))
        return false;
    EACH (op, unit->ops) {
        if ((*op)->definition || (*op)->annotation->span.source == unit->sources.items[0])
            return false;
    }
    return true;
}

static const char *advice_for(const Flags *flags)
{
    if (flags->language->is_dialect)
        return "; only its plain C or C++ can be read, so keep ops in a file of their own";
    return flags->is_borrowed ? NOT_BUILT : "";
}

/* Returns false if it is skipped. */
static bool check_request(Batch *batch, const Job *job, ParseRequest request, size_t requests)
{
    Arena arena = {0};
    ParseRequest planned = request;
    plan_guest(&arena, &planned);
    Parsed parsed = parse(&arena, &planned);
    bool is_skipped = parsed.problem && is_dialect_without_ops(&request, parsed.unit);
    bool is_in_doubt = !parsed.problem && !add_unit(batch, job, &parsed, &planned, requests);
    if (parsed.problem && !is_skipped)
        add_failure(batch, &arena, job,
                    format_string(&arena, "%s%s", parsed.problem, advice_for(request.flags)));
    parsed_close(&parsed);
    arena_free(&arena);
    request.preamble = NULL;
    return is_in_doubt ? check_request(batch, job, request, requests) : !is_skipped;
}

static void do_job(Batch *batch, const Job *job)
{
    Run *run = batch->run;
    Arena arena = {0};
    Requests requests = {0};
    const char *problem = requests_for(&arena, run, job, &requests);
    bool is_skipped = !problem;
    if (problem)
        add_failure(batch, &arena, job, problem);
    for (size_t i = 0; !problem && i < requests.count; i++) {
        Loan loan = pool_acquire(&batch->preambles, &arena, &requests.items[i]);
        is_skipped &= !check_request(batch, job, requests.items[i], requests.count);
        pool_release(&batch->preambles, loan);
    }

    pthread_mutex_lock(&batch->lock);
    EACH (request, requests)
        project_add_caution(&run->project, request->flags->target->caution);
    if (!job->is_for_fragments && is_skipped) {
        run->skipped[requests.count > 0 ? SKIP_DIALECT : SKIP_OTHER_LANGUAGE]++;
        PUSH(&run->project.arena, run->project.unread, job->path);
    }
    run->files += !job->is_for_fragments && !is_skipped && !batch->is_postponed;
    pthread_mutex_unlock(&batch->lock);
    arena_free(&arena);
}

static const Job *take_job(Batch *batch, bool has_finished_one)
{
    pthread_mutex_lock(&batch->lock);
    batch->done += has_finished_one;
    if (batch->shows_progress)
        fprintf(stderr, "\r[%zu/%zu] checking", batch->done, batch->jobs->count);
    const Job *job = batch->next < batch->jobs->count ? &batch->jobs->items[batch->next++] : NULL;
    pthread_mutex_unlock(&batch->lock);
    return job;
}

static void take_jobs(void *data)
{
    Batch *batch = data;
    for (const Job *job = take_job(batch, false); job; job = take_job(batch, true))
        do_job(batch, job);
}

size_t count_threads(const RunOptions *options, size_t jobs)
{
    cpu_set_t cores;
    size_t threads = options->threads;
    if (threads == 0)
        threads = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
    return threads < jobs ? threads : jobs;
}

static void run_batch(Run *run, const Jobs *jobs)
{
    Batch batch = {.run = run,
                   .jobs = jobs,
                   .is_postponed = jobs == &run->postponed,
                   .shows_progress = jobs->count > 1 && run->options.shows_progress};
    pthread_mutex_init(&batch.lock, NULL);
    pool_open(&batch.preambles);
    for (size_t i = 0; jobs->count > 1 && !run->options.visitor.visit && i < jobs->count; i++) {
        Arena scratch = {0};
        Requests requests = {0};
        requests_for(&scratch, run, &jobs->items[i], &requests);
        EACH (request, requests)
            pool_expect(&batch.preambles, &scratch, request);
        arena_free(&scratch);
    }
    pool_choose(&batch.preambles);

    size_t wanted = count_threads(&run->options, jobs->count), started = 0;
    pthread_t *threads = NEW_ARRAY(&run->project.arena, pthread_t, wanted);
    while (started < wanted && engine_thread(&threads[started], take_jobs, &batch))
        started++;
    if (started == 0)
        take_jobs(&batch);
    while (started > 0)
        pthread_join(threads[--started], NULL);

    if (batch.shows_progress)
        fputs("\r\033[K", stderr);
    pool_close(&batch.preambles);
    pthread_mutex_destroy(&batch.lock);
}

Run *run_open(Arena *arena, const RunOptions *options)
{
    Run *run = NEW(arena, Run);
    run->options = *options;
    configs_open(&run->configs, rule_id_at);
    engine_start();
    toolchain_open(&run->toolchain, engine_accepts);
    EACH (glob, options->query_globs)
        PUSH(arena, run->toolchain.query_globs,
             **glob == '*' ? *glob : path_absolute(arena, *glob));
    PUSH(arena, run->options.inference.roots, path_real(arena, "."));
    EACH (path, options->paths)
        PUSH(arena, run->options.inference.roots, path_real(arena, *path));
    run->plan = plan_run(arena, options, &run->configs);
    run->toolchain.project_roots = project_roots(arena, &run->plan, options);
    run->schedule = schedule_jobs(arena, &run->plan, options, &run->configs, &run->toolchain);
    return run;
}

void run_pass(Run *run)
{
    arena_free(&run->project.arena);
    run->project = (Project){.ops.keeps_contracts = run->options.lists_contracts};
    run->failed = run->included = run->postponed_paths = (Map){0};
    run->postponed = (Jobs){0};
    run->files = 0;
    memcpy(run->skipped, run->plan.skipped, sizeof run->skipped);
    add_all(&run->project.arena, &run->project.unread, &run->plan.unread);
    add_all(&run->project.arena, &run->project.unread, &run->schedule.unread);
    EACH (failure, run->plan.failures)
        project_add_failure(&run->project, *failure);

    run_batch(run, &run->schedule.first);
    Jobs rest = {0};
    EACH (fragment, run->schedule.fragments) {
        if (!map_get(&run->included, fragment->real_path))
            PUSH(&run->project.arena, rest, *fragment);
        else
            run->files += !fragment->is_incidental;
    }
    run_batch(run, &rest);
    run_batch(run, &run->postponed);
    library_free(&run->library);
    project_finish(&run->project);
}

void run_close(Run *run)
{
    arena_free(&run->project.arena);
    toolchain_close(&run->toolchain);
    configs_close(&run->configs);
}
