#include "project/project.h"

#include <string.h>

#include "contract/annotation.h"
#include "findings/edits.h"
#include "stubs/guard.h"

/* A definition or a first annotation of a function that other units can name. */
typedef struct {
    Place place;
    Level level;       /* of op-params-redeclaration there */
    const char *kinds; /* NULL for a definition that sees no annotation */
    bool is_shared;    /* it annotates a prototype that is not in its definition's file */
    bool is_defined;   /* a definition sees it */
} Sighting;

typedef struct External {
    const char *name;
    VEC(Sighting) sightings;
    bool is_reported;
} External;

static const char *key_of(Arena *arena, const char *path, size_t offset, const char *rest)
{
    return format_string(arena, "%s\n%zu\n%s", path ? path : "", offset, rest);
}

static const char *key_at(Arena *arena, Span span)
{
    return key_of(arena, span.source ? span.source->path : NULL, span.begin, "");
}

void project_add_failure(Project *project, const char *message)
{
    if (map_add(&project->arena, &project->messages, message))
        PUSH(&project->arena, project->findings.failures, copy_string(&project->arena, message));
}

void project_add_caution(Project *project, const char *message)
{
    if (message && map_add(&project->arena, &project->messages, message))
        PUSH(&project->arena, project->findings.cautions, copy_string(&project->arena, message));
}

static bool same_edits(const Diagnostic *a, const Diagnostic *b)
{
    bool same = a->edits.count == b->edits.count;
    for (size_t i = 0; same && i < a->edits.count; i++)
        same = equal(a->edits.items[i].text, b->edits.items[i].text);
    return same;
}

static void add_diagnostic(Project *project, Arena *scratch, Diagnostic *found)
{
    Arena *arena = &project->arena;
    const char *key = key_of(scratch, found->place.path, found->place.begin.offset,
                             format_string(scratch, "%s\n%s", found->rule, found->message));
    Diagnostic *known = map_get(&project->diagnostics_by_key, key);
    if (!known) {
        known = diagnostic_copy(arena, found);
        map_put(arena, &project->diagnostics_by_key, key, known);
        PUSH(arena, project->findings.diagnostics, known);
        return;
    }
    if (!same_edits(known, found))
        map_put_bytes(arena, &project->disputed_fixes, (const void *)&known, sizeof(Diagnostic *),
                      known);

    Findings both = {.diagnostics = {(Diagnostic *[]){known, found}, 2, 2}};
    findings_sort(&both);
    if (both.diagnostics.items[0] == found)
        *known = *diagnostic_copy(arena, found);
}

static void add_sighting(Project *project, const Function *function, Sighting sighting)
{
    Arena *arena = &project->arena;
    External *external = map_get(&project->externals_by_key, function->key);
    if (!external) {
        external = NEW(arena, External);
        external->name = copy_string(arena, function->name);
        map_put(arena, &project->externals_by_key, function->key, external);
        PUSH(arena, project->externals, external);
    }
    EACH (known, external->sightings) {
        if (place_compare(&known->place, &sighting.place) == 0 &&
            equal(known->kinds, sighting.kinds)) {
            known->is_shared = known->is_shared || sighting.is_shared;
            known->is_defined = known->is_defined || sighting.is_defined;
            return;
        }
    }
    sighting.place = place_copy(arena, sighting.place);
    sighting.kinds = copy_string(arena, sighting.kinds);
    PUSH(arena, external->sightings, sighting);
}

static Sighting sighting_of(Unit *unit, const Settings *settings, const Function *function)
{
    return (Sighting){.place = place_of(unit->arena, function->span),
                      .level =
                          level_at(unit, settings, rule_named(RULE_REDECLARATION), function->span)};
}

static void sight_op(Project *project, Unit *unit, const Settings *settings, const Op *op)
{
    const Function *annotated = op->annotation->function;
    Sighting sighting = sighting_of(unit, settings, annotated);
    Strings kinds = {0};
    EACH (entry, op->annotation->entries)
        PUSH(unit->arena, kinds, entry->kind ? entry->kind->name : entry->word);
    sighting.kinds = join_strings(unit->arena, &kinds, ", ");
    sighting.is_defined = op->definition != NULL;
    sighting.is_shared = !op->definition || op->definition->span.source != annotated->span.source;
    add_sighting(project, annotated, sighting);

    /* One fault gives one diagnostic. */
    External *external = map_get(&project->externals_by_key, annotated->key);
    external->is_reported = external->is_reported || op->has_error;
}

static OpState state_of(Unit *unit, const Settings *settings, Op *op)
{
    if (op->has_error)
        return OP_FAULTY;
    if (!op->definition)
        return OP_DECLARED;
    if (stubs_in(unit, op->definition).count > 0)
        return has_fresh_stub(unit, op) ? OP_STUBBED : OP_STALE;
    return settings->is_auto_injected ? OP_AUTO_INJECTED : OP_UNGUARDED;
}

static void note_compiled(Project *project, Unit *unit, Span span)
{
    map_add(&project->arena, &project->compiled, key_at(unit->arena, span));
}

static void list_op(Project *project, Unit *unit, const Settings *settings, Op *op)
{
    Arena *arena = &project->arena;
    const Function *annotated = op->annotation->function;
    const Function *function = op->definition ? op->definition : annotated;
    if (settings->only_files && is_foreign(unit, settings, function->span.source))
        function = annotated;
    const Source *source = function->span.source;
    if (is_foreign(unit, settings, function->span.source))
        return;

    const char *key = key_of(unit->arena, source->path, function->span.begin, op->name);
    ListedOp *listed = map_get(&project->ops_by_key, key);
    if (!listed) {
        listed = NEW(arena, ListedOp);
        listed->name = copy_string(arena, op->name);
        listed->identity =
            function->is_external
                ? copy_string(arena, function->key)
                : format_string(arena, "%s%s", key_at(unit->arena, annotated->span), op->name);
        listed->place = place_of(unit->arena, function->span);
        listed->place.line_text = NULL;
        listed->place = place_copy(arena, listed->place);
        map_put(arena, &project->ops_by_key, key, listed);
        PUSH(arena, project->ops, listed);
    }
    const char *kinds = annotation_text(unit->arena, op->annotation);
    if (!listed->kinds || strcmp(kinds, listed->kinds) < 0)
        listed->kinds = copy_string(arena, kinds);
    OpState state = state_of(unit, settings, op);
    listed->state = state > listed->state ? state : listed->state;
    if (op->definition)
        map_add(arena, &project->defined, listed->identity);
    if (state == OP_STUBBED)
        note_compiled(project, unit,
                      node_details(unit, stubs_in(unit, op->definition).items->node)->span);
}

/* A file that is included twice, or built twice, may give one body to several functions. */
static void note_body(Project *project, Unit *unit, const Settings *settings, Function *definition)
{
    if (is_foreign(unit, settings, definition->span.source))
        return;
    Arena *arena = &project->arena;
    const char *name = key_at(unit->arena, definition->span);
    char *brace = map_get(&project->braces_by_name, name);
    if (!brace) {
        brace = copy_string(arena, key_at(unit->arena, signature_of(unit, definition)->brace));
        map_put(arena, &project->braces_by_name, name, brace);
    }
    if (!definition->op)
        map_add(arena, &project->plain_bodies, brace);
}

static bool stubs_shared_body(Project *project, const Diagnostic *diagnostic)
{
    const Place *place = &diagnostic->place;
    const char *brace = equal(diagnostic->rule, RULE_MISSING_STUB)
                            ? map_get(&project->braces_by_name,
                                      key_of(&project->arena, place->path, place->begin.offset, ""))
                            : NULL;
    return brace && map_get(&project->plain_bodies, brace);
}

void project_add_unit(Project *project, Unit *unit, const Settings *settings,
                      const Findings *findings)
{
    EACH (failure, findings->failures)
        project_add_failure(project, *failure);
    EACH (diagnostic, findings->diagnostics)
        add_diagnostic(project, unit->arena, *diagnostic);
    EACH (op, unit->ops) {
        list_op(project, unit, settings, *op);
        if ((*op)->definition) {
            note_compiled(project, unit, (*op)->definition->span);
            note_compiled(project, unit, (*op)->annotation->span);
            note_compiled(project, unit, signature_of(unit, (*op)->definition)->brace);
        }
        if ((*op)->first->is_external)
            sight_op(project, unit, settings, *op);
    }
    EACH (function, unit->functions) {
        if ((*function)->is_definition)
            note_body(project, unit, settings, *function);
        if ((*function)->op || !(*function)->is_definition || !(*function)->is_external)
            continue;
        Sighting sighting = sighting_of(unit, settings, *function);
        if (sighting.level != LEVEL_OFF)
            add_sighting(project, *function, sighting);
    }
}

static bool was_compiled(Project *project, const Place *place)
{
    return map_get(&project->compiled,
                   key_of(&project->arena, place->path, place->begin.offset, ""));
}

/* What is wrong with `here`, given the annotation `there`; or NULL. */
static const char *disagreement(Project *project, const char *name, const Sighting *here,
                                const Sighting *there)
{
    if (!there->kinds || !there->is_shared || equal(here->place.path, there->place.path))
        return NULL;
    if (!here->kinds)
        return was_compiled(project, &here->place)
                   ? NULL
                   : format_string(&project->arena,
                                   "the definition of '%s' does not see its annotation, so it "
                                   "gets no guard; include the header that has it",
                                   name);

    /* Of two prototypes, the later one is blamed. Two that have a definition each are two ops. */
    if (equal(here->kinds, there->kinds) || (here->is_defined && there->is_defined) ||
        (here->is_shared && place_compare(&here->place, &there->place) < 0))
        return NULL;
    return format_string(&project->arena, "'%s' is annotated (%s) here, but (%s) in another file",
                         name, here->kinds, there->kinds);
}

static int compare_sightings(const void *first, const void *second)
{
    const Sighting *a = first, *b = second;
    int order = place_compare(&a->place, &b->place);
    return order ? order : strcmp(a->kinds ? a->kinds : "", b->kinds ? b->kinds : "");
}

static void compare_across_units(Project *project, External *external)
{
    Arena *arena = &project->arena;
    SORT(external->sightings, compare_sightings);
    EACH (here, external->sightings) {
        EACH (there, external->sightings) {
            const char *message = disagreement(project, external->name, here, there);
            if (!message || here->level == LEVEL_OFF || (here->kinds && external->is_reported))
                continue;
            Diagnostic *diagnostic = NEW(arena, Diagnostic);
            *diagnostic = (Diagnostic){.rule = RULE_REDECLARATION,
                                       .level = here->level,
                                       .place = here->place,
                                       .message = message,
                                       .op = external->name};
            PUSH(arena, diagnostic->notes, (Note){there->place, "it is annotated here"});
            PUSH(arena, project->findings.diagnostics, diagnostic);
            map_add(arena, &project->missing_annotations,
                    key_of(arena, here->place.path, 0, external->name));
            break;
        }
    }
}

/* Returns whether the diagnostic still holds now that every unit is known. */
static bool settle(Project *project, Diagnostic *diagnostic)
{
    if (equal(diagnostic->rule, RULE_INACTIVE_OP))
        return !was_compiled(project, &diagnostic->place);

    /* A function that misses its header's annotation needs that one: it must not get a second, or
     * lose its stub. */
    if (is_one_of(diagnostic->rule, RULE_MISSING_ANNOTATION " " RULE_STALE_STUB) &&
        map_get(&project->missing_annotations,
                key_of(&project->arena, diagnostic->place.path, 0, diagnostic->op)))
        return false;
    if (map_get_bytes(&project->disputed_fixes, (const void *)&diagnostic, sizeof(Diagnostic *)) ||
        stubs_shared_body(project, diagnostic) ||
        (equal(diagnostic->rule, RULE_STALE_STUB) && was_compiled(project, &diagnostic->place)))
        diagnostic_withdraw_fix(&project->arena, diagnostic);
    return true;
}

static int compare_ops(const void *first, const void *second)
{
    const ListedOp *a = *(ListedOp *const *)first, *b = *(ListedOp *const *)second;
    int order = place_compare(&a->place, &b->place);
    return order ? order : strcmp(a->name, b->name);
}

void project_finish(Project *project)
{
    EACH (external, project->externals)
        compare_across_units(project, *external);

    size_t kept = 0;
    EACH (diagnostic, project->findings.diagnostics) {
        if (settle(project, *diagnostic))
            project->findings.diagnostics.items[kept++] = *diagnostic;
    }
    project->findings.diagnostics.count = kept;
    withdraw_clashing_fixes(&project->arena, &project->findings.diagnostics);
    findings_sort(&project->findings);

    kept = 0;
    EACH (op, project->ops) {
        if (was_compiled(project, &(*op)->place) || !map_get(&project->defined, (*op)->identity))
            project->ops.items[kept++] = *op;
    }
    project->ops.count = kept;
    SORT(project->ops, compare_ops);
}
