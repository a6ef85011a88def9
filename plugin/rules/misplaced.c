/* op-params-misplaced: annotations where they cannot work. */
#include "rules/check.h"
#include "stubs/sites.h"

static void report_problem(Check *check, const Problem *problem)
{
    const char *why = "this declaration does not list its parameters";
    if (problem->kind == PROBLEM_VARIADIC)
        why = "it is variadic, and '...' can have no kind";
    else if (problem->kind == PROBLEM_NORETURN)
        why = "it never returns, so it cannot refuse a call";
    else if (problem->kind == PROBLEM_ATTRIBUTE)
        why = format_string(check->arena, "it is declared with '%s', which rules out a guard",
                            signature_of(check->unit, problem->function)->attribute);
    Diagnostic *diagnostic =
        report(check, problem->function->span, "'%s' cannot be an op: %s", check->op->name, why);
    add_note(check, diagnostic, check->op->annotation->span, "the annotation is here");
}

static void report_site(Check *check, const Site *site)
{
    const char *name = span_string(check->arena, site->declarator.name);
    Function *definition = definition_of(unit_function(check->unit, name));
    if (!check->unit->profile) {
        report(check, site->span,
               "this annotation has no effect: <check_op_params.h> is not included");
    } else if (definition && !definition->op && !site->declarator.has_body &&
               (definition->span.source != site->span.source ||
                definition->span.begin < site->span.begin)) {
        Diagnostic *diagnostic = report_unguarded(
            check, definition, site->span,
            "the annotation of '%s' comes after its definition; expected it before", name);
        add_note(check, diagnostic, definition->span, "the definition is here");
    } else {
        report(check, site->span,
               "this annotation is not on a function; expected a function's "
               "prototype or definition after it");
    }
}

/* A body may hold prototypes, even a whole header of them. */
static void read_bodies(Unit *unit)
{
    EACH (function, unit->functions) {
        if ((*function)->is_definition)
            body_of(unit, *function);
    }
}

static void check_sites(Check *check)
{
    /* After an error, the compiler may have dropped the function. */
    if (check->unit->has_errors)
        return;
    bool has_read_bodies = false;
    EACH (site, sites_of(check->unit)->all) {
        if (!site->is_active || unit_has_annotation_at(check->unit, site->span))
            continue;
        if (!has_read_bodies)
            read_bodies(check->unit);
        has_read_bodies = true;
        if (!unit_has_annotation_at(check->unit, site->span))
            report_site(check, site);
    }
}

const Rule rule_misplaced = {
    .id = RULE_PREFIX "misplaced",
    .level = LEVEL_ERROR,
    .summary = "An annotation stands where it cannot work.",
    .explanation =
        "CHECK_OP_PARAMS goes before a function's prototype or definition, and not after\n"
        "the definition. The function may not be variadic, pure, const or\n"
        "_Noreturn: a guard must name each parameter, record an error and return.",
    .first_problem = PROBLEM_VARIADIC,
    .last_problem = PROBLEM_NO_PROTOTYPE,
    .report_problem = report_problem,
    .check_unit = check_sites,
};
