#include "project/project.h"

#include <string.h>

#include "findings/edits.h"
#include "project/places.h"
#include "project/unread_ops.h"
#include "stubs/state.h"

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

static void add_new_texts(Project *project, Strings *known, const Strings *texts)
{
    EACH (text, *texts) {
        if (map_add(&project->arena, &project->messages, *text))
            PUSH(&project->arena, *known, copy_string(&project->arena, *text));
    }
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
    const char *key = format_string(scratch, "%s%s\n%s", key_of_place(scratch, &found->place),
                                    found->rule, found->message);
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

static void note_compiled(Project *project, Unit *unit, Span span)
{
    map_add(&project->arena, &project->compiled, key_of_span(unit->arena, span));
}

/* A file that is included twice, or built twice, may give one body to several functions. */
static void note_body(Project *project, Unit *unit, const Settings *settings, Function *definition)
{
    if (is_foreign(unit, settings, definition->span.source))
        return;
    Arena *arena = &project->arena;
    const char *name = key_of_span(unit->arena, definition->span);
    char *brace = map_get(&project->braces_by_name, name);
    if (!brace) {
        brace = copy_string(arena, key_of_span(unit->arena, signature_of(unit, definition)->brace));
        map_put(arena, &project->braces_by_name, name, brace);
    }
    if (!definition->op)
        map_add(arena, &project->plain_bodies, brace);
}

static bool stubs_shared_body(Project *project, const Diagnostic *diagnostic)
{
    const Place *place = &diagnostic->place;
    const char *brace =
        equal(diagnostic->rule, RULE_MISSING_STUB)
            ? map_get(&project->braces_by_name, key_of_place(&project->arena, place))
            : NULL;
    return brace && map_get(&project->plain_bodies, brace);
}

void project_add_unit(Project *project, Unit *unit, const Settings *settings,
                      const Findings *findings)
{
    EACH (failure, findings->failures)
        project_add_failure(project, *failure);
    for (size_t i = 0;
         (settings->inference.adds_stubs || settings->tightens) && i < findings->cautions.count;
         i++)
        project_add_caution(project, findings->cautions.items[i]);
    if (settings->inference.adds_stubs) {
        add_new_texts(project, &project->findings.passed_over, &findings->passed_over);
        add_new_texts(project, &project->findings.remarks, &findings->remarks);
    }
    EACH (tightening, findings->tightenings)
        PUSH(&project->arena, project->findings.tightenings,
             tightening_copy(&project->arena, tightening));
    EACH (diagnostic, findings->diagnostics)
        add_diagnostic(project, unit->arena, *diagnostic);
    EACH (op, unit->ops) {
        if ((*op)->is_judged)
            continue;
        op_list_add(&project->arena, &project->ops, unit, settings, *op);
        Function *definition = (*op)->definition;
        if (definition) {
            note_compiled(project, unit, definition->span);
            note_compiled(project, unit, (*op)->annotation->span);
            note_compiled(project, unit, signature_of(unit, definition)->brace);
        }
        if (guard_state(unit, *op) == GUARD_FRESH)
            note_compiled(project, unit,
                          node_details(unit, stubs_in(unit, definition).items->node)->span);
    }
    EACH (function, unit->functions) {
        if ((*function)->is_definition)
            note_body(project, unit, settings, *function);
    }
    project->has_tensor_types |= unit->tensor_types.count > 0;
    cross_check_add(&project->arena, &project->cross_check, unit, settings);
}

static bool was_compiled(Project *project, const Place *place)
{
    return map_get(&project->compiled, key_of_place(&project->arena, place));
}

/* Returns whether the diagnostic still holds now that every unit is known. */
static bool settle(Project *project, Diagnostic *diagnostic)
{
    if (equal(diagnostic->rule, RULE_INACTIVE_OP))
        return !was_compiled(project, &diagnostic->place);

    /* A function that misses its header's annotation needs that one: it must not get a second, or
     * lose its stub. */
    if (is_one_of(diagnostic->rule, RULE_MISSING_ANNOTATION " " RULE_STALE_STUB) &&
        cross_check_blames(&project->arena, &project->cross_check, diagnostic))
        return false;
    if (map_get_bytes(&project->disputed_fixes, (const void *)&diagnostic, sizeof(Diagnostic *)) ||
        stubs_shared_body(project, diagnostic) ||
        (equal(diagnostic->rule, RULE_STALE_STUB) && was_compiled(project, &diagnostic->place)))
        diagnostic_withdraw_fix(&project->arena, diagnostic);
    return true;
}

/* A library that has said what its tensor is may have other structs that look like one. */
static void drop_layout_advice(Strings *cautions)
{
    size_t kept = 0;
    EACH (caution, *cautions) {
        if (!strstr(*caution, LAYOUT_ADVICE))
            cautions->items[kept++] = *caution;
    }
    cautions->count = kept;
}

void project_finish(Project *project)
{
    cross_check_finish(&project->arena, &project->cross_check, &project->compiled,
                       &project->findings);

    size_t kept = 0;
    EACH (diagnostic, project->findings.diagnostics) {
        if (settle(project, *diagnostic))
            project->findings.diagnostics.items[kept++] = *diagnostic;
    }
    project->findings.diagnostics.count = kept;
    withdraw_clashing_fixes(&project->arena, &project->findings.diagnostics);

    if (project->has_tensor_types)
        drop_layout_advice(&project->findings.cautions);
    op_list_finish(&project->ops);
    report_unread_ops(&project->arena, &project->ops, &project->unread, &project->findings);
    findings_sort(&project->findings);
}
