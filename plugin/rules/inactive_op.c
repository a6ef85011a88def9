/* op-params-inactive-op: ops in #if branches that the flags skip. */
#include <string.h>

#include "rules/check.h"
#include "stubs/sites.h"

static void report_inactive(Check *check, Span span, const char *name)
{
    if (is_commented_out(check->arena, span.source, span.begin))
        return;
    report(check, span,
           "op '%s' has no stub, in an #if branch that these flags skip; "
           "run 'check-op-params inject' with flags that compile it",
           name)
        ->op = name;
}

/* An annotation on a prototype does, and so does one that stands before the #if. */
static bool reaches_other_branches(const Op *op)
{
    Span from = op->annotation->span, to = op->annotation->function->span;
    return !op->annotation->function->is_definition ||
           (from.source && from.source == to.source && from.begin < to.begin &&
            memchr(from.source->text + from.begin, '#', to.begin - from.begin));
}

static void check_branches(Check *check)
{
    Unit *unit = check->unit;
    if (check->settings->route == ROUTE_COMPILE || check->settings->is_auto_injected)
        return;

    Map prototypes = {0}, reported = {0};
    EACH (op, unit->ops) {
        if (reaches_other_branches(*op))
            map_add(check->arena, &prototypes, (*op)->name);
        Declarators bodies = (*op)->definition
                                 ? inactive_bodies(check->arena, (*op)->definition->span)
                                 : (Declarators){0};
        EACH (body, bodies) {
            if (!body->has_stub)
                report_inactive(check, body->name, (*op)->name);
        }
    }
    EACH (site, sites_of(unit)->all) {
        const Declarator *declarator = &site->declarator;
        if (site->is_active)
            continue;
        const char *name = span_string(check->arena, declarator->name);
        if (site->wraps_body) {
            report_inactive(check, site->span, span_string(check->arena, site->span));
        } else if (declarator->has_body && !declarator->has_stub &&
                   source_inactive_at(check->arena, declarator->name.source,
                                      declarator->name.begin)) {
            map_put_bytes(check->arena, &reported, &declarator->name, sizeof(Span), check);
            report_inactive(check, declarator->name, name);
        } else if (*name && !declarator->has_body &&
                   !is_commented_out(check->arena, site->span.source, site->span.begin)) {
            map_add(check->arena, &prototypes, name);
        }
    }
    EACH (source, unit->sources) {
        if ((*source)->is_system || prototypes.count == 0)
            continue;
        Declarators definitions = inactive_definitions(check->arena, *source, &prototypes);
        EACH (definition, definitions) {
            if (!definition->has_stub && !map_get_bytes(&reported, &definition->name, sizeof(Span)))
                report_inactive(check, definition->name,
                                span_string(check->arena, definition->name));
        }
    }
}

const Rule rule_inactive_op = {
    .id = RULE_INACTIVE_OP,
    .level = LEVEL_WARNING,
    .summary = "An op with no stub is in an #if branch that these flags skip.",
    .explanation =
        "Only compiled code can be checked and given a stub. Run 'check-op-params inject' once\n"
        "more with flags that select the branch, or guard ops in the compile.",
    .check_unit = check_branches,
};
