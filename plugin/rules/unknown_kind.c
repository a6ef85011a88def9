/* op-params-unknown-kind: misspelt kinds and keys. */
#include "rules/check.h"

static void report_problem(Check *check, const Problem *problem)
{
    const Entry *entry = problem->entry;
    const char *op = check->op->name;
    if (entry->problem) {
        Span span = entry->misspelt_key.source ? entry->misspelt_key : entry->span;
        Diagnostic *diagnostic =
            report(check, span, "in the annotation of '%s': %s", op, entry->problem);
        if (entry->misspelt_key.source) {
            diagnostic->fix =
                format_string(check->arena, "Change the key to '%s'", KEYS[entry->meant_key].name);
            add_edit(check, diagnostic, span, KEYS[entry->meant_key].name);
        }
        return;
    }
    if (!*entry->word) {
        report(check, entry->span, "the annotation of '%s' has a stray comma; expected a kind", op);
        return;
    }
    bool is_certain = false;
    const Kind *nearest = kind_nearest(check->arena, entry->word, &is_certain);
    const char *advice = "'check-op-params explain' lists the kinds";
    if (nearest)
        advice = format_string(check->arena, "did you mean %s?", nearest->name);
    else if (starts_with(entry->word, "\""))
        advice = "if a macro of yours replaced a kind, write the kind with COP_ before it";
    Diagnostic *diagnostic =
        report(check, entry->span, "unknown kind '%s' in the annotation of '%s'; %s", entry->word,
               op, advice);
    if (is_certain)
        fix_kind(check, diagnostic, entry, nearest);
}

const Rule rule_unknown_kind = {
    .id = RULE_PREFIX "unknown-kind",
    .level = LEVEL_ERROR,
    .summary = "An annotation has a misspelt kind or key.",
    .explanation = "Each item of an annotation is a kind, such as REQUIRED_INPUT or\n"
                   "DYNAMIC_INPUT(length = n); after them come any 'where', 'on_failure' and "
                   "parts. Where one\n"
                   "kind or key is clearly the nearest, 'check --fix' puts it in.",
    .first_problem = PROBLEM_BAD_ENTRY,
    .last_problem = PROBLEM_BAD_ENTRY,
    .report_problem = report_problem,
};
