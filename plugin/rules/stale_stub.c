/* op-params-stale-stub: stubs that no longer match. */
#include "rules/check.h"
#include "stubs/sites.h"
#include "stubs/stub_edit.h"

static Span span_of(Check *check, const Stub *stub)
{
    Span span = node_details(check->unit, stub->node)->span;
    return span_at(span.source, span.begin);
}

static void offer(Check *check, Diagnostic *diagnostic, Function *definition, const Guard *guard)
{
    Replacements edits = stub_edit(check->unit, definition, guard);
    EACH (edit, edits)
        add_edit(check, diagnostic, edit->span, edit->text);
    if (edits.count > 0)
        diagnostic->fix = guard ? "Refresh the stub" : "Remove the stub";
    add_note(check, diagnostic, definition->span, "%s",
             edits.count == 0 ? "the stub is inside a macro or a statement; remove it by hand"
             : guard          ? "'check-op-params inject' refreshes it"
                     : "annotate the function, or let 'check-op-params inject' remove the stub");
}

static void check_op(Check *check, Op *op)
{
    if (check->error_reported || guard_state(check->unit, op) != GUARD_STALE)
        return;
    Stubs stubs = stubs_in(check->unit, op->definition);
    const char *fault = !stubs.items->is_first ? "is not the first statement of its body"
                        : stubs.count > 1      ? "is there more than once"
                                          : "no longer matches its kinds, parameters or result";
    Diagnostic *diagnostic =
        report(check, span_of(check, &LAST(stubs)), "the stub of '%s' %s", op->name, fault);
    offer(check, diagnostic, op->definition, guard_of(check->unit, op));
}

/* In a branch that these flags skip, or where op-params-misplaced has reported it. */
static bool has_unseen_annotation(const Check *check, const Function *function)
{
    EACH (site, sites_of(check->unit)->all) {
        if (span_is(site->declarator.name, function->name) &&
            (site->is_active ||
             !is_commented_out(check->arena, site->span.source, site->span.begin)))
            return true;
    }
    return false;
}

static void check_unannotated(Check *check)
{
    Unit *unit = check->unit;
    bool has_stubs = false;
    EACH (source, unit->sources)
        has_stubs = has_stubs || (!(*source)->is_system && source_contains(*source, STUB_MACRO));
    if (!has_stubs || unit->has_errors)
        return;
    EACH (each, unit->functions) {
        Function *function = *each;
        if (function->op || !function->is_definition || !function->span.source ||
            function->span.source->is_system)
            continue;
        Stubs stubs = stubs_in(unit, function);
        if (stubs.count == 0 || has_unseen_annotation(check, function))
            continue;
        Diagnostic *diagnostic = report(check, span_of(check, stubs.items),
                                        "'%s' has a stub but no annotation", function->name);
        diagnostic->op = function->name;
        offer(check, diagnostic, function, NULL);
    }
}

const Rule rule_stale_stub = {
    .id = RULE_STALE_STUB,
    .level = LEVEL_ERROR,
    .concerns_stubs = true,
    .summary = "A stub no longer matches its op, or has lost its annotation.",
    .explanation =
        "An op's kinds, parameters or result changed after its stub was written, or a statement\n"
        "was put before the stub. 'check-op-params inject' rewrites the stub, or removes it if\n"
        "the annotation is gone.",
    .check_op = check_op,
    .check_unit = check_unannotated,
};
