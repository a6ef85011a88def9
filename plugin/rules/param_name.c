/* op-params-param-name: names that say the opposite role. */
#include <string.h>

#include "analysis/flow/names.h"
#include "analysis/infer/roles.h"
#include "analysis/summaries/summary.h"
#include "contract/meaning/types.h"
#include "rules/check.h"

typedef struct {
    size_t index;
    const char *name;
    RoleHint hint;
} Tensor;

typedef VEC(Tensor) Tensors;

static Tensors tensors_of(Check *check, Function *function, Family family)
{
    Tensors tensors = {0};
    const Signature *signature = signature_of(check->unit, function);
    for (size_t i = 0; i < signature->params.count; i++) {
        const Param *param = &signature->params.items[i];
        if (entry_at(check, i)->kind->family == family)
            PUSH(check->arena, tensors,
                 (Tensor){i, param->name,
                          role_hint(check->arena, param->name, config_at(check, param->span))});
    }
    return tensors;
}

typedef struct {
    Tensors inputs, outputs;
    bool is_gradient;
} Roles;

/* The first input and the first output carry an op's main roles, so a hint in one may do. */
static bool first_pair_looks_swapped(Arena *arena, const Roles *roles)
{
    const Tensor *input = roles->inputs.items, *output = roles->outputs.items;
    RoleHint in = input->hint, out = output->hint;

    /* The gradient of the output comes in, and that of the input goes out. */
    if (is_about_gradients(arena, input->name) && is_about_gradients(arena, output->name) &&
        in.toward_output >= 0 && out.toward_output <= 0)
        return false;
    if (in.toward_output > 0 && out.toward_output > 0)
        return (in.is_letter && out.is_letter && in.toward_output > out.toward_output) ||
               (in.toward_output >= HINT_BY_WORD && out.toward_output < HINT_BY_WORD &&
                (in.is_unambiguous || !roles->is_gradient));
    /* A gradient or a decoder goes back from the output to something about the input. */
    bool goes_back = out.toward_output == 0 && (is_about_gradients(arena, output->name)
                                                    ? name_has(arena, output->name, "input src")
                                                    : name_has(arena, output->name, "x"));
    if (in.toward_output != 0)
        return in.toward_output > 0 && !goes_back;

    /* `solve(a, b, x)` and `split(points, x, y)` are usual; `argmin(index, x, value)` is not. */
    bool has_companion = roles->outputs.count == 1;
    EACH (other, roles->outputs)
        has_companion = has_companion || other->hint.toward_output > 0;
    return is_one_of(output->name, "x dy") && strlen(input->name) > 1 && !has_companion;
}

/* After `x`, `y` and `z` are further inputs; and a gradient takes the forward op's output. */
static bool look_swapped(Arena *arena, const Roles *roles, const Tensor *input,
                         const Tensor *output)
{
    bool is_first_input = input == roles->inputs.items;
    if (!*input->name || !*output->name)
        return false;
    if (is_first_input && output == roles->outputs.items)
        return first_pair_looks_swapped(arena, roles);
    return input->hint.toward_output > 0 && output->hint.toward_output < 0 &&
           (!roles->is_gradient || (is_first_input && input->hint.is_unambiguous)) &&
           (is_first_input || !input->hint.is_letter);
}

/* Whether the body writes the output and not the input. NULL stands for any output, or for no
 * input. */
static bool is_settled_by_body(Check *check, const Tensor *input, const Tensor *output)
{
    Function *definition = check->op->definition;
    const Contract *contract = check->op->resolution->contract;
    bool writes_output = false;
    for (size_t i = 0; definition && i < contract->params.count; i++) {
        if (output ? i == output->index : contract->params.items[i].kind->family == FAMILY_OUTPUT)
            writes_output = writes_output || writes_through(summary_of(check->unit, definition), i);
    }
    return writes_output &&
           !(input && writes_through(summary_of(check->unit, definition), input->index));
}

static bool report_swap(Check *check, Function *function, const Roles *roles)
{
    EACH (input, roles->inputs) {
        EACH (output, roles->outputs) {
            if (!look_swapped(check->arena, roles, input, output) ||
                is_settled_by_body(check, input, output))
                continue;
            Diagnostic *diagnostic = report_param(
                check, function, input->index,
                "is an input and '%s' an output, but their names say the opposite", output->name);
            note_kind(check, diagnostic, input->index);
            return true;
        }
    }
    return false;
}

static bool report_names(Check *check, Function *function, const Tensors *tensors, bool are_inputs)
{
    bool found = false;
    EACH (tensor, *tensors) {
        if (!tensor->hint.is_unambiguous || (tensor->hint.toward_output > 0) != are_inputs ||
            is_settled_by_body(check, are_inputs ? tensor : NULL, are_inputs ? NULL : tensor))
            continue;
        note_kind(check,
                  report_param(check, function, tensor->index, "is an %s, but is named like an %s",
                               are_inputs ? "input" : "output", are_inputs ? "output" : "input"),
                  tensor->index);
        found = true;
    }
    return found;
}

static bool report_names_of(Check *check, Function *function)
{
    Roles roles = {tensors_of(check, function, FAMILY_INPUT),
                   tensors_of(check, function, FAMILY_OUTPUT),
                   is_about_gradients(check->arena, function->name)};
    EACH (input, roles.inputs)
        roles.is_gradient = roles.is_gradient || is_about_gradients(check->arena, input->name);

    if (report_swap(check, function, &roles))
        return true;
    if (roles.is_gradient)
        return false;
    bool found = report_names(check, function, &roles.inputs, true);
    return report_names(check, function, &roles.outputs, false) || found;
}

static void check_contract(Check *check, const Contract *contract)
{
    /* op-params-constness reports the same swap, on better evidence. */
    size_t input, output;
    if (find_inverted_constness(check->unit, contract, &input, &output) &&
        level_at(check->unit, check->settings, rule_named(RULE_PREFIX "constness"),
                 annotated_signature(check)->params.items[output].span) != LEVEL_OFF)
        return;
    check_names(check, report_names_of);
}

const Rule rule_param_name = {
    .id = RULE_PREFIX "param-name",
    .level = LEVEL_WARNING,
    .summary = "A tensor's name says the opposite of its kind.",
    .explanation =
        "Reports 'output_y' as an input, or 'y' and 'x' swapped. Names are compared by words,\n"
        "so 'grad_output' and 'output_size' are fine as inputs. Add your own words under\n"
        "'names' in .check-op-params.yaml.",
    .check_contract = check_contract,
};
