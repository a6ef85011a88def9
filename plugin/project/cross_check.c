#include "project/cross_check.h"

#include <string.h>

#include "contract/meaning/declarations.h"
#include "project/places.h"

/* A definition or a first annotation of a function that other units can name. */
typedef struct {
    Place place;
    Level level;                    /* of op-params-redeclaration there */
    const char *kinds;              /* NULL for a definition that sees no annotation */
    const char *written, *expanded; /* the same, without the names that may differ */
    bool is_shared;  /* it annotates a prototype that is not in its definition's file */
    bool is_defined; /* a definition sees it */
} Sighting;

typedef struct External {
    const char *name;
    VEC(Sighting) sightings;
    bool is_reported;
} External;

static External *add_sighting(Arena *arena, CrossCheck *check, const Function *function,
                              Sighting sighting)
{
    External *external = map_get(&check->externals_by_key, function->key);
    if (!external) {
        external = NEW(arena, External);
        external->name = copy_string(arena, function->name);
        map_put(arena, &check->externals_by_key, function->key, external);
        PUSH(arena, check->externals, external);
    }
    EACH (known, external->sightings) {
        if (place_compare(&known->place, &sighting.place) == 0 &&
            equal(known->written, sighting.written)) {
            known->is_shared = known->is_shared || sighting.is_shared;
            known->is_defined = known->is_defined || sighting.is_defined;
            return external;
        }
    }
    sighting.place = place_copy(arena, sighting.place);
    sighting.kinds = copy_string(arena, sighting.kinds);
    sighting.written = copy_string(arena, sighting.written);
    sighting.expanded = copy_string(arena, sighting.expanded);
    PUSH(arena, external->sightings, sighting);
    return external;
}

static Sighting sighting_of(Unit *unit, const Settings *settings, const Function *function)
{
    return (Sighting){.place = place_of(unit->arena, function->span),
                      .level =
                          level_at(unit, settings, rule_named(RULE_REDECLARATION), function->span)};
}

static void sight_op(Arena *keep, CrossCheck *check, Unit *unit, const Settings *settings, Op *op)
{
    const Resolution *resolution = resolution_of(unit, op);
    const Function *annotated = op->annotation->function;
    Sighting sighting = sighting_of(unit, settings, annotated);
    const ParsedAnnotation *annotation = resolution->annotations.items;
    Strings written = entries_without_names(unit, annotation, false),
            expanded = entries_without_names(unit, annotation, true);
    sighting.kinds = annotation_text(unit->arena, annotation);
    sighting.written = join_strings(unit->arena, &written, "\n");
    sighting.expanded = join_strings(unit->arena, &expanded, "\n");
    sighting.is_defined = op->definition != NULL;
    sighting.is_shared = !op->definition || op->definition->span.source != annotated->span.source;

    /* One fault gives one diagnostic. */
    External *external = add_sighting(keep, check, annotated, sighting);
    external->is_reported = external->is_reported || !resolution->contract;
}

/* What is wrong with `here`, given the annotation `there`; or NULL. */
static const char *disagreement(Arena *arena, const Map *compiled, const char *name,
                                const Sighting *here, const Sighting *there)
{
    if (!there->kinds || !there->is_shared || equal(here->place.path, there->place.path))
        return NULL;
    if (!here->kinds)
        return map_get(compiled, key_of_place(arena, &here->place))
                   ? NULL
                   : format_string(arena,
                                   "the definition of '%s' does not see its annotation, so it "
                                   "gets no guard; include the header that has it",
                                   name);

    /* Of two prototypes, the later one is blamed. Two that have a definition each are two ops. */
    if (equal(here->written, there->written) || equal(here->expanded, there->expanded) ||
        (here->is_defined && there->is_defined) ||
        (here->is_shared && place_compare(&here->place, &there->place) < 0))
        return NULL;
    return format_string(arena, "'%s' is annotated (%s) here, but (%s) in another file", name,
                         here->kinds, there->kinds);
}

static int compare_sightings(const void *first, const void *second)
{
    const Sighting *a = first, *b = second;
    int order = place_compare(&a->place, &b->place);
    return order ? order : strcmp(a->kinds ? a->kinds : "", b->kinds ? b->kinds : "");
}

static void compare_across_units(Arena *arena, CrossCheck *check, const Map *compiled,
                                 External *external, Findings *findings)
{
    SORT(external->sightings, compare_sightings);
    EACH (here, external->sightings) {
        EACH (there, external->sightings) {
            const char *message = disagreement(arena, compiled, external->name, here, there);
            if (!message || here->level == LEVEL_OFF || (here->kinds && external->is_reported))
                continue;
            Diagnostic *diagnostic = NEW(arena, Diagnostic);
            *diagnostic = (Diagnostic){.rule = RULE_REDECLARATION,
                                       .level = here->level,
                                       .place = here->place,
                                       .message = message,
                                       .op = external->name};
            PUSH(arena, diagnostic->notes, (Note){there->place, "it is annotated here"});
            PUSH(arena, findings->diagnostics, diagnostic);
            map_add(arena, &check->blamed,
                    format_string(arena, "%s\n%s", here->place.path, external->name));
            break;
        }
    }
}

void cross_check_add(Arena *keep, CrossCheck *check, Unit *unit, const Settings *settings)
{
    EACH (op, unit->ops) {
        if ((*op)->first->is_external && !(*op)->is_judged)
            sight_op(keep, check, unit, settings, *op);
    }
    EACH (function, unit->functions) {
        if ((*function)->op || !(*function)->is_definition || !(*function)->is_external)
            continue;
        /* No suppression lets `inject` leave a definition unguarded in silence. */
        Sighting sighting = sighting_of(unit, settings, *function);
        if (settings->route == ROUTE_INJECT &&
            !is_foreign(unit, settings, (*function)->span.source))
            sighting.level = LEVEL_ERROR;
        if (sighting.level != LEVEL_OFF)
            add_sighting(keep, check, *function, sighting);
    }
}

void cross_check_finish(Arena *keep, CrossCheck *check, const Map *compiled, Findings *findings)
{
    EACH (external, check->externals)
        compare_across_units(keep, check, compiled, *external, findings);
}

bool cross_check_blames(Arena *arena, const CrossCheck *check, const Diagnostic *diagnostic)
{
    return diagnostic->op &&
           map_get(&check->blamed,
                   format_string(arena, "%s\n%s", diagnostic->place.path, diagnostic->op));
}
