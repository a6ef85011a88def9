/* Within one unit. project/cross_check.c compares declarations across units. */
#include "rules/check.h"

static void report_param_counts(Check *check, Function *function)
{
    size_t count = signature_of(check->unit, function)->params.count;
    Diagnostic *diagnostic = report(
        check, function->span, "'%s' has %zu parameter%s here, but %zu where it is first annotated",
        check->op->name, count, plural(count), first_annotation(check)->entries.count);
    add_note(check, diagnostic, check->op->annotation->span, "the annotation is here");
}

static void report_kind_counts(Check *check, const ParsedAnnotation *later)
{
    const ParsedAnnotation *first = first_annotation(check);
    Diagnostic *diagnostic = report(
        check, later->span, "this annotation of '%s' has %zu kind%s; an earlier one has %zu",
        check->op->name, later->entries.count, plural(later->entries.count), first->entries.count);
    add_note(check, diagnostic, first->span, "the earlier annotation is here");
}

static void report_entries(Check *check, const ParsedAnnotation *later, size_t index)
{
    if (index >= later->entries.count) {
        add_note(check,
                 report(check, later->span,
                        "this annotation of '%s' differs from an earlier one after its kinds",
                        check->op->name),
                 first_annotation(check)->span, "the earlier annotation is here");
        return;
    }
    Diagnostic *diagnostic =
        report_param(check, later->function, index, "is %s here, but %s in an earlier annotation",
                     entry_text(check->arena, &later->entries.items[index]),
                     entry_text(check->arena, entry_at(check, index)));
    add_note(check, diagnostic, entry_at(check, index)->span, "the earlier kind is here");
}

static void report_permuted_names(Check *check, const Problem *problem)
{
    Diagnostic *diagnostic =
        report_param(check, problem->function, problem->index,
                     "is number %zu here, but number %zu in the annotated declaration",
                     problem->index + 1, problem->other + 1);
    add_note(check, diagnostic, annotated_signature(check)->params.items[problem->other].span,
             "it is declared here, as %s", entry_at(check, problem->other)->kind->name);
}

static void report_problem(Check *check, const Problem *problem)
{
    switch (problem->kind) {
    case PROBLEM_PARAM_COUNTS_DIFFER: report_param_counts(check, problem->function); break;
    case PROBLEM_KIND_COUNTS_DIFFER: report_kind_counts(check, problem->annotation); break;
    case PROBLEM_ENTRIES_DIFFER: report_entries(check, problem->annotation, problem->index); break;
    default: report_permuted_names(check, problem); break;
    }
}

const Rule rule_redeclaration = {
    .id = RULE_REDECLARATION,
    .level = LEVEL_ERROR,
    .summary = "The declarations of one op disagree.",
    .explanation =
        "Every annotation of an op must give the same kinds and clauses. None may permute\n"
        "the parameters' names. A definition must see the annotation that another checked\n"
        "file gives it, or it gets no guard: include the header that holds the annotation.",
    .first_problem = PROBLEM_PARAM_COUNTS_DIFFER,
    .last_problem = PROBLEM_NAMES_PERMUTED,
    .report_problem = report_problem,
};
