#include "fuzz/survey.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "support/path.h"

static const char *key_of(Unit *unit, const Op *op)
{
    Span span = op->definition->span;
    return format_string(unit->arena, "%s\n%s\n%012zu", op->name, span.source->path, span.begin);
}

/* The least of these runs the op, so its own file comes before those that include it. */
static const char *bid_for(Unit *unit, const ParseRequest *request, const Op *op)
{
    return format_string(unit->arena, "%d%s\n%s",
                         op->definition->span.source != unit->sources.items[0], request->main.path,
                         flags_key(unit->arena, request->flags));
}

static bool is_within_any(Unit *unit, const Strings *paths)
{
    EACH (path, *paths) {
        if (path_is_within(path_real(unit->arena, *path), unit->sources.items[0]->path))
            return true;
    }
    return false;
}

static void add_makers(Survey *survey, Unit *unit)
{
    Arena *arena = &survey->arena;
    EACH (each, unit->functions) {
        Function *function = *each;
        if (!function->is_definition || !function->is_external || function->is_member ||
            function->span.source != unit->sources.items[0] || equal(function->name, "main"))
            continue;
        const Signature *signature = signature_of(unit, function);
        bool is_mangled = unit->is_cxx && !equal(function->key, function->name);
        if (signature->params.count == 0 && !(is_mangled && *unit->reader->scope(unit, function)))
            PUSH(arena, survey->makers,
                 (Maker){
                     copy_string(arena, function->name),
                     copy_string(arena, type_plain_name(unit->arena, signature->result->canonical)),
                     is_mangled});
    }
}

static void add_entrant(Survey *survey, Unit *unit, const ParseRequest *request, const Op *op)
{
    Arena *arena = &survey->arena;
    const char *key = key_of(unit, op), *bid = bid_for(unit, request, op);
    Entrant *entrant = map_slot(arena, &survey->entrants_by_key, key, strlen(key), sizeof *entrant);
    if (!entrant->key) {
        entrant->key = copy_string(arena, key);
        entrant->calls.op = copy_string(arena, op->name);
        PUSH(arena, survey->entrants, entrant);
    }
    if (!entrant->runner || strcmp(bid, entrant->runner) < 0)
        entrant->runner = copy_string(arena, bid);
}

Findings survey_unit(void *context, Unit *unit, const Settings *settings,
                     const ParseRequest *request)
{
    Survey *survey = context;
    Arena *arena = &survey->arena;
    const Strings *globs = &survey->options->ops, *paths = &survey->run->paths;
    bool is_extra = is_within_any(unit, &survey->run->extra_files),
         is_asked_for = !is_extra || paths->count == 0 || is_within_any(unit, paths);
    pthread_mutex_lock(&survey->lock);
    if (is_extra)
        add_makers(survey, unit);
    if (!is_header(request->main.path)) {
        PUSH(arena, survey->linker.sources, host_source(arena, request->main.path, request->flags));
        LAST(survey->linker.sources).is_extra = is_extra;
    }
    EACH (each, unit->ops) {
        const Op *op = *each;
        if (is_asked_for && op->definition &&
            !is_foreign(unit, settings, op->definition->span.source) &&
            (globs->count == 0 || matches_any_glob(globs, op->name)))
            add_entrant(survey, unit, request, op);
    }
    pthread_mutex_unlock(&survey->lock);
    return (Findings){0};
}

static int compare_entrants(const void *one, const void *other)
{
    return strcmp((*(Entrant *const *)one)->key, (*(Entrant *const *)other)->key);
}

static int compare_makers(const void *one, const void *other)
{
    return strcmp(((const Maker *)one)->name, ((const Maker *)other)->name);
}

static int compare_sources(const void *one, const void *other)
{
    const HostSource *a = one, *b = other;
    int order = strcmp(a->path, b->path);
    for (size_t i = 0; order == 0 && i < a->flags.count && i < b->flags.count; i++)
        order = strcmp(a->flags.items[i], b->flags.items[i]);
    return order;
}

static const char *label_for(Arena *arena, Map *taken, const char *name)
{
    char *plain = format_string(arena, "%.120s", name);
    for (char *c = plain; *c; c++)
        *c = isalnum((unsigned char)*c) ? *c : '_';
    size_t *count = map_slot(arena, taken, plain, strlen(plain), sizeof *count);
    ++*count;
    return *count == 1 ? plain : format_string(arena, "%s-%zu", plain, *count);
}

void finish_survey(Survey *survey)
{
    SORT(survey->entrants, compare_entrants);
    SORT(survey->makers, compare_makers);
    SORT(survey->linker.sources, compare_sources);
    HostSource *sources = survey->linker.sources.items;
    size_t count = survey->linker.sources.count, kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || !equal(sources[kept - 1].path, sources[i].path))
            sources[kept++] = sources[i];
    }
    survey->linker.sources.count = kept;
    Map labels = {0};
    EACH (entrant, survey->entrants)
        (*entrant)->label = label_for(&survey->arena, &labels, (*entrant)->calls.op);
}

Entrant *claim_op(Survey *survey, Unit *unit, const ParseRequest *request, const Op *op)
{
    Entrant *entrant = op->definition && op->definition->span.source
                           ? map_get(&survey->entrants_by_key, key_of(unit, op))
                           : NULL;
    if (!entrant || !equal(entrant->runner, bid_for(unit, request, op)))
        return NULL;
    pthread_mutex_lock(&survey->lock);
    bool is_free = !entrant->is_claimed;
    entrant->is_claimed = true;
    pthread_mutex_unlock(&survey->lock);
    return is_free ? entrant : NULL;
}

void show_progress(Survey *survey, size_t finished)
{
    pthread_mutex_lock(&survey->lock);
    survey->finished += finished;
    if (survey->shows_progress)
        fprintf(stderr, "\r[%zu/%zu] fuzzing", survey->finished, survey->entrants.count);
    pthread_mutex_unlock(&survey->lock);
}
