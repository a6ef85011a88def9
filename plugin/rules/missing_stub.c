/* op-params-missing-stub: ops that nothing guards. */
#include "contract/meaning/layouts.h"
#include "rules/check.h"
#include "stubs/stub_edit.h"
#include "support/path.h"

static const char *why_no_place(Unit *unit, const Op *op)
{
    Span brace = signature_of(unit, op->definition)->brace;
    bool is_macro = brace.end > brace.begin && is_word_character(brace.source->text[brace.begin]);
    return is_macro ? "a macro defines it, so it can have no stub"
                    : "its body opens in a way that leaves no place for a stub";
}

/* A wrong layout is reported once, where it stands. */
static bool has_reported_layout(Check *check, Op *op)
{
    EACH (problem, resolution_of(check->unit, op)->problems) {
        if (problem->kind == PROBLEM_BAD_LAYOUT &&
            level_at(check->unit, check->settings, rule_named(RULE_PREFIX "contract"),
                     problem->layout->span) != LEVEL_OFF)
            return true;
    }
    return false;
}

static void check_op(Check *check, Op *op)
{
    const Settings *settings = check->settings;
    Span annotation = op->annotation->span;
    if (!op->definition && settings->route != ROUTE_INJECT && annotation.source &&
        is_one_of(path_extension(annotation.source->path), "cppm ccm cxxm c++m ixx"))
        report_unguarded(
            check, op->annotation->function, annotation,
            "op '%s' is not guarded: an annotation in a module's interface does not reach a "
            "definition in another file; move it there",
            op->name);
    bool needs_stub = settings->route == ROUTE_INJECT ||
                      (settings->route == ROUTE_LINT && !settings->is_auto_injected);
    if (!needs_stub || check->error_reported || !op->definition ||
        stubs_in(check->unit, op->definition).count > 0)
        return;

    Span span = op->definition->span;
    if (guard_state(check->unit, op) == GUARD_IMPOSSIBLE) {
        if (!has_reported_layout(check, op))
            report(check, span,
                   "op '%s' is not guarded, and cannot be: it has an error that is suppressed",
                   op->name);
        return;
    }
    if (!is_reported_at(check, span))
        return;
    Replacements edits = stub_edit(check->unit, op->definition, guard_of(check->unit, op));
    if (edits.count == 0) {
        report(check, span,
               "op '%s' is not guarded, and %s; "
               "compile it with 'check-op-params cc' or -fplugin=CheckOpParams.so",
               op->name, why_no_place(check->unit, op));
        return;
    }
    Diagnostic *diagnostic = report(check, span,
                                    "op '%s' has no stub, so nothing checks its arguments; "
                                    "run 'check-op-params inject'",
                                    op->name);
    diagnostic->fix = "Add the stub";
    EACH (edit, edits)
        add_edit(check, diagnostic, edit->span, edit->text);
}

const Rule rule_missing_stub = {
    .id = RULE_MISSING_STUB,
    .level = LEVEL_WARNING,
    .concerns_stubs = true,
    .summary = "An op has no stub, so nothing checks its arguments.",
    .explanation =
        "Run 'check-op-params inject', or guard ops in the compile. The rule is quiet where the\n"
        "compile command has -fplugin=CheckOpParams.so, 'check-op-params cc' or\n"
        "-DCOP_AUTO_INJECT.",
    .check_op = check_op,
};
