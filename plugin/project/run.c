#include "project/run.h"

#include <sched.h>

#include "cli/commands.h"
#include "cli/output.h"
#include "libclang/engine.h"
#include "libclang/preamble_pool.h"
#include "libclang/requests.h"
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

    pthread_mutex_t lock; /* over the rest, and the run's result */
    size_t next, done;
    Map *included;
} Batch;

static const char *requests_for(Arena *arena, Run *run, const Job *job, Requests *requests)
{
    Contents contents = file_read_text(arena, job->path, MAX_SOURCE_SIZE);
    if (contents.problem)
        return contents.problem;
    Commands commands = job_commands(arena, job, &run->options);
    return requests_for_file(arena, &run->toolchain,
                             config_for(&run->configs, path_real(arena, job->path)), &commands,
                             (Buffer){job->path, contents.data, contents.size}, requests);
}

static void add_failure(Batch *batch, Arena *arena, const Job *job, const char *problem)
{
    Project *project = &batch->run->project;
    pthread_mutex_lock(&batch->lock);
    project_add_failure(project, format_string(arena, "%s: not checked: %s", job->path, problem));
    map_add(&project->arena, &batch->run->failed, path_real(arena, job->path));
    pthread_mutex_unlock(&batch->lock);
}

static void add_unit(Batch *batch, Unit *unit, const Flags *flags)
{
    Run *run = batch->run;
    Settings settings = {.route = run->route,
                         .is_auto_injected = flags->is_auto_injected,
                         .warnings_as_errors = run->options.warnings_as_errors,
                         .levels = run->options.levels,
                         .configs = &run->configs};
    Findings findings = check_unit(unit, &settings);
    pthread_mutex_lock(&batch->lock);
    project_add_unit(&run->project, unit, &settings, &findings);
    for (size_t i = 0; run->plan.headers.count > 0 && i < unit->sources.count; i++)
        map_add(&run->project.arena, batch->included, unit->sources.items[i]->path);
    pthread_mutex_unlock(&batch->lock);
}

static void check_request(Batch *batch, const Job *job, ParseRequest *request)
{
    Arena arena = {0};
    struct Share *share = pool_acquire(&batch->preambles, &arena, request);
    Parsed parsed = parse(&arena, request);
    if (parsed.problem)
        add_failure(batch, &arena, job,
                    format_string(&arena, "%s%s", parsed.problem,
                                  request->flags->is_borrowed ? NOT_BUILT : ""));
    else
        add_unit(batch, parsed.unit, request->flags);
    parsed_close(&parsed);
    pool_release(&batch->preambles, share);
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

static void work(void *data)
{
    Batch *batch = data;
    for (const Job *job = take_job(batch, false); job; job = take_job(batch, true)) {
        Arena arena = {0};
        Requests requests = {0};
        const char *problem = requests_for(&arena, batch->run, job, &requests);
        if (problem)
            add_failure(batch, &arena, job, problem);
        for (size_t i = 0; !problem && i < requests.count; i++)
            check_request(batch, job, &requests.items[i]);
        arena_free(&arena);
    }
}

static size_t count_threads(const Options *options, size_t jobs)
{
    cpu_set_t cores;
    size_t threads = options->threads;
    if (threads == 0)
        threads = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
    return threads < jobs ? threads : jobs;
}

static void run_batch(Run *run, const Jobs *jobs, Map *included)
{
    Batch batch = {.run = run,
                   .jobs = jobs,
                   .included = included,
                   .shows_progress = jobs->count > 1 && is_terminal(stderr)};
    pthread_mutex_init(&batch.lock, NULL);
    pool_open(&batch.preambles);
    for (size_t i = 0; jobs->count > 1 && i < jobs->count; i++) {
        Arena scratch = {0};
        Requests requests = {0};
        requests_for(&scratch, run, &jobs->items[i], &requests);
        EACH (request, requests)
            pool_expect(&batch.preambles, &scratch, request);
        arena_free(&scratch);
    }

    size_t wanted = count_threads(&run->options, jobs->count), started = 0;
    pthread_t *threads = NEW_ARRAY(&run->project.arena, pthread_t, wanted);
    while (started < wanted && engine_thread(&threads[started], work, &batch))
        started++;
    if (started == 0)
        work(&batch);
    while (started > 0)
        pthread_join(threads[--started], NULL);

    if (batch.shows_progress)
        fputs("\r\033[K", stderr);
    run->files += jobs->count;
    pool_close(&batch.preambles);
    pthread_mutex_destroy(&batch.lock);
}

Run *run_open(Arena *arena, const char *command, const Strings *arguments, Route route)
{
    Run *run = NEW(arena, Run);
    *run = (Run){.options = options_parse(arena, command, arguments), .route = route};
    if (run->options.problem) {
        complain("%s", run->options.problem);
        return NULL;
    }
    configs_open(&run->configs, rule_id_at);
    toolchain_open(&run->toolchain);
    EACH (glob, run->options.query_globs)
        PUSH(arena, run->toolchain.query_globs,
             **glob == '*' ? *glob : path_absolute(arena, *glob));
    run->plan = plan_run(arena, &run->options, &run->configs);
    return run;
}

void run_pass(Run *run)
{
    arena_free(&run->project.arena);
    run->project = (Project){0};
    run->failed = (Map){0};
    run->files = 0;
    EACH (failure, run->plan.failures)
        project_add_failure(&run->project, *failure);

    Map included = {0};
    Jobs headers = {0};
    run_batch(run, &run->plan.jobs, &included);
    EACH (header, run->plan.headers) {
        if (!map_get(&included, path_real(&run->project.arena, header->path)))
            PUSH(&run->project.arena, headers, *header);
    }
    run_batch(run, &headers, &included);
    project_finish(&run->project);
}

static void add_count(Text *text, size_t count, const char *noun)
{
    if (count > 0)
        text_format(text, ", %zu %s%s", count, noun, plural(count));
}

int run_close(Run *run, const char *extra)
{
    Arena *arena = &run->project.arena;
    const Findings *findings = &run->project.findings;
    size_t errors = findings_count(findings, LEVEL_ERROR), ops = run->project.ops.count;
    size_t files = run->files - run->failed.count;
    complain_of(arena, &findings->failures);

    Text summary = {.arena = arena};
    text_format(&summary, "%zu file%s, %zu op%s", files, plural(files), ops, plural(ops));
    add_count(&summary, errors, "error");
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
    fprintf(stderr, PROGRAM ": %s\n", summary.data);

    int status = findings->failures.count > 0 ? STATUS_FAILED
                 : errors > 0                 ? STATUS_ERRORS
                                              : STATUS_CLEAN;
    arena_free(arena);
    toolchain_close(&run->toolchain);
    configs_close(&run->configs);
    return status;
}
