/* Within one unit. project.c compares declarations across units. */
#include "contract/annotation.h"
#include "contract/length.h"
#include "rules/check.h"

static bool same_entry(Check *check, const Annotation *later, size_t index)
{
    const Entry *first = entry_at(check, index), *second = &later->entries.items[index];
    if (first->kind != second->kind || !first->length != !second->length)
        return false;
    if (!first->length)
        return true;
    const Signature *own = signature_of(check->unit, later->function);
    Entry renamed = *first;
    renamed.length = renamed.expanded_length;
    return same_tokens(length_parse(check->unit, &renamed, annotated_signature(check), own).text,
                       second->expanded_length);
}

static bool report_different_kinds(Check *check, const Annotation *later)
{
    const Annotation *first = check->op->annotation;
    if (later->is_over_limit || later->entries.count != first->entries.count) {
        Diagnostic *diagnostic = report(
            check, later->span, "this annotation of '%s' has %zu kind%s; an earlier one has %zu",
            check->op->name, later->entries.count, plural(later->entries.count),
            first->entries.count);
        add_note(check, diagnostic, first->span, "the earlier annotation is here");
        return true;
    }
    for (size_t i = 0; i < first->entries.count; i++) {
        if (same_entry(check, later, i))
            continue;
        Diagnostic *diagnostic =
            report_param(check, later->function, i, "is %s here, but %s in an earlier annotation",
                         entry_text(check->arena, &later->entries.items[i]),
                         entry_text(check->arena, entry_at(check, i)));
        add_note(check, diagnostic, entry_at(check, i)->span, "the earlier kind is here");
        return true;
    }
    return false;
}

static size_t index_of(const Signature *signature, const char *name)
{
    size_t index = 0;
    while (index < signature->params.count &&
           (!*name || !equal(signature->params.items[index].name, name)))
        index++;
    return index;
}

/* Names may differ. They are permuted when following them from place to place leads back. */
static bool report_permuted_names(Check *check, Function *function)
{
    const Signature *annotated = annotated_signature(check),
                    *other = signature_of(check->unit, function);
    size_t count = annotated->params.count;
    for (size_t i = 0; i < count; i++) {
        size_t moved_from = index_of(annotated, other->params.items[i].name), at = moved_from;
        for (size_t steps = 0; at != i && at < count && steps < count; steps++)
            at = index_of(annotated, other->params.items[at].name);
        if (moved_from == i || at != i)
            continue;
        Diagnostic *diagnostic = report_param(
            check, function, i, "is number %zu here, but number %zu in the annotated declaration",
            i + 1, moved_from + 1);
        add_note(check, diagnostic, annotated->params.items[moved_from].span,
                 "it is declared here, as %s", entry_at(check, moved_from)->kind->name);
        return true;
    }
    return false;
}

static void check_op(Check *check, Op *op)
{
    if (op->has_error)
        return;
    size_t count = op->annotation->entries.count;
    for (Function *function = op->first; function; function = function->next) {
        const Signature *signature = signature_of(check->unit, function);
        bool is_annotated = false;
        EACH (annotation, op->annotations)
            is_annotated = is_annotated || (*annotation)->function == function;
        if (signature->params.count == count || !(is_annotated || function->is_definition))
            continue;
        Diagnostic *diagnostic =
            report(check, function->span,
                   "'%s' has %zu parameter%s here, but %zu where it is first annotated", op->name,
                   signature->params.count, plural(signature->params.count), count);
        add_note(check, diagnostic, op->annotation->span, "the annotation is here");
        return;
    }
    EACH (annotation, op->annotations) {
        if (*annotation != op->annotation && report_different_kinds(check, *annotation))
            return;
    }
    for (Function *function = op->first; function; function = function->next) {
        if (function != op->annotation->function &&
            signature_of(check->unit, function)->params.count == count &&
            report_permuted_names(check, function))
            return;
    }
}

const Rule rule_redeclaration = {
    .id = RULE_REDECLARATION,
    .level = LEVEL_ERROR,
    .blocks_guard = true,
    .summary = "The declarations of one op disagree.",
    .explanation =
        "Every annotation of an op must give the same kinds, and no declaration may permute\n"
        "the parameters' names. A definition must see the annotation that another checked\n"
        "file gives it, or it gets no guard: include the header that holds the annotation.",
    .check_op = check_op,
};
