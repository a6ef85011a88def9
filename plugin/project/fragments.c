#include "project/fragments.h"

#include "commands/includes.h"
#include "contract/meaning/layouts.h"
#include "contract/syntax/annotation.h"
#include "stubs/sites.h"
#include "support/path.h"

typedef struct {
    bool has_includer, has_planned_includer;
    bool needs_every_includer; /* any may define one of its ops */
} Fragment;

typedef struct {
    Arena arena; /* of what only the search needs */
    const RunOptions *options;
    Configs *configs;
    Toolchain *toolchain;
    Map fragments; /* by real path */
    Map tried;     /* sources */
    InclusionCache inclusions;
} Search;

/* Returns whether the job is needed for a fragment that it reaches. */
static bool reaches_fragment(Search *search, const Job *job, Arena *scratch)
{
    Command command = job_commands(scratch, job, search->options).items[0];
    Flags flags = flags_for(scratch, search->toolchain, &command,
                            config_for(search->configs, job->real_path), job->path);
    if (!flags.language)
        return false;

    bool is_needed = false;
    Inclusions inclusions = inclusions_from(scratch, &search->inclusions, job->path, &flags);
    EACH (inclusion, inclusions) {
        Fragment *fragment = inclusion->path && !equal(inclusion->real_path, job->real_path)
                                 ? map_get(&search->fragments, inclusion->real_path)
                                 : NULL;
        if (fragment && !fragment->has_planned_includer) {
            is_needed = fragment->has_includer = true;
            fragment->has_planned_includer =
                !job->is_for_fragments && !fragment->needs_every_includer;
        }
    }
    return is_needed;
}

static bool try_includer(Search *search, const Job *job)
{
    Arena scratch = {0};
    bool is_needed = map_add(&search->arena, &search->tried, job->real_path) &&
                     reaches_fragment(search, job, &scratch);
    arena_free(&scratch);
    return is_needed;
}

/* The sources outside the plan that may include its file. */
static Jobs sources_around(Search *search, Arena *arena, const Job *job, Map *searched)
{
    const Database *database = job->database;
    Jobs sources = {0};
    if (database && database->entries.count > 0) {
        if (!map_add(&search->arena, searched, database->path))
            return sources;
        EACH (entry, database->entries)
            PUSH(arena, sources, (Job){entry->file, entry->real_file, database, false, true});
        return sources;
    }
    /* With no list of what is built, a header is looked for widely, and a source only beside it. */
    bool is_deep = !language_of_file(job->path);
    const char *here = path_absolute(arena, ".");
    const char *folder =
        is_deep && path_below(here, job->path) ? here : path_parent(arena, job->path);
    if (job->is_incidental ||
        !map_add(&search->arena, searched, format_string(arena, "%d%s", is_deep, folder)))
        return sources;
    return sources_below(arena, folder, is_deep, database, search->configs);
}

static bool is_settled(const Search *search, const Job *job)
{
    const Fragment *fragment = map_get(&search->fragments, job->real_path);
    return !fragment || fragment->has_planned_includer;
}

static bool is_named_contract(const Job *job)
{
    if (job->is_incidental || !is_header(job->path))
        return false;
    Arena scratch = {0};
    const Source *source = source_of_text(&scratch, job->path);
    bool has_contract = source_contains(source, ANNOTATION_MACRO) ||
                        source_contains(source, LAYOUT_MACRO) ||
                        source_contains(source, "check_op_params.h");
    arena_free(&scratch);
    return has_contract;
}

static bool is_in(const Map *paths, Span span)
{
    return span.source && map_get(paths, span.source->path);
}

const Map *judged_through(const Schedule *schedule, Unit *unit)
{
    Map *judged = NEW(unit->arena, Map);
    EACH (source, unit->sources) {
        if (map_get(&schedule->fragment_paths, (*source)->path))
            map_add(unit->arena, judged, (*source)->path);
    }
    bool has_layout = false;
    EACH (own, unit->tensor_types)
        has_layout = has_layout || is_in(&schedule->contract_paths, own->span);
    EACH (each, unit->functions) {
        Function *definition =
            is_in(&schedule->contract_paths, (*each)->span) || (has_layout && (*each)->op)
                ? definition_of(unit_function(unit, (*each)->key))
                : NULL;
        if (definition && definition->span.source)
            map_add(unit->arena, judged, definition->span.source->path);
    }
    return judged;
}

Schedule schedule_jobs(Arena *arena, const RunPlan *plan, const RunOptions *options,
                       Configs *configs, Toolchain *toolchain)
{
    Search search = {.options = options, .configs = configs, .toolchain = toolchain};
    Schedule schedule = {0};
    EACH (job, plan->jobs) {
        if (database_lists(job->database, job->real_path))
            continue;
        Fragment *fragment = NEW(&search.arena, Fragment);
        fragment->needs_every_includer = is_named_contract(job);
        map_put(&search.arena, &search.fragments, job->real_path, fragment);
        if (fragment->needs_every_includer)
            map_add(arena, &schedule.contract_paths, job->real_path);
    }
    search.inclusions.follows_once = schedule.contract_paths.count == 0;
    EACH (job, plan->jobs) {
        if (search.fragments.count > 0 && plan->jobs.count > 1 && !is_header(job->path))
            try_includer(&search, job);
        map_add(&search.arena, &search.tried, job->real_path);
    }

    Map searched = {0};
    EACH (job, plan->jobs) {
        Jobs sources =
            is_settled(&search, job) ? (Jobs){0} : sources_around(&search, arena, job, &searched);
        EACH (source, sources) {
            if (schedule.contract_paths.count > 0 && is_assembly(source->path))
                PUSH(arena, schedule.unread, source->path);
            else if (try_includer(&search, source))
                PUSH(arena, schedule.first, *source);
        }
    }
    EACH (job, plan->jobs) {
        const Fragment *fragment = map_get(&search.fragments, job->real_path);
        if (fragment && (fragment->has_includer || is_header(job->path))) {
            PUSH(arena, schedule.fragments, *job);
            map_add(arena, &schedule.fragment_paths, job->real_path);

            /* With no list of what is built, a source may well be compiled by itself too. */
            if (language_of_file(job->path) && !(job->database && job->database->entries.count))
                PUSH(arena, schedule.first,
                     (Job){job->path, job->real_path, job->database, false, true});
        } else {
            PUSH(arena, schedule.first, *job);
        }
    }
    arena_free(&search.arena);
    arena_free(&search.inclusions.arena);
    return schedule;
}
