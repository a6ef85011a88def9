/* op-params-arity: as many kinds as parameters. */
#include "analysis/flow/names.h"
#include "analysis/infer/infer.h"
#include "contract/meaning/types.h"
#include "rules/check.h"

enum { COST_OF_ROLE = 1, COST_OF_KERNEL_NAME = 4, COST_OF_TYPE = 16 };

/* How badly a kind suits a parameter. */
static unsigned cost_of(Check *check, const Entry *entry, const Param *param)
{
    const Kind *kind = entry->kind;
    unsigned cost = fit_as_written(check->unit, kind, entry->length != NULL, param->type).form
                        ? 0
                        : COST_OF_TYPE;
    if ((kind->family == FAMILY_KERNEL_NAME) != is_kernel_name(check->arena, param->name))
        cost += COST_OF_KERNEL_NAME;
    if (kind->family == FAMILY_TYPE && !name_has(check->arena, param->name, "type dtype"))
        cost += COST_OF_ROLE;
    if (kind_is_tensor(kind) && type_holds_tensors(check->unit, param->type)) {
        int hint =
            type_has_const_tensors(check->unit, param->type)
                ? -1
                : role_hint(check->arena, param->name, config_at(check, param->span)).toward_output;
        cost += (kind->family == FAMILY_INPUT ? hint > 0 : hint < 0) ? COST_OF_ROLE : 0;
    } else if (kind != likely_kind(check->unit, param, NULL) && !kind_is_attribute(kind)) {
        /* UNCHECKED and REQUIRED_POINTER are likelier on what no other kind describes. */
        cost += COST_OF_ROLE;
    }
    return cost;
}

/* Pairs each item of the shorter side with one of the longer, in order and at the least cost.
 * Returns the first item of the longer side that is left over; a tie blames the later one. */
static size_t first_unmatched(Check *check, const Signature *signature, size_t kinds)
{
    size_t params = signature->params.count;
    size_t pairs = kinds < params ? kinds : params, spare = kinds + params - 2 * pairs;

    /* rest[skipped]: the least cost of the pairs from here on, with so many items skipped before.
     */
    unsigned *rest = NEW_ARRAY(check->arena, unsigned, spare + 1);
    size_t unmatched = pairs;
    for (size_t pair = pairs; pair-- > 0;) {
        for (size_t skipped = spare + 1; skipped-- > 0;) {
            const Entry *entry = entry_at(check, kinds < params ? pair : pair + skipped);
            const Param *param = &signature->params.items[kinds < params ? pair + skipped : pair];
            rest[skipped] += cost_of(check, entry, param);
            if (skipped < spare && rest[skipped + 1] < rest[skipped]) {
                rest[skipped] = rest[skipped + 1];
                unmatched = skipped == 0 ? pair : unmatched;
            }
        }
    }
    return unmatched;
}

static void report_missing_kind(Check *check, const Signature *signature, size_t index,
                                const char *counts)
{
    const ParsedAnnotation *annotation = first_annotation(check);
    const Param *param = &signature->params.items[index];
    const char *example = likely_kind(check->unit, param, config_at(check, param->span))->name;
    Diagnostic *diagnostic =
        report_param(check, annotation->function, index, "has no kind: %s", counts);
    if (index < annotation->entries.count)
        add_note(check, diagnostic, entry_at(check, index)->span,
                 "insert a kind before %s, such as %s", entry_at(check, index)->kind->name,
                 example);
    else if (index > 0)
        add_note(check, diagnostic, entry_at(check, index - 1)->span,
                 "add a kind after %s, such as %s", entry_at(check, index - 1)->kind->name,
                 example);
    else
        add_note(check, diagnostic, annotation->span, "add a kind, such as %s", example);
}

static void report_problem(Check *check, const Problem *problem)
{
    const Op *op = check->op;
    const Signature *signature = annotated_signature(check);
    size_t kinds = first_annotation(check)->entries.count, params = signature->params.count;
    if (problem->kind != PROBLEM_KIND_COUNT) {
        bool is_of_kinds = problem->kind == PROBLEM_TOO_MANY_KINDS;
        report(check, op->annotation->span, "'%s' has more than the limit of %d %s", op->name,
               is_of_kinds ? MAX_KINDS : MAX_CLAUSES,
               !is_of_kinds ? "clauses, of which each 'where' is one"
               : first_annotation(check)->has_too_many_kinds ? "kinds"
                                                             : "parameters");
        return;
    }
    const char *counts = format_string(check->arena, "%zu kind%s for %zu parameter%s", kinds,
                                       plural(kinds), params, plural(params));
    size_t index = first_unmatched(check, signature, kinds);
    if (kinds < params) {
        report_missing_kind(check, signature, index, counts);
        return;
    }
    const Entry *entry = entry_at(check, index);
    Diagnostic *diagnostic = report(check, entry->span, "kind %s of '%s' has no parameter: %s",
                                    entry->kind->name, op->name, counts);
    if (index < params)
        add_note(check, diagnostic, signature->params.items[index].span,
                 "remove the kind, or insert a parameter before this one");
    else
        add_note(check, diagnostic, op->annotation->function->span,
                 "remove the kind, or add a last parameter");
}

const Rule rule_arity = {
    .id = RULE_PREFIX "arity",
    .level = LEVEL_ERROR,
    .summary = "An op's kinds and parameters differ in number.",
    .explanation =
        "An annotation has one kind per parameter, in order. The two lists are aligned by\n"
        "type and name to say which item is unmatched. Give UNCHECKED to a parameter that\n"
        "needs no check.",
    .first_problem = PROBLEM_TOO_MANY_KINDS,
    .last_problem = PROBLEM_KIND_COUNT,
    .report_problem = report_problem,
};
